"""What a student may see, and what they must not."""

import html
import re
import shlex

from classroom import PROBLEM, RIGHT, program
from support import mistake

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
    wrong = mistake("hawkins", "flood_without_diagonals").read_text()
    teacher.write({"class/al.py": wrong, "class/bo.py": wrong + "\nother = 1"})
    teacher.grade(problem="hawkins")
    page = teacher.read("out/students/al.html").partition("<h2>Your program")[0]
    assert "<h2>Hints" in page
    assert not re.search("mistakes/|editorial", page)
    groups = teacher.read("out/index.html").split("<section")[1:]
    assert groups and all("2 students" in g and "exactly the same way" not in g for g in groups)
    assert all(("another pattern too" in g) == (len(groups) > 1) for g in groups)


def test_an_example_with_two_patterns_is_said_to_have_another(teacher):
    wrong = mistake("hawkins", "flood_without_diagonals").read_text()
    wrong = f"import builtins\ndef print(text): builtins.print(text.replace('?', '#'))\n{wrong}"
    teacher.write({"class/al.py": wrong, "class/bo.py": wrong + "\nother = 1"})
    teacher.grade(problem="hawkins")
    assert teacher.read("out/index.html").count("another pattern too") == 2


def test_a_forgiven_case_is_not_the_headline(teacher):
    programs = {"al.c": program(after="return 3"), "bo.c": program("n += n == 12", "return 3")}
    teacher.write(programs, "class")
    teacher.grade("--lenient", "--no-hints")
    headlines = [
        re.search(r'class="summary.*</span> (.*)</p>', teacher.read(f"out/students/{name}.html"))[1]
        for name in ("al", "bo")
    ]
    assert headlines[0] == "Accepted. 9 of 9 cases passed."
    assert headlines[1].startswith("Runtime error on large/12")
    assert "failing case: large/12" in teacher.read("out/students/bo.html")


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
