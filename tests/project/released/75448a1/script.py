"""Uses the judge as a library, by the paths of commit 75448a1."""

import hashlib
from pathlib import Path

from checker.grading.grade import grade_student, page_names
from checker.grading.gradebook import read_gradebook
from checker.grading.handins import list_handins
from checker.grading.secret import secret_cases
from checker.grading.students import find_students
from checker.judging.candidates import SEVERAL, HandIn, NoProgram
from checker.judging.companions import Code, Project
from checker.judging.judge import default_settings
from checker.judging.own_cases import typed_case
from checker.judging.sources import choose_program, read_program
from checker.problem.loading import load_problem

for name in ("click", "deduce", "hawkins"):
    cases = secret_cases(load_problem(name), "kept")
    made = b"\0".join(part for c in cases for part in (c.name.encode(), c.input, c.answer))
    print(name, len(cases), hashlib.sha256(made).hexdigest())

problem = load_problem("./either")
students, cases = find_students(list_handins(Path("class"))), secret_cases(problem, "kept")
rows = [
    grade_student(problem, student, page, cases, default_settings(problem))[0]
    for student, page in zip(students, page_names(students))
]
print([(row.name, row.id, row.late, row.verdict, row.mark) for row in rows])
book = read_gradebook(Path("canvas.csv"), "Lab", students)
print(book.filled([row.mark for row in rows]), next(book.remarks([1, 2], 20)))
print(read_program(Path("class/one_1001_501_a.py")).text, typed_case(problem, b"1 2"))

texts = {"a.c": "int f(); int main() { return f(); }", "f.c": "int f() { return 0; }"}
files = {name: text.encode for name, text in texts.items()}
print(choose_program(files).texts)
try:
    choose_program({**files, "b.c": b"int main() {}".strip})
except NoProgram as error:
    print(error, str(error).startswith(SEVERAL))


def load(path):
    return Code(path, "C", texts[path])


print(Project(texts, load).needed_by(load("a.c"), [load("f.c")]))
print(HandIn(list(texts), list(texts), load, None).programs_named([]))
