"""What people hand in: four languages, any file name, and CodeSignal's bare functions."""

import os

import pytest
from support import c_program, need, solution

from checker.base.java import java_names

JAVA = """package school.first;
// public class Decoy { static void main( }
import java.util.*;
class Helper { static int dive(int n) { return n == 0 ? 0 : 1 + dive(n - 1); } }
public final class Ação {
    public static void main(String[] args) throws Exception {
        new Scanner(System.in).nextInt();
        %s
        System.out.println(".");
    }
}
"""
GARBAGE = """int[][] kept = new int[260][];
for (int i = 0; i < 2000; i++) kept[i % 260] = new int[50000];
"""
PROGRAMS = {
    "cpp": ("AC", "a.cpp", '#include <iostream>\nint main() { std::cout << "." << std::endl; }'),
    "cpp_exception": ("RE", "a.cc", "int main() { throw 1; }"),
    "python": ("AC", "a.py", "open('/dev/stdin').read(); print('.'); exit()"),
    "python_deep_on_a_thread": (
        "AC",
        "a.py",
        "import sys, threading\nsys.setrecursionlimit(10**6); threading.stack_size(1 << 28)\n"
        "def dive(n): return dive(n - 1) if n else print('.')\n"
        "threading.Thread(target=dive, args=[30000]).start()",
    ),
    "python_coding": ("AC", "a.py", "# coding: cp1252\nÁ = '.'; print(Á)".encode("cp1252")),
    "python_syntax": ("CE", "a.py", "print '.'"),
    "python_exception": ("RE", "a.py", "print('.'); 1 / 0"),
    "python_memory": ("MLE", "a.py", "block = [1] * 10**8"),
    "python_absurd_memory": ("MLE", "a.py", "block = [1] * 10**15"),
    "python_output": ("OLE", "a.py", "for _ in range(10**7): print('more' * 9)"),
    "java": ("AC", "any name.java", JAVA % GARBAGE),
    "java_deep": ("AC", "Main.java", JAVA % "Helper.dive(500000);"),
    "java_syntax": ("CE", "Main.java", JAVA % "nonsense"),
    "java_memory": ("MLE", "Main.java", JAVA % "int[] block = new int[100000000];"),
    "java_exception": ("RE", "Main.java", JAVA % "int[] none = {}; none[0]++;"),
}
PYTHON_FUNCTION = """def {name}(field, x, y):  # reads no stdin
    print("debugging")
""" + solution("click.py").read_text().split("-> list[list[int]]:\n")[1].split("\n\n\n")[0]


@pytest.mark.parametrize("name", PROGRAMS)
def test_language(desk, name):
    verdict, file_name, source = PROGRAMS[name]
    need({"cpp": "g++", "java": "javac"}.get(name.partition("_")[0], "cc"))
    report = desk.judge(source, "--time-limit", 5, name=file_name)
    assert report["verdict"] == verdict, report


@pytest.mark.parametrize("any_desk", ["as_nobody"], indirect=True)
@pytest.mark.parametrize("name", ["cpp", "python", "java"])
def test_language_as_an_ordinary_user(any_desk, name):
    test_language(any_desk, name)


@pytest.mark.parametrize("name", ["my answer (2).c", "solução.C", "$(touch x);'.c", "-o.c"])
def test_any_file_name(any_desk, name):
    assert any_desk.judge(c_program(), name=name)["verdict"] == "AC"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "source"),
    [("a.c", "// olá\n" + c_program()), ("a.PY", "# olá\nprint('.')\n")],
    ids=["c", "py"],
)
def test_source_as_windows_saves_it(desk, encoding, name, source):
    assert desk.judge(source.replace("\n", "\r\n").encode(encoding), name=name)["verdict"] == "AC"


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


@pytest.mark.parametrize("name", ["solution", "minesweeperClick"])
def test_a_bare_python_function(any_desk, name):
    unused = "from sys import stdin\ninput = stdin.readline\ndef helper(): input()\n"
    path = any_desk.write("a.py", unused + PYTHON_FUNCTION.replace("{name}", name))
    assert any_desk.report("click", path, "--group", "sample", "--strict")["verdict"] == "AC"


@pytest.mark.parametrize("terms", [15_000, 400_000])
def test_a_huge_expression_does_not_crash_the_judge(desk, terms):
    path = desk.write("a.py", "1+" * terms + "1")
    assert desk.report("click", path, "--group", "sample")["verdict"] in ("CE", "WA")


def test_a_bare_c_function_is_judged_on_what_it_returns(any_desk):
    source = """static int access, link;
    arr_arr_integer minesweeperClick(arr_arr_boolean field, int x, int y) {
        arr_arr_integer shown = alloc_arr_arr_integer(field.size);
        printf("debugging");
        for (int r = 0; r < field.size; r++) {
            shown.arr[r] = alloc_arr_integer(field.arr[r].size);
            for (int c = 0; c < field.arr[r].size; c++) shown.arr[r].arr[c] = -1;
        }
        shown.arr[x].arr[y] = 5;
        return shown;
    }"""
    report = any_desk.report("click", any_desk.write("a.c", source), "--group", "sample")
    assert [case["verdict"] for case in report["cases"]] == ["AC", "WA"]


def test_a_missing_or_broken_toolchain_is_no_verdict(desk):
    tools = desk.folder / "tools"
    tools.mkdir()
    (tools / "cc").symlink_to(need("cc"))
    arguments, env = desk.one_case(JAVA % "", "a.java"), {"PATH": str(tools)}
    assert "Java toolchain is not installed" in desk.refusal("test", *arguments, env=env)
    (tools / "javac").symlink_to(need("false"))
    assert "cannot compile an empty program" in desk.refusal("test", *arguments, env=env)


def test_builds_are_cached_by_content_outside_the_users_folder(desk, commons):
    source = c_program(f"/* {desk.folder} */")
    cache = commons / "cache" / "minejudge"
    desk.judge(source)
    builds = set(os.listdir(cache))
    desk.judge(source, name="b.c")
    assert set(os.listdir(cache)) == builds
    assert desk.judge(source.replace('puts(".")', 'puts("?")'))["verdict"] == "WA"
    assert sorted(os.listdir(desk.folder)) == [".tmp", "a.c", "b.c", "one"]
