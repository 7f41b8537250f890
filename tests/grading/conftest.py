import pytest
from classroom import PROBLEM, STATEMENT, Teacher


@pytest.fixture
def teacher(desk, sandbox, capsys, monkeypatch):
    monkeypatch.chdir(desk.folder)
    made = Teacher(desk.folder, capsys)
    made.write({"statement.md": STATEMENT, "problem.py": PROBLEM}, "double")
    return made
