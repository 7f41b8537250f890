"""What the grading tests share: a small problem, programs for it, and a teacher who grades them."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from checker.base.errors import JudgeError
from checker.commands.parser import make_parser

STATEMENT = """# Double

- Time limit: 1 s
- Memory limit: 64 MB
- Points: sample 10, small 30, large 60
"""
PROBLEM = """
def validate(text): return 0 < int(text) < 10**6
def solve(text): return f"{2 * int(text)}\\n"
def generate(rng, size): return "1\\n"
def cases():
    yield "sample/1", "1\\n"
    yield from ((f"small/{n}", f"{n}\\n") for n in (2, 3, 4))
    yield from ((f"large/{n}", f"{n}\\n") for n in range(10, 15))
def SECRET_CASES(rng):
    yield "large/b", f"{rng.randrange(1000, 10**6)}\\n"
    yield "small/a", f"{rng.randrange(5, 10)}\\n"
"""


def program(before="", after="return 0"):
    """Doubles the number n, with these statements around the printing. It ends within 20 s."""
    return (
        "#include <fcntl.h>\n#include <stdio.h>\n#include <unistd.h>\n"
        f'int main(void) {{ int n; alarm(20); scanf("%d", &n); {before}; '
        f'printf("%d\\n", 2 * n); {after}; }}\n'
    )


RIGHT = program()
WRONG_ON_3 = program("n += n == 3")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def grades(folder):
    data = (folder / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname,")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def under_review():
    """Return the rows of review.csv, by name."""
    text = Path("out/review.csv").read_text("utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def fill_review(**cells_by_name):
    rows = [row | cells_by_name.get(name, {}) for name, row in under_review().items()]
    with open("out/review.csv", "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def feedback():
    """Return the heading of each page, by its path."""
    with zipfile.ZipFile("out/feedback.zip") as archive:
        pages = {path: archive.read(path).decode() for path in archive.namelist()}
    return {path: re.search("<h1>(.*)</h1>", page)[1] for path, page in pages.items()}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@dataclass
class Teacher:
    """Runs `grade` in this process, on the folder or zip `class`, with the results in `out`."""

    folder: Path
    capture: pytest.CaptureFixture
    said: str = ""
    warned: str = ""

    def write(self, files, under=""):
        for name, content in files.items():
            path = self.folder / under / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_text()

    def grade(self, *flags, handins="class", out="out", problem="./double"):
        """Return the rows of grades.csv, by name."""
        return self.again(*problem.split(), handins, *flags, out=out)

    def again(self, *flags, out="out"):
        """The short command, for a folder that remembers."""
        words = ["grade", *map(str, flags), "--out", out]
        arguments = make_parser(words).parse_args(words)
        assert arguments.run(arguments) == 0
        self.said, self.warned = self.capture.readouterr()
        return {row["name"]: row for row in grades(self.folder / out)}

    def refusal(self, *flags, **places):
        with pytest.raises(JudgeError) as refused:
            self.grade(*flags, **places)
        return str(refused.value)

    def refusal_again(self, *flags):
        """The message with which the short command declines, and leaves the results alone."""
        before = contents(self.folder / "out")
        with pytest.raises(JudgeError) as refused:
            self.again(*flags)
        assert contents(self.folder / "out") == before
        return str(refused.value)
