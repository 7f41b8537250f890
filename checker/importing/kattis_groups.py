"""Reads a Kattis package's cases, and turns its tree of scored groups into our flat one."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE
from checker.importing.package import Group, Package, Refusal, number
from checker.importing.settings import part, value, words
from checker.problem.loading import FULL_MARK

SAMPLES, SECRET = "data/sample", "data/secret"
LEGACY_KEYS = ("grader_flags", "accept_score", "grading")
MODES = ("sum", "avg", "min", "max")


def read_groups(package: Package, is_scored: bool, is_legacy: bool) -> list[Group]:
    folders = {posixpath.dirname(path) for path in package.under("data")}
    samples, secret = _group(package, SAMPLES, 0), _group(package, SECRET, FULL_MARK)
    if not secret.cases:
        raise JudgeError(f"the package has no cases in {SECRET}: are they still to be made?")
    if not is_scored:
        groups = [samples, secret]
    elif is_legacy or any(value(_own(package, f), key) for f in folders for key in LEGACY_KEYS):
        flags = setting(package, "data", "grader_flags")
        if samples.cases and "ignore_sample" not in flags:
            if _mode(flags) != "sum":
                raise Refusal(f"its score is the {_mode(flags)} of the samples' and the others'")
            samples = replace(samples, points=sum(g.points for g in _legacy(package, SAMPLES)))
        _refuse_own_scoring(package, "data")
        groups = [samples, *_legacy(package, SECRET)]
    else:
        groups = [samples, *_current(package)]
    return [group for group in groups if group.cases]


def setting(package: Package, path: str, *keys: str) -> list[str]:
    """Return the words of a setting for a case or a folder, which may inherit it."""
    while path:
        own = package.text(f"{path}.yaml") or _own(package, path)
        for key in keys:
            if part(own, key).strip():
                return words(own, key, "flags") or words(own, key)
        path = posixpath.dirname(path)
    return []


def _own(package: Package, folder: str) -> str:
    return package.text(f"{folder}/test_group.yaml", f"{folder}/testdata.yaml")


def _group(package: Package, path: str, points: float) -> Group:
    """Return one group, with all the cases under a folder or with the one case of that name."""
    inputs = package.under(path) or [f"{path}.in"]
    stems = [name[:-3] for name in inputs if name.endswith(".in") and name in package.files]
    cases = [(s[len(path) + 1 :] or posixpath.basename(s), f"{s}.in", f"{s}.ans") for s in stems]
    name = SAMPLE if path.startswith(SAMPLES) else path.removeprefix(f"{SECRET}/")
    return Group(name.removeprefix("data/"), points, cases)


def _members(package: Package, folder: str) -> list[str]:
    """Return the cases and the groups that are directly in a folder."""
    paths = (child.removesuffix(".in") for child in package.children(folder))
    return [path for path in dict.fromkeys(paths) if _group(package, path, 0).cases]


def _mode(flags: list[str]) -> str:
    return next((flag for flag in reversed(flags) if flag in MODES), "sum")


def _refuse_own_scoring(package: Package, path: str) -> None:
    if setting(package, path, "grading") == ["custom"]:
        raise Refusal(f"{path} is scored by a custom grader")
    if number(" ".join(setting(package, path, "reject_score")), "reject_score", -FULL_MARK):
        raise Refusal(f"{path} gives points for a failed case")


def _legacy(package: Package, path: str) -> list[Group]:
    """Return the parts of a group that earn points by themselves, as the default grader has it."""
    _refuse_own_scoring(package, path)
    if not package.under(path):
        points = number(" ".join(setting(package, path, "accept_score")), "accept_score", 0)
        return [_group(package, path, 1 if points is None else points)]
    members, flags = _members(package, path), setting(package, path, "grader_flags")
    groups = [group for member in members for group in _legacy(package, member)]
    mode, points_of = _mode(flags), [group.points for group in groups]
    if not any(points_of):
        return [_group(package, path, 0)]
    if mode == "min" and len(groups) == len(members):
        return [_group(package, path, min(points_of))]
    if mode in ("min", "max") and len(members) > 1:
        raise Refusal(f"{path} is scored by the {mode} of its parts")
    share = 1 / len(members) if mode == "avg" else 1
    if setting(package, path, "on_reject") == ["continue"] or len(members) == 1:
        return [replace(group, points=group.points * share) for group in groups]
    if {"always_accept", "accept_if_any_accepted"} & set(flags):
        raise Refusal(f"{path} gives the points earned before its first failure")
    return [_group(package, path, sum(points_of) * share)]  # a failure leaves it no score


def _current(package: Package) -> Iterator[Group]:
    """Yield the groups of the secret cases. One that requires another gets its cases too."""

    def stated(path: str, key: str, draft_key: str) -> str:
        return value(_own(package, path), key) or value(_own(package, path), "scoring", draft_key)

    def points(path: str) -> float | None:
        if (text := stated(path, "max_score", "score")) == "unbounded":
            raise Refusal(f"{path} has no highest score")
        return number(text, f"the score of {path}", 0)

    total, how = points(SECRET) or FULL_MARK, stated(SECRET, "score_aggregation", "aggregation")
    paths = [path for path in _members(package, SECRET) if _own(package, path)]
    if paths and how == "min":
        raise Refusal(f"{SECRET} is scored by the min of its parts")
    paths = paths if paths and how != "pass-fail" else [SECRET]
    worth = {path: total if path == SECRET else points(path) for path in paths}
    unstated = max(total - sum(filter(None, worth.values())), 0) / (
        list(worth.values()).count(None) or 1
    )
    needs = {path: _group(package, path, 0).cases for path in (SAMPLES, *paths)}
    for path, own in worth.items():
        whole = _group(package, path, unstated if own is None else own)
        required = " ".join(stated(p, "require_pass", "require_pass") for p in (SECRET, path))
        names = [f"data/{name}" for name in dict.fromkeys(required.replace(",", " ").split())]
        if unknown := set(names) - needs.keys():
            raise JudgeError(f"{path} requires {min(unknown)}, which is no group")
        extra = [case for name in names for case in needs[name]]
        needs[path] = list(dict.fromkeys(extra + whole.cases))
        default = "sum" if path == SECRET else "pass-fail"
        if whole.points and (stated(path, "score_aggregation", "aggregation") or default) == "sum":
            share = whole.points / len(whole.cases)
            yield from (Group(f"{whole.name}-{c[0]}", share, [*extra, c]) for c in whole.cases)
        else:
            yield replace(whole, cases=needs[path])
