"""Reads the title, the limits, the points and the comparison from the text of a statement.md."""

import re
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.languages import LANGUAGES
from checker.base.records import Limits
from checker.compare import FORMS, WORDS_FORM

SECONDS = r"(\d+(?:\.\d+)?) s(?:econds?)?\b"
MEGABYTES = r"(\d+) Mi?B\b"
TITLE = re.compile(r"^# (.*\S)", re.MULTILINE)
GROUP_POINTS = r"\w[\w.-]* \d+"
# For each item that the judge reads: how it starts, what follows, and an example of that.
SETTINGS = {
    "Time limit:": (rf"{SECONDS}.*", "1 s"),
    "Memory limit:": (rf"{MEGABYTES}.*", "256 MB"),
    "Points:": (rf"({GROUP_POINTS}(?:, *{GROUP_POINTS})*)", "sample 20, hard 80"),
    "Marks:": (r"(case|group)(?:\.| \(.*)?", "case"),
    "Limits for": (rf"([^:\n]+): {SECONDS}, {MEGABYTES}.*", "Python: 5 s, 288 MB"),
    "Compare:": (rf"({'|'.join(FORMS)}|{WORDS_FORM.pattern})\.?", "words, any case, within 1e-6"),
}
LANGUAGE_NAMES = {language.name.lower(): language.name for language in LANGUAGES}


def lines_stating(text: str, label: str) -> list[int]:
    """Return the numbers of the lines from which the judge reads this setting."""
    starts = [found.start() for found in _stated(text, label)]
    return [_line_at(text, start) for start in (starts if label == "Limits for" else starts[:1])]


def read_title(path: Path, text: str) -> str:
    found = TITLE.search(text)
    if not found:
        raise JudgeError(f"{path} needs a line like '# The title'")
    return found[1]


def title_line(text: str) -> int:
    return next((_line_at(text, found.start()) for found in TITLE.finditer(text)), 1)


def read_limits(path: Path, text: str) -> Limits:
    seconds, megabytes = (_needed(path, text, label) for label in ("Time limit:", "Memory limit:"))
    return Limits(float(seconds), int(megabytes))


def read_points(path: Path, text: str) -> dict[str, int] | None:
    """Return each group's points in test order, or None if the statement gives no points."""
    if not re.search(r"(?im)^[-*] Points:", text):
        return None
    pairs = map(str.split, _needed(path, text, "Points:").split(","))
    return {group: int(worth) for group, worth in pairs}


def read_marks(text: str) -> str:
    return next((found[1] for found in _stated(text, "Marks:")), "group")


def read_form(path: Path, text: str) -> str | None:
    """Return the comparison, if one is stated. Under a heading, "- Compare: a and b" is prose."""
    if found := _stated(text, "Compare:"):
        return found[0][1]
    for line in re.finditer(r"(?im)^[-*] Compare: *(words?\b)?", text):
        place = f"{path}, line {_line_at(text, line.start())}"
        advice = f"write it like {_example('Compare:')}"
        if line[1]:
            raise JudgeError(f"{place}: {advice}. A tolerance may end in 'absolute' or 'relative'")
        if "\n## " not in text[: line.start()]:
            note(f"{place} is taken as text. If it is meant to set the comparison, {advice}")
    return None


def read_language_limits(path: Path, text: str) -> dict[str, Limits]:
    """Return the limits of the languages that have their own, by the language's name."""
    well_formed = {found.start(): found for found in _stated(text, "Limits for")}
    limits: dict[str, Limits] = {}
    for line in re.finditer(r"(?im)^[-*] Limits for ([^\s:]*).*", text):
        names_a_unit = re.search(r"(?i)\d ?(?:m?s|seconds?|[MG]i?B)\b", line[0])
        if len(line[1]) == 1 and line[1] != "C" and not names_a_unit:
            continue  # a variable, as in "Limits for c: 1 to 100"
        if line[1].lower() not in LANGUAGE_NAMES and not names_a_unit:
            continue  # as in "Limits for the board: 30 by 16"
        place = f"{path}, line {_line_at(text, line.start())}"
        found = well_formed.get(line.start())
        if not found or not float(found[2]) or not int(found[3]):
            raise JudgeError(f"{place}: write it like {_example('Limits for')}")
        name = LANGUAGE_NAMES.get(found[1].lower())
        if not name:
            known = ", ".join(LANGUAGE_NAMES.values())
            raise JudgeError(f"{place}: there is no language '{found[1]}': choose from {known}")
        if name in limits:
            raise JudgeError(f"{place}: the limits for {name} are given twice")
        limits[name] = Limits(float(found[2]), int(found[3]))
    return limits


def _stated(text: str, label: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"^[-*] {label} {SETTINGS[label][0]}[ \t]*$", text, re.MULTILINE))


def _needed(path: Path, text: str, label: str) -> str:
    found = _stated(text, label)
    if not found:
        whole = "" if label == "Time limit:" else ", with whole numbers"
        raise JudgeError(f"{path} needs a line like {_example(label)}{whole}")
    return found[0][1]


def _example(label: str) -> str:
    return f"'- {label} {SETTINGS[label][1]}'"


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
