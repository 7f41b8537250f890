"""Reads an uncaught exception from a program's stderr, by the patterns of its language."""

import re
from collections import Counter
from dataclasses import dataclass

from checker.execute.build import Program

TOO_DEEP = re.compile(r"RecursionError|StackOverflowError|.*Maximum call stack")


@dataclass(frozen=True)
class Crash:
    name: str  # the exception's
    detail: str
    path: (
        str | None
    )  # the innermost place that is the user's; after a recursion, the call that repeats
    line: int | None


def read_crash(program: Program, stderr: str) -> Crash | None:
    """Return the last exception reported. `stderr` must already use the user's file names."""
    language = program.language
    reports = list(re.finditer(language.exception, stderr, re.M)) if language.exception else []
    if not reports:
        return None
    last = reports[-1]
    frames = []
    if language.frame and program.paths:
        files = "|".join(map(re.escape, program.paths.values()))
        pattern = language.frame.replace("FILE", f"(?:.*/)??(?P<path>{files})")
        part = stderr[: last.end()] if language.innermost_last else stderr[last.start() :]
        frames = [(found["path"], int(found["line"])) for found in re.finditer(pattern, part, re.M)]
    if language.innermost_last:
        frames.reverse()
    if TOO_DEEP.match(f"{last['name']}: {last['detail']}"):  # the innermost line is innocent
        frames = [frame for frame, _ in Counter(frames).most_common()]
    path, line = frames[0] if frames else (None, None)
    return Crash(last["name"], last["detail"] or "", path, line)
