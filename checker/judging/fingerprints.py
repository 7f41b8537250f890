"""Stays until grading has moved."""

from collections.abc import Iterable

from checker.base.records import Result


def fingerprint(results: Iterable[Result]) -> str:
    return " ".join(result.behaviour for result in results)
