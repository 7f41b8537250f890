"""Reads a Kattis package's cases, and turns its tree of scored groups into our flat one."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from checker.base.records import SAMPLE
from checker.importing.package import Group, Package, Refusal, number
from checker.importing.settings import value, words
from checker.problem.loading import FULL_MARK

SAMPLES, SECRET = "data/sample", "data/secret"
LEGACY_KEYS = ("grader_flags", "accept_score", "grading")
MODES = ("sum", "avg", "min", "max")


def read_groups(package: Package, is_scored: bool, is_legacy: bool) -> list[Group]:
    folders = {posixpath.dirname(path) for path in package.under("data")}
    if not is_scored:
        groups = [_group(package, SAMPLES, 0), _group(package, SECRET, FULL_MARK)]
    elif is_legacy or any(value(_own(package, f), key) for f in folders for key in LEGACY_KEYS):
        groups = _legacy(package, "data")
    else:
        groups = [_group(package, SAMPLES, 0), *_current(package)]
    return [group for group in groups if group.cases]


def setting(package: Package, path: str, *keys: str) -> list[str]:
    """Return the words of a setting for a case or a folder, which may inherit it."""
    while path:
        own = package.text(f"{path}.yaml") or _own(package, path)
        if found := next(filter(None, (words(own, key) for key in keys)), None):
            return found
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


def _legacy(package: Package, path: str) -> list[Group]:
    """Return the parts of a group that earn points by themselves, as the default grader has it."""
    if setting(package, path, "grading") == ["custom"]:
        raise Refusal(f"{path} is scored by a custom grader")
    if number(" ".join(setting(package, path, "reject_score")), "reject_score", -1e9):
        raise Refusal(f"{path} gives points for a failed case")
    if not package.under(path):
        points = number(" ".join(setting(package, path, "accept_score")), "accept_score", 0)
        return [_group(package, path, 1 if points is None else points)]
    flags = setting(package, path, "grader_flags")
    mode = next((flag for flag in reversed(flags) if flag in MODES), "sum")
    members = _members(package, path)
    if path == "data":
        members = [SECRET] if "ignore_sample" in flags else [SAMPLES, SECRET]
        members = [member for member in members if _members(package, member)]
    parts = [_legacy(package, member) for member in members]
    totals = [sum(group.points for group in groups) for groups in parts] or [0]
    share = 1 / len(totals) if mode == "avg" else 1
    is_all_cases = not any(map(package.under, members))
    is_forgiving = setting(package, path, "on_reject") == ["continue"]
    if (
        len(parts) > 1
        and path != SAMPLES
        and (mode == "max" or (mode == "min" and max(map(len, parts)) > 1))
    ):
        raise Refusal(f"{path} is scored by the {mode} of its parts")
    is_one = path == SAMPLES or not any(totals) or (is_all_cases and not is_forgiving)
    if path != "data" and (is_one or (mode == "min" and len(parts) > 1)):
        return [
            _group(package, path, min(totals) if mode in ("min", "max") else share * sum(totals))
        ]
    if mode == "min" and len(parts) > 1:
        raise Refusal("its score is the least of the samples' and the secret cases'")
    groups = [replace(group, points=group.points * share) for part in parts for group in part]
    return (
        groups if path != "data" or SAMPLES in members else [_group(package, SAMPLES, 0), *groups]
    )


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
    left = total - sum(filter(None, worth.values()))
    needs = {SAMPLES: _group(package, SAMPLES, 0).cases}
    for path, own in worth.items():
        whole = _group(
            package, path, max(left, 0) / list(worth.values()).count(None) if own is None else own
        )
        required = ", ".join(stated(p, "require_pass", "require_pass") for p in (SECRET, path))
        extra = [c for name in required.split(", ") for c in needs.get(f"data/{name}", [])]
        needs[path] = extra + whole.cases
        default = "sum" if path == SECRET else "pass-fail"
        if (
            stated(path, "score_aggregation", "aggregation") or default
        ) != "sum" or not whole.points:
            yield replace(whole, cases=needs[path])
            continue
        for case in whole.cases:
            yield Group(f"{whole.name}-{case[0]}", whole.points / len(whole.cases), [*extra, case])
