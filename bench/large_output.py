"""The judge's memory for a wrong output of 50 MB, as a ratio to that for a right one.

The whole `minejudge test` is measured, with its report and hints. Each wrong output is right
until its last word, so all of it has to be read.
"""

import os
import subprocess
import sys
from pathlib import Path

from bench.timing import ROOT, BenchError, workspace

SIZE, MOST = 50_000_000, 2
STATEMENT = "# Many\n- Time limit: 10 s\n- Memory limit: 256 MB\n- Compare: {form}\n"
# An output is a start, then a piece many times, then an end.
PROGRAM = """import sys
sys.stdout.write({start!r})
for _ in range({times}): sys.stdout.write({piece!r} * 1000)
sys.stdout.write({end!r})
"""
TEXTS = {
    "many lines": ("", "123456\n", "{}\n"),
    "one line": ("", "123456 ", "{} \n"),
    "one word": ("", "1234567", "x{}\n"),
}
LISTS = {"many lines": ("[", "12345,\n", "{}]\n"), "one line": ("[", "12345, ", "{}]\n")}
FORMS = {
    "lines": TEXTS,
    "words": TEXTS,
    "words, any case, within 1e-6": TEXTS,
    "words, same spacing": TEXTS,
    "json": LISTS,
}


def cost(folder: Path, program: str, status: int) -> tuple[float, float]:
    """Return the megabytes and the CPU seconds that judging this program takes."""
    source = folder / "a.py"
    source.write_text(program)
    command = [sys.executable, ROOT / "minejudge", "test", folder / "many", source]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, ending, used = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        raise BenchError(f"the judge did not exit with {status} for:\n{program}")
    return used.ru_maxrss / 1024, used.ru_utime + used.ru_stime


def main() -> None:
    print(f"| Compare | Output | Right | Wrong | Ratio, at most {MOST} |\n|---|---|---|---|---|")
    with workspace() as folder:
        given = folder / "many" / "given"
        given.mkdir(parents=True)
        (given / "1.in").write_text("1\n")
        for form, shapes in FORMS.items():
            given.with_name("statement.md").write_text(STATEMENT.format(form=form))
            for shape, (start, piece, end) in shapes.items():
                times = SIZE // len(piece) // 1000
                right, wrong = (
                    PROGRAM.format(start=start, piece=piece, times=times, end=end.format(last))
                    for last in (1, 2)
                )
                with (given / "1.ans").open("w") as answer:
                    subprocess.run([sys.executable, "-c", right], stdout=answer, check=True)
                costs = cost(folder, right, 0), cost(folder, wrong, 1)
                cells = " | ".join(f"{mb:.0f} MB, {seconds:.1f} s" for mb, seconds in costs)
                print(f"| {form} | {shape} | {cells} | {costs[1][0] / costs[0][0]:.2f} |")


if __name__ == "__main__":
    main()
