"""Reads a Kattis package, legacy or current, with what DOMjudge adds to it."""

import posixpath
import re
from collections.abc import Iterator

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE
from checker.base.text import listed
from checker.compare import FORMS, WORDS_FORM
from checker.export.own_statement import PDF
from checker.export.styles import PICTURE_TYPES
from checker.export.validators import OUTPUT_VALIDATOR_PATH
from checker.importing.kattis_groups import SAMPLES, read_groups, setting
from checker.importing.package import Found, Package, Refusal, number, take_page
from checker.importing.settings import check, part, value, words
from checker.importing.tex import as_markdown

UNJUDGED_KINDS = {
    "interactive": "it is interactive",
    "multi-pass": "it is multi-pass",
    "submit-answer": "it is submit-answer: students hand in outputs, not a program",
    "score": "its output validator gives each case a score",
}
UNJUDGED_PATHS = {
    "include/.*": "files are added to every submission",
    "static_validator/.*": "a static validator judges the source",
    r"data/(?:sample|secret)/.*\.files/.*": "a case gives the program files to read",
}
ANY_FAILURE = ("", "WA", "PE", "OLE", "TLE", "RE", "MLE")
FOLDER_VERDICTS = {
    "accepted": ("AC",),
    "wrong_answer": ("WA", "PE", "OLE"),
    "time_limit_exceeded": ("TLE",),
    "run_time_error": ("RE", "MLE"),
    "partially_accepted": ANY_FAILURE,
    "rejected": ANY_FAILURE,
    "brute_force": ("", "TLE", "RE", "MLE"),
}
TOLERANCES = {
    "float_tolerance": "",
    "float_absolute_tolerance": " absolute",
    "float_relative_tolerance": " relative",
}
STATEMENT = re.compile(r"(?:(?:problem_)?statement/)?problem(?:\.([\w-]+))?\.(md|tex|pdf|html|txt)")
PICTURE = re.compile(r"!\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(<?([^()<>\n]+?)>?(?: \"[^\"]*\")?\)")
SAMPLES_HERE = re.compile(r"\{\{(?:nextsample|remainingsamples)\}\}")
LICENCE = re.compile(r"(?i)(?:licen[cs]e|copying)(?:\.md|\.txt)?")
AC_TO_LIMIT = "ac_to_time_limit"
SETTINGS_FILE = re.compile(r"problem\.yaml|data/(?:.*/)?(?:testdata|test_group)\.yaml")
USED = re.compile(r"(?:problem_)?statement|data|submissions|output_validators?|.*problem\..*|\..*")


def read_kattis(package: Package) -> Found:
    config, ini = package.text("problem.yaml"), package.text("domjudge-problem.ini")
    for path in filter(SETTINGS_FILE.fullmatch, package.paths):
        check(package.text(path), path)
    ini = re.sub(r"(?m)^[ \t]*([\w-]+)[ \t]*=", r"\1: ", re.sub(r"(?m)(?:^|\s);.*", "", ini))
    kinds = words(config, "type") + words(config, "validation")
    is_legacy = (value(config, "problem_format_version") or "legacy").startswith("legacy")
    _refuse_what_cannot_be_judged(package, config, ini, kinds)
    limits = part(config, "limits")
    seconds = value(limits, "time_limit") or value(ini, "timelimit") or package.text(".timelimit")
    factor = value(limits, "time_multiplier") or value(limits, "time_multipliers", AC_TO_LIMIT)
    authors = value(config, "author") or value(config, "credits", "authors")
    address = value(config, "source_url") or value(config, "source", "url")
    found = Found(
        title=value(ini, "name"),
        groups=read_groups(package, "scoring" in kinds, is_legacy),
        seconds=number(seconds, "the time limit"),
        megabytes=number(value(limits, "memory"), "the memory limit", 1),
        time_factor=number(factor, "the time multiplier") or (5 if is_legacy else 2),
        credits={
            "Authors": authors or value(config, "credits"),
            "Source": f"{value(config, 'source')} {address}",
            "Licence": value(config, "license") or "unknown",
            "Rights owner": value(config, "rights_owner"),
        },
        fill_in=lambda text: re.sub(r"\{\{([\w.]+)\}\}", lambda f: _constant(config, f), text),
    )
    _take_comparison(package, config, found, "custom" in kinds or not is_legacy, ini)
    _take_statement(package, config, found)
    for folder in package.children("submissions"):
        if verdicts := FOLDER_VERDICTS.get(posixpath.basename(folder)):
            found.programs |= dict.fromkeys(package.children(folder), verdicts)
    found.notes += _left_out(package, config, found)
    return found


def _refuse_what_cannot_be_judged(
    package: Package, config: str, ini: str, kinds: list[str]
) -> None:
    for kind in kinds:
        if kind not in ("pass-fail", "scoring", "default", "custom"):
            raise Refusal(UNJUDGED_KINDS.get(kind, f"its type or validation is '{kind}'"))
    if value(ini, "special_run"):
        raise Refusal("it has a special_run script, as an interactive problem does")
    if "min" in (value(config, "grading", "objective"), value(config, "scoring", "objective")):
        raise Refusal("a lower score is better")
    for path in package.files:
        for pattern, cause in UNJUDGED_PATHS.items():
            if re.fullmatch(pattern, path):
                raise Refusal(f"{cause} ({path})")
        if re.fullmatch(r"data/.*\.yaml", path) and words(package.text(path), "args"):
            raise Refusal(f"a case gives the program arguments ({path})")


def _constant(config: str, found: re.Match[str]) -> str:
    name, _, variant = found[1].partition(".")
    constant = part(config, "constants", name)
    return value(constant, variant or "value") or value(constant) or found[0]


def _take_comparison(
    package: Package, config: str, found: Found, may_be_custom: bool, ini: str
) -> None:
    keys = ("output_validator_args", "output_validator_flags")
    shared = words(config, "validator_flags")
    inputs = {path for group in found.groups for _, path, _ in group.cases}
    by_case = {p: found.fill_in(" ".join(shared + setting(package, p[:-3], *keys))) for p in inputs}
    secret = {flags for path, flags in by_case.items() if not path.startswith(SAMPLES)}
    if len(secret) > 1:
        raise Refusal(f"its cases are checked with different flags: {listed(map(repr, secret))}")
    flags = min(secret or by_case.values(), default="")
    if set(by_case.values()) - {flags}:
        found.notes.append(f"the samples are checked with the secret cases' flags, '{flags}'")
    validators = package.children("output_validators")
    if inside := package.children("output_validator"):
        validators = inside if len(inside) == 1 else ["output_validator"]
    special = value(ini, "special_compare")
    ours = re.search(r"= compare\('(.*)', Path\(sys.argv", package.text(OUTPUT_VALIDATOR_PATH))
    if ours and (ours[1] in FORMS or WORDS_FORM.fullmatch(ours[1])):
        found.form = ours[1]  # this judge's own export
    elif validators and (may_be_custom or special):
        if len(validators) > 1:
            raise Refusal(f"it has several output validators: {listed(validators)}")
        found.checker = validators[0]
        if package.text(f"{found.checker}/run").startswith("#!"):
            raise Refusal(f"its output validator is started by a script, {found.checker}/run")
        if f"{found.checker}/build" in package.files:
            found.notes.append(f"{found.checker}/build is not run: the sources are built as usual")
        found.files |= {"checker.args": f"{flags}\n".encode()} if flags else {}
    elif special or "custom" in words(config, "validation"):
        raise Refusal("its output validator is not in the package")
    else:
        found.form = _form(flags.split())
        if validators:
            found.notes.append("output_validators is left out: problem.yaml does not ask for it")


def _form(flags: list[str]) -> str:
    """Return our words for what the default validator does with these flags."""
    clauses = ["words"] if "case_sensitive" in flags else ["words", "any case"]
    rest = iter(flags)
    for flag in rest:
        if flag in TOLERANCES:
            size = number(next(rest, "none"), flag, 0)
            clauses.append(f"within {size!r}{TOLERANCES[flag]}".replace("e-0", "e-"))
        elif flag == "space_change_sensitive":
            clauses.append("same spacing")
        elif flag != "case_sensitive":
            raise JudgeError(f"the default output validator has no flag '{flag}'")
    return ", ".join(clauses)


def _take_statement(package: Package, config: str, found: Found) -> None:
    """Take the statement in English if there is one, in each form that the package has."""
    named = [match for match in map(STATEMENT.fullmatch, package.paths) if match]
    codes = {match[1] or "en" for match in named if match[1] or match[2] == "tex"} or {"en"}
    language, *others = sorted(codes, key=lambda code: (code != "en", code))
    paths = {match[2]: match[0] for match in named if match[1] in (None, language)}
    path = paths.get("md") or paths.get("tex") or ""
    text, title = found.fill_in(package.text(path)), ""
    if path.endswith(".tex"):
        title, text = as_markdown(found.fill_in(re.sub(r"\\constant(\{.*?\})", r"{\1}", text)))
    elif not path and "txt" in paths:
        text = f"~~~~~~\n{package.text(paths['txt']).rstrip()}\n~~~~~~"

    def take_picture(shown: re.Match[str]) -> str:
        stem = posixpath.normpath(posixpath.join(posixpath.dirname(path), shown[2]))
        for source in (stem + suffix for suffix in ("", *PICTURE_TYPES, ".pdf")):
            if source in package.files and source.lower().endswith((*PICTURE_TYPES, ".pdf")):
                name = "pictures/" + re.sub(r"[^\w.]+", "-", source.partition("/")[2] or source)
                found.files[name] = package.read(source)
                return f"![{shown[1]}]({name})"
        return shown[0]

    found.text = PICTURE.sub(take_picture, SAMPLES_HERE.sub("", text))
    stated = value(config, "name", language) or value(config, "name", "en") or value(config, "name")
    found.title = stated or title or found.title or package.name
    if "pdf" in paths:
        found.files[PDF] = package.read(paths["pdf"])
    if "html" in paths:
        take_page(package, paths["html"], found)
    if others:
        found.notes.append(f"took the statement in '{language}', and left out {', '.join(others)}")


def _left_out(package: Package, config: str, found: Found) -> Iterator[str]:
    unused = {top for path in package.files if not USED.fullmatch(top := path.partition("/")[0])}
    for folder, known in (("submissions", FOLDER_VERDICTS), ("data", (SAMPLE, "secret"))):
        folders = filter(package.under, package.children(folder))
        unused |= {path for path in folders if posixpath.basename(path) not in known}
    for name in filter(LICENCE.fullmatch, unused & package.files.keys()):
        found.files[name] = package.read(name)
    if unused := unused - found.files.keys():
        yield f"left out, as this judge has no use for them: {', '.join(sorted(unused))}"
    if "submissions/submissions.yaml" in package.files:
        yield "submissions.yaml is not read: each program is held to the verdict of its folder"
    if words(config, "languages") not in ([], ["all"]):
        yield f"any language is accepted here, not only {value(config, 'languages')}"
    if any(path.endswith((".out", ".statement")) for path in package.under(SAMPLES)):
        yield "the samples are shown as their .in and .ans files, not as the package shows them"
