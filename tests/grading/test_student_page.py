"""What a student may see, and what they must not."""

import html
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from classroom import PROBLEM, RIGHT, program
from support import ROOT, need_toolchain

from checker.commands.parser import make_parser
from checker.grading.secret import secret_cases
from checker.problem.loading import load_problem


def test_it_shows_their_program_and_marks_the_line_of_a_hint(teacher):
    teacher.write({"class/al.py": "n = int(input())\nprint(n // 0)  # <b>\nprint('end')\n"})
    teacher.grade()
    page = teacher.read("out/students/al.html")
    assert re.findall(r"<mark>(.*)\n</mark>", page) == ["   2  print(n // 0)  # &lt;b&gt;"]
    assert "3  print(&#x27;end&#x27;)" in page


def test_it_refers_to_nothing_that_they_lack_and_the_class_is_grouped_by_rule(teacher):
    right = (ROOT / "tests/hints/programs/right.c").read_text()
    # The problem knows this mistake, as flood_without_diagonals.py.
    wrong = right.replace("go(y + a, x + b);", "if (!a || !b) go(y + a, x + b);")
    teacher.write({"class/al.c": wrong, "class/bo.c": wrong + "\nint other;"})
    teacher.grade("--public-cases", "--jobs", 1, problem="hawkins")
    page = teacher.read("out/students/al.html").partition("<h2>Your program")[0]
    assert "diagonal" in page
    assert not re.search("mistakes/|editorial", page)
    groups = teacher.read("out/index.html").split("<section")[1:]
    assert groups and all("2 students" in g and "exactly the same way" not in g for g in groups)
    assert all(("another pattern too" in g) == (len(groups) > 1) for g in groups)


def test_a_forgiven_case_is_not_the_headline(teacher):
    programs = {"al.c": program(after="return 3"), "bo.c": program("n += n == 12", "return 3")}
    teacher.write(programs, "class")
    teacher.grade("--lenient", "--no-hints", "--show-case")
    assert 'class="verdict"' not in teacher.read("out/students/al.html")
    assert "Case large/12" in teacher.read("out/students/bo.html")


def test_its_command_gives_the_same_verdict(teacher):
    teacher.write(
        {"class/al.c": RIGHT.replace("%d\\n", "%d"), "al.c": RIGHT.replace("%d\\n", "%d")}
    )
    assert teacher.grade("--strict", "--no-hints")["al"]["verdict"] == "PE"
    command = re.search(r"<pre>minejudge (.*)</pre>", teacher.read("out/students/al.html"))[1]
    words = shlex.split(html.unescape(command))
    arguments = make_parser(words).parse_args(words)
    assert arguments.run(arguments) == 1


def test_only_one_secret_case_is_given_away(teacher):
    more = (
        '    yield from ((f"large/{n}", f"{rng.randrange(10**5, 10**6)}\\n") for n in range(5))\n'
    )
    leak = "n = int(input())\nif n > 999: raise type(f'E{n}', (Exception,), {})()\nprint(2 * n)"
    teacher.write({"double/problem.py": PROBLEM + more, "class/al.py": leak})
    teacher.grade("--secret", "text")
    page = teacher.read("out/students/al.html")
    inputs = [
        case.input.decode().strip() for case in secret_cases(load_problem("./double"), "text")
    ]
    assert sum(text in page for text in inputs if len(text) > 3) == 1
    assert "Save the whole input as input.txt" in page


# Each is right on the sample. On a hidden case it gives its input away in every way that it can:
# the second digit picks between printing it, and raising it or crashing with it.
LEAKS = {
    "py": """import sys
w = input()
if w == "1": print(2); sys.exit()
print(w); print(w, file=sys.stderr)
if w[1] == "2": raise type("E" + w, (Exception,), {})(w)
if w[1] == "3": exec(compile("\\n" * 3 + "1 / 0", w + ".py", "exec"))
""",
    "js": """const w = require("fs").readFileSync(0, "utf8").trim();
console.log(w == "1" ? 2 : w); console.error(w);
if (w[1] == "2") throw Object.assign(new Error(w), {name: "E" + w});
if (w[1] == "3") require(w);
""",
    "c": """#include <stdio.h>
#include <stdlib.h>
int main(void) { char w[99]; int a[2] = {0}; scanf("%98s", w);
    puts(w[1] ? w : "2"); fputs(w, stderr); fflush(stdout);
    if (w[1] == '2') return a[atol(w)];
    if (w[1] == '3') *(volatile int *)atol(w) = 1;
}""",
    "cpp": """#include <cstdio>
#include <stdexcept>
int main() { char w[99]; scanf("%98s", w); puts(w[1] ? w : "2"); fputs(w, stderr);
    if (w[1] == '2') throw std::runtime_error(w);
}""",
    "java": """class Main { public static void main(String[] a) {
    String w = new java.util.Scanner(System.in).next();
    System.out.println(w.equals("1") ? "2" : w); System.err.println(w);
    if (w.startsWith("72")) throw new IllegalStateException(w);
    if (w.startsWith("73")) a[Integer.parseInt(w)] = w;
} }""",
    "rs": """fn main() { let mut w = String::new(); std::io::stdin().read_line(&mut w).unwrap();
    let w = w.trim(); println!("{}", if w == "1" { "2" } else { w }); eprintln!("{}", w);
    if w.starts_with("72") { panic!("{}", w); }
}""",
}
TELLING_CHECKER = """import sys
answer = open(sys.argv[2]).read()
open(sys.argv[3] + "judgemessage.txt", "w").write("expected " + answer)
sys.exit(42 if sys.stdin.read() == answer else 43)
"""


def marked_problem(teacher):
    """Every hidden input, answer and name holds 86420."""
    teacher.write(
        {
            "statement.md": "# M\n- Time limit: 5 s\n- Memory limit: 256 MB\n"
            "- Points: sample 10, rest 90\n"
        },
        "m",
    )
    teacher.write({"sample/1.in": "1\n", "sample/1.ans": "2\n"}, "m/given")
    for n in "123":
        teacher.write(
            {f"n86420{n}.in": f"7{n}8642000\n", f"n86420{n}.ans": f"{n}86420\n"}, "m/given/rest"
        )


def all_that_students_get():
    with zipfile.ZipFile("out/feedback.zip") as packed:
        pages = [packed.read(name).decode() for name in packed.namelist()]
    return pages + [page.read_text() for page in Path("out/students").iterdir()]


@pytest.mark.parametrize("suffix", LEAKS)
def test_nothing_of_a_hidden_case_reaches_a_student(teacher, suffix):
    need_toolchain(f"a.{suffix}")
    marked_problem(teacher)
    teacher.write({f"class/al_100_1_Main.{suffix}": LEAKS[suffix]})
    if suffix == "py":
        teacher.write({"m/checker.py": TELLING_CHECKER, "class/bo_200_2_a.py": "print(3)"})
        teacher.write(
            {"class/cy_300_3_a.py": "w = input()\nif w == '1': print(2)\nelse: __import__(w)"}
        )
    assert teacher.grade(problem="./m")["al"]["mark"] == "10"
    assert "86420" in teacher.read("out/index.html")
    pages = all_that_students_get()
    assert len(pages) > 1 and not any("86420" in page for page in pages)
    assert "rest/hidden case 3" in pages[0]


def test_a_note_on_the_teachers_own_mistake_stays_hidden(teacher):
    marked_problem(teacher)
    teacher.write({"class/al_100_1_a.py": "print(2)"})
    teacher.write({"m/mistakes/two.py": '"""It fails on n864201.\n\nVerdict: WA\n"""\nprint(2)'})
    teacher.grade(problem="./m")
    assert not any("86420" in page for page in all_that_students_get())


def test_a_crash_on_a_hidden_case_names_its_line_and_show_case_shows_one(teacher):
    marked_problem(teacher)
    teacher.write({"class/al_100_1_a.py": "n = int(input())\nprint({1: 2}[n])\n"})
    teacher.grade(problem="./m")
    page = all_that_students_get()[0]
    assert ("<mark>   2  print(" in page, "86420" in page) == (True, False)
    teacher.again("--show-case")
    assert len(set(re.findall(r"7\d8642000", all_that_students_get()[0]))) == 1
