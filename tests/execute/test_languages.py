"""What people hand in: six languages, any file name, and programs in several files."""

import os

import pytest
from in_process import judged
from support import c_program, need, need_toolchain

from checker.base.java import java_names

JAVA = """package school.first;
// public class Decoy { static void main( }
import java.util.*;
class Helper { static int dive(int n) { return n == 0 ? 0 : 1 + dive(n - 1); } }
public final class Ação {
    public static void main(String[] args) throws Exception {
        String word = new Scanner(System.in).next();
        %s
        System.out.println(".");
    }
}
"""
GARBAGE = """int[][] kept = new int[260][];
for (int i = 0; i < 2000; i++) kept[i % 260] = new int[50000];
"""
# One program does what the word that it reads names, since javac is slow.
JAVA_MAINS = {
    "garbage": GARBAGE,
    "less_garbage": 'System.getProperty("ONLINE_JUDGE").length();' + GARBAGE.replace("260", "60"),
    "deep": "Helper.dive(500000);",
    "memory": "int[] block = new int[100000000];",
    "exception": "int[] none = {}; none[0]++;",
}
JAVA_MENU = JAVA % "".join(f'if (word.equals("{w}")) {{ {m} }}' for w, m in JAVA_MAINS.items())
PROGRAMS = {
    "cpp": ("AC", "a.cpp", '#include <iostream>\nint main() { std::cout << "." << std::endl; }'),
    "cpp_23": (
        "AC",
        "a.cpp",
        '#include <cstdio>\nint main() { if (__cplusplus > 202002) puts("."); }',
    ),
    "cpp_exception": ("RE", "a.cc", "int main() { throw 1; }"),
    "python": ("AC", "a.py", "open('/dev/stdin').read(); print('.'); exit()"),
    "python_deep_on_a_thread": (
        "AC",
        "a.py",
        "import sys, threading\nsys.setrecursionlimit(10**6); threading.stack_size(1 << 28)\n"
        "def dive(n): return dive(n - 1) if n else print('.')\n"
        "threading.Thread(target=dive, args=[30000]).start()",
    ),
    "python_cyrillic": (
        "AC",
        "a.py",
        "# coding: cp1251\nчисло = '.'; print(число)".encode("cp1251"),
    ),
    "python_syntax": ("CE", "a.py", "print '.'"),
    "python_exception": ("RE", "a.py", "print('.'); 1 / 0"),
    "python_memory": ("MLE", "a.py", "block = [1] * 10**8"),
    "python_absurd_memory": ("MLE", "a.py", "block = [1] * 10**15"),
    "python_output": ("OLE", "a.py", "for _ in range(10**7): print('more' * 9)"),
    "java_syntax": ("CE", "Main.java", JAVA % "nonsense"),
    "js_deep": (
        "AC",
        "a.js",
        "const dive = n => n && 1 + dive(n - 1); dive(2e5); console.log('.')",
    ),
    "js_syntax": ("CE", "a.js", "let let"),
    "js_memory": ("MLE", "a.js", "Buffer.alloc(3e8, 1)"),
    "rust": ("AC", "a b.rs", 'fn main() { println!("."); }'),
    "rust_syntax": ("CE", "a.rs", "fn main() { nonsense }"),
    "rust_memory": ("MLE", "a.rs", 'fn main() { print!("{:p}", vec![1u8; 1 << 50].as_ptr()); }'),
}
PROJECTS = {
    "c": {
        "src/-main.c": '#include "dot.h"\n#include "part.c"\nint main(void) { dot(SYMBOL); }',
        "src/part.c": 'const char *SYMBOL = ".";',
        "src/dot.c": '#include <stdio.h>\n#include "dot.h"\nvoid dot(const char *s) { puts(s); }',
        "include/stdio.h": "#error This is not the library's header",
        "include/dot.h": "void dot(const char *);",
    },
    "python": {
        "main.py": "import solution\ninput(); solution.f()",
        "solution.py": "def f(): print('.')",
    },
    "java": {
        "a/Main.java": "package a; class Main {"
        "public static void main(String[] a) { b.Dot.f(); } }",
        "b/Dot.java": "package b; public class Dot {"
        'public static void f() { System.out.print("."); } }',
    },
    "js": {"main.js": "console.log(require('./dot'))", "dot.js": "module.exports = '.'"},
    "rust": {"main.rs": "mod dot; fn main() { dot::f() }", "dot.rs": 'pub fn f() { print!("."); }'},
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_language(name):
    verdict, file_name, source = PROGRAMS[name]
    need_toolchain(file_name)
    report = judged(file_name, source, only=["edge/one_safe_cell"], hints=False, seconds=5)
    assert report.verdict == verdict, report


@pytest.mark.portability
@pytest.mark.parametrize("name", ["cpp", "python", "java"])
def test_language_as_an_ordinary_user(nobodys_desk, name):
    file_name, source = ("a b.java", JAVA % GARBAGE) if name == "java" else PROGRAMS[name][1:]
    need_toolchain(file_name)
    report = nobodys_desk.judge(source, "--time-limit", 5, name=file_name)
    assert report["verdict"] == "AC"


@pytest.mark.parametrize("name", PROJECTS)
def test_a_folder_is_one_program(desk, name):
    need_toolchain(next(iter(PROJECTS[name])))
    for path, text in PROJECTS[name].items():
        desk.write(f"my program/{path}", text)
    rustup = {"RUSTUP_HOME": os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))}
    report = desk.report("hawkins", "my program", "--case", "edge/one_safe_cell", env=rustup)
    assert (report["verdict"], report["hints"]) == ("AC", []), report


@pytest.mark.parametrize("name", ["my answer (2).c", "solução.C", "$(touch x);'.c", "-o.c"])
def test_any_file_name(desk, name):
    assert desk.judge(c_program(), name=name)["verdict"] == "AC"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_source_as_windows_saves_it(encoding):
    data = c_program().replace("\n", "\r\n").encode(encoding)
    assert judged("a.c", data, only=["edge/one_safe_cell"], hints=False).verdict == "AC"


def assert_java_gets(desk, verdicts, *flags):
    need("javac")
    answers = dict.fromkeys(verdicts, ".\n")
    cases = desk.judge_each(JAVA_MENU, answers, "--time-limit", 5, *flags, name="any name.java")
    assert {word: case["verdict"] for word, case in cases.items()} == verdicts


def test_java(desk):
    assert_java_gets(desk, {"garbage": "AC", "deep": "AC", "memory": "MLE", "exception": "RE"})


def test_java_knows_that_it_is_judged_and_neither_the_jvm_nor_garbage_counts_as_its_memory(desk):
    assert_java_gets(desk, {"less_garbage": "AC", "garbage": "MLE"}, "--memory-limit", 32)


def test_node_itself_does_not_pass_a_small_memory_limit(desk):
    need("node")
    flags = ["--time-limit", 5, "--memory-limit", 16]
    assert desk.judge("console.log(0)", *flags, name="a.js")["verdict"] == "WA"
    assert desk.judge("Buffer.alloc(70e6, 1)", *flags, name="a.js")["verdict"] == "MLE"


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("class A {} class B { static public void main(String[] a) {} }", ("Main.java", "B")),
        (
            "public class A { static class B { static void main(String... a) {} } }",
            ("A.java", "A$B"),
        ),
        ("public class A { char c = '{'; } class B { void main () {} }", ("A.java", "B")),
        (
            'class B { void main() {} } public class A { String s = "}"; void main() {} }',
            ("A.java", "A"),
        ),
        ('@Tag({"x"}) public class A<T> extends B { void main() {} }', ("A.java", "A")),
    ],
)
def test_java_names(source, names):
    assert java_names(source) == names


def test_the_file_name_chooses_among_java_mains():
    assert java_names("class A { void main() {} } class B { void main() {} }", "B")[1] == "B"


@pytest.mark.parametrize("terms", [15_000, 400_000])
def test_a_huge_expression_does_not_crash_the_judge(desk, terms):
    path = desk.write("a.py", "1+" * terms + "1")
    assert desk.report("click", path, "--group", "sample")["verdict"] in ("CE", "WA")


def test_a_missing_or_broken_toolchain_is_no_verdict(desk):
    tools = desk.folder / "tools"
    tools.mkdir()
    (tools / "cc").symlink_to(need("cc"))
    arguments, env = desk.one_case(JAVA % "", "a.java"), {"PATH": str(tools)}
    assert "Java toolchain is not installed" in desk.refusal("test", *arguments, env=env)
    (tools / "javac").symlink_to(need("false"))
    assert "cannot compile an empty program" in desk.refusal("test", *arguments, env=env)


def test_a_runtime_that_cannot_start_is_no_verdict(desk):
    script = '#!/bin/sh\ncase "$*" in *-XX:+Ignore*) echo Unrecognized option >&2; exit 1;; esac\n'
    desk.write("jdk/bin/java", script).chmod(0o755)
    desk.write("jdk/bin/javac", "#!/bin/sh\n").chmod(0o755)
    path = f"{desk.folder / 'jdk/bin'}:{desk.env['PATH']}"
    said = desk.refusal("test", *desk.one_case(JAVA % "", "a.java"), env={"PATH": path})
    assert "cannot run an empty program" in said
    assert "Unrecognized option" in said


def test_builds_are_cached_by_content_outside_the_users_folder(desk, own_cache):
    desk.env["XDG_CACHE_HOME"] = str(own_cache.parent)
    desk.judge(c_program())
    builds = set(os.listdir(own_cache))
    desk.judge(c_program(), name="b.c")
    assert set(os.listdir(own_cache)) == builds
    assert desk.judge(c_program().replace('puts(".")', 'puts("?")'))["verdict"] == "WA"
    assert sorted(os.listdir(desk.folder)) == [".tmp", "a.c", "b.c", "one"]
