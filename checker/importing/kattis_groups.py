"""Reads a Kattis package's cases, and turns its tree of scored groups into our flat one.

A group here earns its points if all its cases pass. So one that counts only after another has
passed gets that one's cases too.
"""

import functools
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE
from checker.base.text import listed
from checker.importing.package import Group, Package, Refusal
from checker.importing.settings import CASE_KEYS, CURRENT_GROUP_KEYS, LEGACY_GROUP_KEYS, Settings
from checker.importing.yaml import read_yaml
from checker.problem.loading import FULL_MARK

DATA, SAMPLES, SECRET = "data", "data/sample", "data/secret"
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
VALIDATORS_TESTS = ("data/invalid_input", "data/invalid_output", "data/valid_output")
# Named nearly as settings or an input are. A sample may have a second input, only to be shown.
MAY_DECIDE = re.compile(r"(?i)\.yml$|\.in(?!\.statement$|\.download$)\b")
MODES = ("sum", "avg", "min", "max")
FORGIVING = {"always_accept", "accept_if_any_accepted"}
GRADER_FLAGS = {*MODES, *FORGIVING, "ignore_sample", "first_error", "worst_error", "no_errors"}
SCORE = ("max_score", "scoring.score")  # each as the format spells it now, and as its drafts did
AGGREGATION = ("score_aggregation", "scoring.aggregation")
REQUIRED = ("require_pass", "scoring.require_pass", "scoring.require-pass")


@dataclass
class Data:
    """The folder data/. The path of a case has no suffix."""

    package: Package
    version: str
    is_legacy: bool  # in its way of scoring, which some later packages keep
    settings: dict[str, Settings]  # by the path of the folder or the case
    notes: list[str] = field(default_factory=list)

    def own(self, path: str) -> Settings:
        return self.settings.get(path, Settings())

    def stating(self, path: str, *keys: str) -> Settings:
        """Return the settings from which a case or a folder inherits a key."""
        while path and self.own(path).get(*keys) is None:
            path = posixpath.dirname(path)
        return self.own(path)

    def words(self, path: str, key: str) -> list[str]:
        return self.stating(path, key).words(key)

    def group(self, path: str, points: float = 0) -> Group:
        """Return one group, with all the cases under a folder or with the one case of that name."""
        inputs = self.package.under(path) or [f"{path}.in"]
        stems = [
            name[:-3] for name in inputs if name.endswith(".in") and name in self.package.files
        ]
        cases = [
            (s[len(path) + 1 :] or posixpath.basename(s), f"{s}.in", f"{s}.ans") for s in stems
        ]
        return Group(path.removeprefix(f"{SECRET}/").removeprefix("data/"), points, cases)

    def members(self, folder: str) -> list[str]:
        """Return the cases and the groups that are directly in a folder."""
        paths = (child.removesuffix(".in") for child in self.package.children(folder))
        return [path for path in dict.fromkeys(paths) if self.group(path).cases]


def read_data(package: Package, version: str, fill_in: Callable[[str], str]) -> Data:
    """Read the settings of the groups and the cases, and refuse any that is not understood."""
    settings: dict[str, Settings] = {}
    for file in package.under(DATA):
        if file.endswith(".yaml") and not file.startswith(VALIDATORS_TESTS):
            folder, name = posixpath.split(file)
            path = folder if name in GROUP_FILES else file.removesuffix(".yaml")
            if path in settings:
                raise Refusal(f"both {settings[path].path} and {file} have settings for {path}")
            if not (package.under(path) or f"{path}.in" in package.files):
                raise Refusal(f"{file} has the settings of no case, nor is it {GROUP_FILES[0]}")
            settings[path] = Settings(file, read_yaml(fill_in(package.text(file)), file))
    is_legacy = version.startswith("legacy") or any(
        own.get("grader_flags", "accept_score", "grading") for own in settings.values()
    )
    for path, own in settings.items():
        is_scored = own.path.endswith(GROUP_FILES) and (is_legacy or path.startswith(SECRET))
        scoring_keys = LEGACY_GROUP_KEYS if is_legacy else CURRENT_GROUP_KEYS
        own.allow_only(f"{CASE_KEYS} {scoring_keys}" if is_scored else CASE_KEYS)
        _refuse_what_cannot_be_judged(own)
    return Data(package, version, is_legacy, settings)


def _refuse_what_cannot_be_judged(own: Settings) -> None:
    if own.get("args"):
        raise Refusal(f"a case gives the program arguments ({own.path})")
    if own.get("grading") not in (None, "default"):
        raise Refusal(f"{own.path} asks for a custom grader")
    if own.number("reject_score", least=-FULL_MARK):
        raise Refusal(f"{own.path} gives points for a failed case")
    for key, known in (("grader_flags", GRADER_FLAGS), ("on_reject", {"break", "continue"})):
        if unknown := set(own.words(key)) - known:
            raise Refusal(f"{own.path} has '{min(unknown)}' in {key}, which is not understood")


def read_groups(data: Data, is_scored: bool) -> list[Group]:
    """Return groups that hold every input."""
    samples, secret = data.group(SAMPLES), data.group(SECRET, FULL_MARK)
    if not secret.cases:
        raise JudgeError(f"the package has no cases in {SECRET}: are they still to be made?")
    if not is_scored:
        groups = [samples, secret.after(samples)]
    elif data.is_legacy:
        groups = _legacy_root(data)
    else:
        groups = [samples, *_current(data, SECRET, data.own(SECRET).number(*SCORE) or FULL_MARK)]
    _account_for_other_files(data, groups)
    return [group for group in groups if group.cases]


def _account_for_other_files(data: Data, groups: list[Group]) -> None:
    used = {path for group in groups for _, *paths in group.cases for path in paths}
    used |= {own.path for own in data.settings.values()}
    rest = [
        p for p in data.package.under(DATA) if not (p in used or p.startswith(VALIDATORS_TESTS))
    ]
    if lost := [path for path in rest if MAY_DECIDE.search(posixpath.basename(path))]:
        raise Refusal(f"these are no cases or settings of {SAMPLES} or {SECRET}: {listed(lost)}")
    if rest:
        data.notes.append(f"left out, as they are no case's input or answer: {listed(rest)}")


def refuse_forgiving_grader(data: Data) -> None:
    """Without scores there is only a verdict, and ours is that of the first failure."""
    for own in data.settings.values():
        if flags := {*FORGIVING, "ignore_sample"}.intersection(own.words("grader_flags")):
            raise Refusal(f"a program may fail a case and be accepted ({min(flags)})")


def _legacy_root(data: Data) -> list[Group]:
    samples, secret = data.group(SAMPLES), _legacy(data, SECRET)
    flags = data.words(DATA, "grader_flags")
    if not samples.cases:
        return secret
    if data.words(DATA, "on_reject") != ["continue"]:  # a failed sample ends the judging
        if FORGIVING.intersection(data.words(SAMPLES, "grader_flags")):
            raise Refusal("only some failures of the samples end the judging")
        secret = [group.after(samples) for group in secret]
    if "ignore_sample" in flags:
        return [samples, *secret]
    if _mode(flags) != "sum":
        raise Refusal(f"its score is the {_mode(flags)} of the samples' and the others'")
    parts = _legacy(data, SAMPLES)
    if len(parts) == 1:
        return [replace(parts[0], name=SAMPLE), *secret]
    return [samples, *parts, *secret]


def _mode(flags: list[str]) -> str:
    return next((flag for flag in reversed(flags) if flag in MODES), "sum")


def _legacy(data: Data, path: str) -> list[Group]:
    """Return the parts of a group that earn points by themselves, as the default grader has it."""
    if not data.package.under(path):
        points = data.stating(path, "accept_score").number("accept_score", least=0)
        return [data.group(path, 1 if points is None else points)]
    members, flags = data.members(path), data.words(path, "grader_flags")
    groups = [group for member in members for group in _legacy(data, member)]
    mode, points_of = _mode(flags), [group.points for group in groups]
    if not any(points_of):
        return [data.group(path)]
    if mode == "min" and len(groups) == len(members):
        return [data.group(path, min(points_of))]
    if len(members) == 1:
        return groups
    if mode in ("min", "max"):
        raise Refusal(f"{path} is scored by the {mode} of its parts")
    share = 1 / len(members) if mode == "avg" else 1
    if data.words(path, "on_reject") == ["continue"]:
        if FORGIVING.isdisjoint(flags):
            data.notes.append(
                f"each part of {path} earns its own points. On Kattis one failure may lose them "
                "all, as grader_flags lacks accept_if_any_accepted"
            )
        return [replace(group, points=group.points * share) for group in groups]
    if any(FORGIVING.intersection(data.words(p, "grader_flags")) for p in (path, *members)):
        raise Refusal(f"{path} gives the points earned before its first failure")
    return [data.group(path, sum(points_of) * share)]  # a failure leaves it no score


def _required(data: Data, path: str) -> list[Group]:
    """Return all the groups that this one, or a group around it, requires."""
    paths = [path]
    for one in paths:  # which grows
        for level in (PurePosixPath(one), *PurePosixPath(one).parents):
            for name in data.own(str(level)).words(*REQUIRED):
                if not data.group(f"data/{name}").cases:
                    raise JudgeError(f"{level} requires {name}, which is no group")
                paths += [] if f"data/{name}" in paths else [f"data/{name}"]
    return list(map(data.group, paths[1:]))


def _current(data: Data, path: str, points: float) -> Iterator[Group]:
    """Yield the parts of a group that earn points by themselves, as the current format has it."""
    own, whole = data.own(path), data.group(path, points)
    how = own.get(*AGGREGATION) or ("sum" if path == SECRET else "pass-fail")
    if how not in ("sum", "min", "pass-fail"):
        raise Refusal(f"{path} is scored by '{how}', which is not understood")
    members = data.members(path)
    if how != "sum" or not members:
        inside = (inner for p, inner in data.settings.items() if p.startswith(f"{path}/"))
        if scored := [inner.path for inner in inside if inner.get(*SCORE, *AGGREGATION, *REQUIRED)]:
            raise Refusal(
                f"{path} is scored as a whole, but has parts with scores: {listed(scored)}"
            )
        yield functools.reduce(Group.after, _required(data, path), whole)
        return
    has_groups = any(data.own(member).path.endswith(GROUP_FILES) for member in members)
    if not (has_groups or data.version.startswith("2023")):  # then folders are no groups
        members = [given.removesuffix(".in") for _, given, _ in whole.cases]
    stated = {member: data.own(member).number(*SCORE, least=0) for member in members}
    unstated = list(stated.values()).count(None)
    share = max(points - sum(filter(None, stated.values())), 0) / (unstated or 1)
    for member, worth in stated.items():
        yield from _current(data, member, share if worth is None else worth)
