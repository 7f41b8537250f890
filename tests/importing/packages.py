"""Small packages for "print twice the number", written as their formats' specifications say."""

from checker.export.formats import make_export
from checker.export.kattis import Rights
from checker.export.writing import write_export
from checker.importing.folder import import_package
from checker.judging.answers import load_cases
from checker.problem.loading import load_problem

RIGHT = "print(2 * int(input()))\n"
SMALL_ONLY = "print(2 * int(input()) % 10)\n"


def cases(folder, *numbers):
    return {
        f"data/{folder}/{n}.{suffix}": f"{n * times}\n"
        for n in numbers
        for suffix, times in (("in", 1), ("ans", 2))
    }


PLAIN = {"problem.yaml": "name: Twice\n", **cases("sample", 1), **cases("secret", 2, 30)}


def exported(problem, format_name, out):
    export = make_export(problem, format_name, out, Rights())
    write_export(problem, format_name, export, force=True)
    return export.files


def write(folder, files):
    """A text that starts with an arrow makes a link."""
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(text, bytes):
            path.write_bytes(text)
        elif text.startswith("-> "):
            path.symlink_to(text[3:])
        else:
            path.write_text(text)
    return folder


def imported(tmp_path, files=None, package=None):
    """Return the problem, and what the import said."""
    done = import_package(package or write(tmp_path / "package", files), tmp_path / "out")
    return load_problem(str(tmp_path / "out")), "\n".join(done.notes)


def inputs(problem):
    """Return each group's inputs as numbers."""
    found = {}
    for case in load_cases(problem):
        found.setdefault(case.name.partition("/")[0], []).append(int(case.input))
    return {group: sorted(numbers) for group, numbers in found.items()}
