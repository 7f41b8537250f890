"""Why a hand-in gives no program. A file that cannot be read is a JudgeError instead."""

from collections.abc import Iterable

from checker.base.text import listed


class NoProgram(Exception):
    """There is no one program to judge. The message says why."""


class SeveralPrograms(NoProgram):
    """Only a person can say which of these files is meant."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = sorted(paths)
        super().__init__(f"several candidate files: {listed(self.paths)}")
