"""Finds the real compiler behind a script, such as the shims that version managers make."""

import functools
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from checker.base.text import keep_bytes


class Question(NamedTuple):
    """How to ask a tool where it is installed. It reads no one's source to answer."""

    words: tuple[str, ...]
    answer: str  # a pattern whose one matching group is a path
    below: str = ""  # where the tool lies below that path, if the path is a folder

    def tool_in(self, printed: str, name: str) -> Path | None:
        if not (found := re.search(self.answer, printed, re.MULTILINE)):
            return None
        path = Path(found[found.lastindex or 0])
        return path / self.below / name if path.is_dir() else path


GCC_OR_CLANG = Question(("-v",), r"^COLLECT_GCC=(/.*)|^InstalledDir: (/.*)")
QUESTIONS = {
    **dict.fromkeys(("gcc", "g++", "cc", "c++", "clang", "clang++"), GCC_OR_CLANG),
    "javac": Question(
        ("-J-XshowSettings:properties", "-version"), r"java\.home = (/.*?)(?:/jre)?$", "bin"
    ),
}


@functools.cache
def tool_behind(script: Path) -> Path | None:
    """Return the tool that this script starts for the user, or None if that is not known.

    The script is the user's own, so it is asked outside the sandbox, with their environment.
    """
    question = QUESTIONS.get(script.name)
    if not question or not _is_script(script):
        return None
    asked = subprocess.run(
        [script, *question.words], stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    tool = question.tool_in(keep_bytes(asked.stdout + asked.stderr), script.name)
    return tool if tool and tool.is_file() else None


def _is_script(tool: Path) -> bool:
    try:
        with tool.open("rb") as file:
            return file.read(2) == b"#!"
    except OSError:
        return False
