"""Reads a Kattis package, legacy or current, with what DOMjudge adds to it."""

import functools
import posixpath
import re
from collections.abc import Iterator

from checker.base.errors import JudgeError
from checker.base.text import listed
from checker.compare import FORMS, WITHIN, WORDS_FORM
from checker.export.own_statement import PDF
from checker.export.styles import PICTURE_TYPES
from checker.export.validators import OUTPUT_VALIDATOR_PATH
from checker.importing.kattis_groups import (
    SAMPLES,
    VALIDATORS_TESTS,
    Data,
    read_data,
    read_groups,
    refuse_forgiving_grader,
)
from checker.importing.package import TIME_LIMIT_FILE, Found, Package, Refusal, number, take_page
from checker.importing.settings import DOMJUDGE_KEYS, PROBLEM_KEYS, Settings, domjudge_settings
from checker.importing.tex import as_markdown
from checker.importing.yaml import read_yaml

UNJUDGED_KINDS = {
    "interactive": "it is interactive",
    "multi-pass": "it is multi-pass",
    "submit-answer": "it is submit-answer: students hand in outputs, not a program",
    "score": "its output validator gives each case a score",
}
UNJUDGED_PATHS = {
    r"(?!problem\.yaml)(?i:problem\.ya?ml)": "its settings must be named problem.yaml",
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
MULTIPLIER = ("limits.time_multiplier", "limits.time_multipliers.ac_to_time_limit")
FLAGS = ("output_validator_args", "output_validator_flags")
USUAL_SOURCE_KIB = 128  # what the format gives as typical
USED = re.compile(r"(?:problem_)?statement|data|submissions|output_validators?|.*problem\..*|\..*")


def read_kattis(package: Package) -> Found:
    config = Settings("problem.yaml", read_yaml(package.text("problem.yaml"), "problem.yaml"))
    ini, version = domjudge_settings(package), config.names("problem_format_version") or "legacy"
    _refuse_what_cannot_be_judged(package, config, ini, version)
    is_legacy, fill_in = version.startswith("legacy"), functools.partial(_with_constants, config)
    data, is_scored = read_data(package, version, fill_in), "scoring" in config.words("type")
    seconds = config.number("limits.time_limit") or ini.number("timelimit")
    found = Found(
        title=ini.names("name"),
        groups=read_groups(data, is_scored),
        seconds=seconds or number(package.text(TIME_LIMIT_FILE), TIME_LIMIT_FILE),
        megabytes=config.number("limits.memory", least=1),
        output_megabytes=config.number("limits.output", least=1),
        time_factor=config.number(*MULTIPLIER) or (5 if is_legacy else 2),
        time_step=config.number("limits.time_resolution") or 1,
        credits={
            "Authors": config.names("author", "credits.authors", "credits"),
            "Source": f"{config.names('source')} {config.names('source_url', 'source.url')}",
            "Licence": config.names("license") or "unknown",
            "Rights owner": config.names("rights_owner"),
        },
        fill_in=fill_in,
        notes=data.notes,
    )
    is_asked_for = "custom" in config.words("validation") or bool(ini.get("special_compare"))
    _take_comparison(package, _flags(data, config, found), found, is_asked_for, is_legacy)
    if not is_scored:
        refuse_forgiving_grader(data)
    _take_statement(package, config, found)
    for folder in package.children("submissions"):
        if verdicts := FOLDER_VERDICTS.get(posixpath.basename(folder)):
            found.programs |= dict.fromkeys(package.children(folder), verdicts)
    found.notes += _left_out(package, config, found)
    return found


def _refuse_what_cannot_be_judged(
    package: Package, config: Settings, ini: Settings, version: str
) -> None:
    if not re.fullmatch(r"legacy(?:-icpc)?|(?:2023-07|2025-09)(?:-draft)?", version):
        raise Refusal(f"its problem_format_version is '{version}'")
    for kind in config.words("type") + config.words("validation"):
        if kind not in ("pass-fail", "scoring", "default", "custom"):
            raise Refusal(UNJUDGED_KINDS.get(kind, f"its type or validation is '{kind}'"))
    config.allow_only(PROBLEM_KEYS)
    ini.allow_only(DOMJUDGE_KEYS)
    if ini.get("special_run"):
        raise Refusal("it has a special_run script, as an interactive problem does")
    if config.get("grading.objective", "scoring.objective") not in (None, "max"):
        raise Refusal("a lower score is better")
    if (config.number("limits.code") or USUAL_SOURCE_KIB) < USUAL_SOURCE_KIB:
        raise Refusal("limits.code asks for a short source")
    for path in package.files:
        for pattern, cause in UNJUDGED_PATHS.items():
            if re.fullmatch(pattern, path):
                raise Refusal(f"{cause} ({path})")


def _with_constants(config: Settings, text: str) -> str:
    def constant(used: re.Match[str]) -> str:
        key = f"constants.{used[1]}"
        return config.names(f"{key}.value", key, key.removesuffix(".value")) or used[0]

    return re.sub(r"\{\{([\w.]+)\}\}", constant, text)


def _flags(data: Data, config: Settings, found: Found) -> str:
    """Return the output validator's flags, which all the secret cases must share."""
    by_case = {}
    for path in (given[:-3] for group in found.groups for _, given, _ in group.cases):
        own = data.stating(path, *FLAGS).words("output_validator_flags.flags", *FLAGS)
        by_case[path] = " ".join(config.words("validator_flags") + own)
    secret = {flags for path, flags in by_case.items() if not path.startswith(SAMPLES)}
    if len(secret) > 1:
        raise Refusal(f"its cases are checked with different flags: {listed(map(repr, secret))}")
    flags = min(secret or by_case.values(), default="")
    if set(by_case.values()) - {flags}:
        found.notes.append(f"the samples are checked with the secret cases' flags, '{flags}'")
    return flags


def _take_comparison(
    package: Package, flags: str, found: Found, is_asked_for: bool, is_legacy: bool
) -> None:
    validators = package.children("output_validators")
    if inside := package.children("output_validator"):
        validators = inside if len(inside) == 1 else ["output_validator"]
    ours = re.search(r"= compare\('(.*)', Path\(sys.argv", package.text(OUTPUT_VALIDATOR_PATH))
    if ours and (ours[1] in FORMS or WORDS_FORM.fullmatch(ours[1])):
        found.form = ours[1]  # this judge's own export
    elif validators and (is_asked_for or not is_legacy):
        if len(validators) > 1:
            raise Refusal(f"it has several output validators: {listed(validators)}")
        found.checker = validators[0]
        if package.text(f"{found.checker}/run").startswith("#!"):
            raise Refusal(f"its output validator is started by a script, {found.checker}/run")
        if f"{found.checker}/build" in package.files:
            found.notes.append(f"{found.checker}/build is not run: the sources are built as usual")
        found.files |= {"checker.args": f"{flags}\n".encode()} if flags else {}
    elif is_asked_for:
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
            clauses.append("exact spacing")
        elif flag != "case_sensitive":
            raise JudgeError(f"the default output validator has no flag '{flag}'")
    form = ", ".join(dict.fromkeys(clauses))
    kinds = [kind for _, kind in WITHIN.findall(form)]
    if len(kinds) > 1 and sorted(kinds) != ["absolute", "relative"]:
        raise Refusal(f"its flags give a tolerance twice: {' '.join(flags)}")
    return form


def _take_statement(package: Package, config: Settings, found: Found) -> None:
    """Take the statement in English if there is one, in each form that the package has."""
    named = [match for match in map(STATEMENT.fullmatch, package.paths) if match]
    codes = {match[1] or "en" for match in named if match[1] or match[2] == "tex"} or {"en"}
    language, *others = sorted(codes, key=lambda code: (code != "en", code))
    paths = {match[2]: match[0] for match in named if match[1] in (None, language)}
    path = paths.get("md") or paths.get("tex") or ""
    text, title = found.fill_in(package.text(path)), ""
    if path.endswith(".tex"):
        title, text = as_markdown(
            found.fill_in(re.sub(r"\\constant(\{.*?\})", r"{\1}", text)), path
        )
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
    stated = config.names(f"name.{language}", "name.en", "name")
    found.title = stated or title or found.title or package.name
    if "pdf" in paths:
        found.files[PDF] = package.read(paths["pdf"])
    if "html" in paths:
        take_page(package, paths["html"], found)
    if others:
        found.notes.append(f"took the statement in '{language}', and left out {', '.join(others)}")


def _left_out(package: Package, config: Settings, found: Found) -> Iterator[str]:
    unused = {top for path in package.files if not USED.fullmatch(top := path.partition("/")[0])}
    unused |= {path for path in package.children("data") if path.startswith(VALIDATORS_TESTS)}
    folders = filter(package.under, package.children("submissions"))
    unused |= {path for path in folders if posixpath.basename(path) not in FOLDER_VERDICTS}
    for name in filter(LICENCE.fullmatch, unused & package.files.keys()):
        found.files[name] = package.read(name)
    if unused := unused - found.files.keys():
        yield f"left out, as this judge has no use for them: {', '.join(sorted(unused))}"
    if "submissions/submissions.yaml" in package.files:
        yield "submissions.yaml is not read: each program is held to the verdict of its folder"
    if config.words("languages") not in ([], ["all"]):
        yield f"any language is accepted here, not only {config.names('languages')}"
