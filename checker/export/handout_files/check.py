"""Checks your program on the samples. It needs Python 3.8 or later, on any system.

    python3 check.py answer.py       a source in Python, C, C++, Java or JavaScript
    python3 check.py answer.exe      a program that you have built
    python3 check.py pypy answer.py  any other command

On Windows, type py in place of python3.
The exit status is 0 if every sample passes, 1 if one fails, and 2 if the script cannot tell.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from checker.base.languages import DIALECTS, NEWER_CPP, OPTIMIZED
from checker.base.text import printable
from checker.compare import compare
from checker.hints.likely_bugs import code_at, likely_bugs
from checker.judging.other_form import NOTHING_PRINTED, answer_in_another_form

FORM = "lines"  # how an output is compared with the answer
SECONDS = 5  # a program that runs for longer is stopped
MANY_ANSWERS = False  # whether an output can be right without being the sample's answer
POINTS = 0  # that the samples are worth together
MARKS_BY_CASE = False  # whether each sample earns its share. If not, all must pass

SAMPLES = Path(__file__).resolve().with_name("samples")
SPARE_BYTES = 2_000_000  # a program that prints this much more than the answer is stopped
SHOWN_LINES, SHOWN_COLUMNS = 20, 200
# The compilers, their options, and the standards to try until the compiler knows one.
C = (("gcc", "clang", "cc"), DIALECTS["C"], ("-std=gnu17", "-std=gnu11"))
CPP = (("g++", "clang++", "c++"), DIALECTS["C++"], (*NEWER_CPP, "-std=gnu++2a", "-std=gnu++17"))
WARNINGS_FILE = "warnings.txt"
COMPILERS = {".c": C, ".cpp": CPP, ".cc": CPP, ".cxx": CPP}


def command_for(words: list[str], scratch: Path) -> list[str] | None:
    """Return the command that starts the program, or None if it does not compile."""
    source = Path(words[0])
    suffix = source.suffix.lower()
    if not source.is_file():
        if len(words) > 1 and shutil.which(words[0]):
            return words
        raise OSError(f"there is no file {source}")
    files = [os.path.abspath(source), *words[1:]]
    if suffix == ".py":
        return [sys.executable, "-X", "utf8", *files]
    if suffix == ".java":
        return java_command(files, scratch)
    if suffix == ".js":
        return [installed("node"), *files]
    if suffix not in COMPILERS:
        if not os.access(source, os.X_OK):
            raise OSError(f"{source} is not a program, or a source in a language that I know")
        return files
    return c_command(words, scratch)


def c_command(words: list[str], scratch: Path) -> list[str] | None:
    """Compile as the judge does, and keep the warnings for when the verdicts are known."""
    compilers, dialect, standards = COMPILERS[Path(words[0]).suffix.lower()]
    program = str(scratch / "program.exe")
    files = [os.path.abspath(words[0]), *words[1:]]
    options = [word for word in f"{OPTIMIZED} {dialect}".split() if word not in standards]
    command = [installed(*compilers), *options, *files, "-o", program, "-lm"]
    english = {**os.environ, "LANGUAGE": "en"}
    for standard in standards:
        done = subprocess.run([*command, standard], capture_output=True, env=english, check=False)
        said = done.stderr.decode("utf-8", "replace").replace("\r\n", "\n")
        if not (done.returncode and standard in said):
            break
    if done.returncode:
        print(said, end="")
        return None
    (scratch / WARNINGS_FILE).write_text(said, encoding="utf-8")
    return [program]


def java_command(files: list[str], scratch: Path) -> list[str] | None:
    """Compile the files, and return the command that starts the first one's class with `main`."""
    if subprocess.call([installed("javac"), "-encoding", "UTF-8", "-d", str(scratch), *files]):
        return None
    stem = Path(files[0]).stem
    classes = [path for path in scratch.rglob("*.class") if b"\x00\x04main" in path.read_bytes()]
    main = min(classes, key=lambda path: path.stem != stem, default=scratch / f"{stem}.class")
    name = ".".join(main.relative_to(scratch).with_suffix("").parts)
    return [installed("java"), "-Xss64m", "-cp", str(scratch), name]


def installed(*names: str) -> str:
    for name in names:
        path = shutil.which(name)
        if path:
            return path
    raise OSError(f"{names[0]} is not installed: build the program, and give me what you built")


def run(command: list[str], sample: Path, scratch: Path) -> tuple[str, str, bytes]:
    """Run the program on one sample. Return the verdict, its reason and the output."""
    answer = sample.with_suffix(".ans").read_bytes()
    most_bytes = len(answer) + SPARE_BYTES
    with sample.open("rb") as given, tempfile.TemporaryFile(dir=scratch) as printed:
        process = subprocess.Popen(command, stdin=given, stdout=printed)
        deadline = time.monotonic() + SECONDS
        try:
            while process.poll() is None and os.fstat(printed.fileno()).st_size <= most_bytes:
                if time.monotonic() > deadline:
                    return "TLE", f"the program was still running after {SECONDS:g} s", b""
                time.sleep(0.01)
        finally:
            process.kill()
            process.wait()
        printed.seek(0)
        output = printed.read(most_bytes + 1)
    if len(output) > most_bytes:
        return "OLE", "the program printed far too much", output
    if process.returncode != 0:
        return "RE", f"the program crashed, or ended with status {process.returncode}", output
    output = output.replace(os.linesep.encode(), b"\n")  # as the judge, on Linux, would see it
    verdict, reason = compare(FORM, answer, output)
    if verdict != "AC" and MANY_ANSWERS:
        return "??", "not the sample's answer, but this problem accepts others too", output
    return verdict, reason, output


def show(title: str, data: bytes) -> None:
    """Print the start of a text between bars, so that blanks at the ends of lines can be seen."""
    lines = data.splitlines()
    print(f"  {title}:" if lines else f"  {title}: nothing")
    for line in lines[:SHOWN_LINES]:
        text = line.decode("utf-8", "replace")
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:SHOWN_COLUMNS])
        print(f"    |{shown}{'...' if len(text) > SHOWN_COLUMNS else '|'}")
    if len(lines) > SHOWN_LINES:
        print(f"    and {len(lines) - SHOWN_LINES} more lines")


def show_hint(title: str, text: str, code: str = "") -> None:
    print(f"\n{printable(title)}:")
    if code:
        print(f"  {printable(code)[:SHOWN_COLUMNS]}")
    print(textwrap.fill(printable(text), 100, initial_indent="  ", subsequent_indent="  "))


def show_form(sample: Path, output: bytes) -> None:
    """Say so if a wrong output is empty, or has the answer in another form."""
    given, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
    text = (
        answer_in_another_form(FORM, given, answer, output) if output.strip() else NOTHING_PRINTED
    )
    if text:
        show_hint("Form of the output", text)


def show_warnings(words: list[str], scratch: Path, failing: bool) -> None:
    if not (scratch / WARNINGS_FILE).exists():
        return
    said = (scratch / WARNINGS_FILE).read_text(encoding="utf-8")
    sources = {
        name: Path(name).read_text(encoding="utf-8", errors="replace").split("\n")
        for name in (os.path.abspath(words[0]), *filter(os.path.isfile, words[1:]))
    }
    for path, line, text in likely_bugs(said, sources, failing):
        code = f"{line} | {code_at(sources[path], line).strip()}"
        show_hint(f"Warning, at {Path(path).name}:{line}", text, code)


def check(words: list[str], scratch: Path) -> int:
    """Run every sample, show the first that fails, and return the exit status."""
    samples = sorted(SAMPLES.glob("*.in"), key=lambda path: (len(path.name), path.name))
    if not samples:
        raise OSError(f"there are no samples in {SAMPLES}: unpack the whole handout")
    command = command_for(words, scratch)
    if command is None:
        print("CE: the program does not compile")
        return 1
    failures: list[str] = []
    wrong: list[tuple[Path, bytes]] = []
    for sample in samples:
        verdict, reason, output = run(command, sample, scratch)
        print(f"{verdict} {sample.name}" + (f": {reason}" if reason else ""))
        if verdict == "??" or (verdict != "AC" and not failures):
            show("Input", sample.read_bytes())
            show("The sample's answer", sample.with_suffix(".ans").read_bytes())
            show("Your output", output)
        if verdict != "AC":
            failures.append(verdict)
        if verdict == "WA":
            wrong.append((sample, output))
    passed = len(samples) - len(failures)
    print(f"{passed} of {len(samples)} samples passed.")
    if POINTS and failures and "??" not in failures:
        earned = round(POINTS * passed / len(samples), 2) if MARKS_BY_CASE else 0
        print(f"That earns {earned:g} of the samples' {POINTS} points.")
    if wrong:
        show_form(*wrong[0])
    show_warnings(words, scratch, failing=bool(failures))
    if set(failures) == {"??"}:
        print("The others may be right too: check them against the statement.")
        return 2
    return 1 if failures else 0


def main() -> int:
    # A terminal may not have every character that a program prints.
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore
    if sys.argv[1:2] in ([], ["-h"], ["--help"]):
        print(__doc__)
        return 0 if sys.argv[1:] else 2
    scratch = Path(tempfile.mkdtemp())
    try:
        return check(sys.argv[1:], scratch)
    except OSError as error:
        print(f"check.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main())
