"""Reads the title and the settings from the text of a statement.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from checker.base.console import note
from checker.base.languages import LANGUAGES
from checker.base.records import Limits
from checker.compare import FORMS, WORDS_FORM, tolerance_slip
from checker.problem.faults import Complain

# A limit outside these is a slip, such as milliseconds given for seconds.
LEAST_SECONDS, MOST_SECONDS, MOST_MEGABYTES = 0.01, 600, 32768

SECONDS = r"(\d+(?:\.\d+)?) ?s(?:ec(?:onds?)?)?\b"
MEGABYTES = r"(\d+) ?Mi?B\b"
GROUP_POINTS = r"\w[\w.-]* \d{1,9}"
LANGUAGE_NAMES = {language.name.lower(): language.name for language in LANGUAGES}
TITLE = re.compile(r"^# (.*\S)", re.MULTILINE)
# A line that has the shape of a setting, however it is spelt.
ITEM = re.compile(
    r"(?im)^[ \t]*(?P<bullet>[-*+\u2022\u2013]?)[ \t*_]*"
    r"(?P<label>limits? for\b|[a-z][a-z+ ]{0,30}?(?=[ *_]*[:=]))[ *_:=]*(?P<value>.*)"
)
FIGURE = re.compile(r"\d ?(?:m?s|sec(?:onds?)?|[KMG]i?B)\b")
SOUNDS_LIKE_A_SETTING = re.compile(r"(?i)limit|time|memory|toler|precis|compar|check|scor|grad")


class Setting(NamedTuple):
    value: str  # a pattern
    example: str
    attempt: str  # a pattern for the start of a value that is surely meant for this setting


SETTINGS = {
    "Time limit:": Setting(rf"{SECONDS}.*", "1 s", r".*\d"),
    "Memory limit:": Setting(rf"{MEGABYTES}.*", "256 MB", r".*\d"),
    "Output limit:": Setting(rf"{MEGABYTES}.*", "8 MB", r"[\d.]+ ?[MG]"),
    "Points:": Setting(
        rf"({GROUP_POINTS}(?:, *{GROUP_POINTS})*)", "sample 20, hard 80", r"\d|\S+ \d"
    ),
    "Marks:": Setting(r"(case|group)(?:\.| \(.*)?", "case", r"(by |per )?(test|case|group)"),
    "Limits for": Setting(
        rf"([^:\n]+): {SECONDS}, {MEGABYTES}.*",
        "Python: 5 s, 288 MB",
        # Not a variable's, as in "Limits for c: 1 to 100".
        r".*\d ?(m?s|seconds?|[MG]i?B)\b|((?-i:C)|c\+\+|python|java|javascript|rust)[ :]",
    ),
    "Compare:": Setting(
        rf"({'|'.join(FORMS)}|{WORDS_FORM.pattern})\.?",
        "words, any case, within 1e-6",
        r"words?\b|within \d|any case",
    ),
}


class Statement(NamedTuple):
    title: str
    limits: Limits
    language_limits: dict[str, Limits]
    output_megabytes: int  # 0 if it is not stated
    points: dict[str, int]  # in test order, or empty
    marks_by_case: bool
    form: str  # or ""


def read_statement(path: Path, text: str, complain: Complain) -> Statement:
    def fault(line: re.Match[str], cause: str) -> None:
        complain(f"{path}, line {_line_at(text, line.start())}: {cause}")

    def first(label: str) -> re.Match[str] | None:
        return next(iter(_stated(text, label)), None)

    def limit(line: re.Match[str] | None, unit: str, group: int = 1) -> float:
        """Return the figure. In place of a bad one, return one that lets programs be tried."""
        least, most = (LEAST_SECONDS, MOST_SECONDS) if unit == "s" else (1, MOST_MEGABYTES)
        if line and least <= float(line[group]) <= most:
            return float(line[group])
        if line:
            fault(line, f"a limit must be from {least} to {most} {unit}, not {line[group]}")
        return 10 if unit == "s" else 1024

    attempted = set()
    for line, label, cause in _slips(path, text):
        fault(line, cause)
        attempted.add(label)
    if not (title := TITLE.search(text)):
        complain(f"{path} needs a line like '# The title'")
    for label in ("Time limit:", "Memory limit:"):
        if not first(label) and label not in attempted:
            complain(f"{path} needs a line like {_example(label)}")
    limits = Limits(limit(first("Time limit:"), "s"), int(limit(first("Memory limit:"), "MB")))

    by_language: dict[str, Limits] = {}
    for line in _stated(text, "Limits for"):
        name = LANGUAGE_NAMES.get(line[1].lower())
        if not name:
            known = ", ".join(LANGUAGE_NAMES.values())
            fault(line, f"there is no language '{line[1]}': choose from {known}")
        elif name in by_language:
            fault(line, f"the limits for {name} are given twice")
        else:
            by_language[name] = Limits(limit(line, "s", 2), int(limit(line, "MB", 3)))

    points: dict[str, int] = {}
    if listed := first("Points:"):
        for group, worth in map(str.split, listed[1].split(",")):
            if group in points:
                fault(listed, f"the points for {group} are given twice")
            points[group] = int(worth)

    marks, form, output = first("Marks:"), first("Compare:"), first("Output limit:")
    if form and (slip := tolerance_slip(form[1])):
        fault(form, slip)
    return Statement(
        title=title[1] if title else "",
        limits=limits,
        language_limits=by_language,
        output_megabytes=int(limit(output, "MB")) if output else 0,
        points=points,
        marks_by_case=bool(marks and marks[1] == "case"),
        form=form[1] if form else "",
    )


def lines_stating(text: str, label: str) -> list[int]:
    """Return the numbers of the lines from which the judge reads this setting."""
    return [_line_at(text, found.start()) for found in _stated(text, label)]


def title_line(text: str) -> int:
    return next((_line_at(text, found.start()) for found in TITLE.finditer(text)), 1)


def _stated(text: str, label: str) -> list[re.Match[str]]:
    """Return the lines that give this setting. Only "Limits for" can have several."""
    found = list(re.finditer(rf"(?m)^[-*] {label} {SETTINGS[label].value}[ \t]*$", _plain(text)))
    return found if label == "Limits for" else found[:1]


def _slips(path: Path, text: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Yield each line that is meant as a setting but is not read, with its label and the advice.

    The further a line is from the list of settings, the more it must look like one: under a
    heading, "- Compare: the two numbers" is prose.
    """

    def remark(line: re.Match[str], words: str) -> None:
        note(f"{path}, line {_line_at(text, line.start())} {words}")

    read = {found.start(): label for label in SETTINGS for found in _stated(text, label)}
    lists = {text.rfind("\n\n", 0, start) for start in read}
    head = len(re.split(r"(?m)^(?:##|```)", text, maxsplit=1)[0])
    for line in ITEM.finditer(_plain(text)):
        if label := read.get(line.start()):
            if len(FIGURE.findall(line["value"])) > len(FIGURE.findall(SETTINGS[label].example)):
                remark(line, f"sets only its first limit: add lines like {_example('Limits for')}")
            continue
        in_list = bool(line["bullet"]) and text.rfind("\n\n", 0, line.start()) in lists
        is_item = in_list or line["bullet"] in ("-", "*")
        in_head = line.start() < head and line["bullet"] != "+"
        label = _label_like(line["label"], loosely=in_list or in_head)
        is_repeated = label != "Limits for" and label in read.values()
        if not (is_item or in_head) or (is_repeated and not in_list):
            continue
        is_meant = label and _is_value_for(SETTINGS[label], line["value"], loosely=is_item)
        if is_meant and is_repeated and label == line["label"] + ":":
            yield line, label, f"'{line['label']}' is given twice"
        elif is_meant and not is_repeated:
            yield line, label, f"write it like {_example(label)}"
        elif in_list and label != "Limits for" and (label or SOUNDS_LIKE_A_SETTING.search(line[2])):
            labels = ", ".join(known.rstrip(":") for known in SETTINGS)
            advice = f"write it like {_example(label)}" if label else f"use one of {labels}"
            remark(line, f"is taken as text. If it is meant as a setting, {advice}")


def _label_like(words: str, loosely: bool) -> str:
    """Return the setting that the words name, in any case or, `loosely`, in any spelling."""
    labels = {label.rstrip(":").lower(): label for label in SETTINGS}
    if not loosely:
        return labels.get(words.lower(), "")
    import difflib

    alike = [known for known in labels if known[0] == words[0].lower()]  # "Remarks" is no slip
    close = difflib.get_close_matches(words.lower(), alike, n=1, cutoff=0.7)
    return labels[close[0]] if close else ""


def _is_value_for(setting: Setting, value: str, loosely: bool) -> bool:
    is_attempt = loosely and re.match(setting.attempt, value, re.IGNORECASE)
    return bool(is_attempt or re.fullmatch(setting.value, value.strip(), re.IGNORECASE))


def _plain(text: str) -> str:
    return text.replace("\N{NO-BREAK SPACE}", " ")  # which comes with text pasted from a page


def _example(label: str) -> str:
    return f"'- {label} {SETTINGS[label].example}'"


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
