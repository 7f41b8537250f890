"""Makes a hint that points at a line of the user's source."""

from checker.base.records import Hint
from checker.execute.source import Source


def source_line(source: Source, path: str | None, line: int | None) -> tuple[str | None, str]:
    """Return the user's name for the file at this path, and that line of it."""
    for name, text in source.texts.items():
        if source.path_of(name) == path:
            lines = text.split("\n")
            return name, lines[line - 1] if line and line <= len(lines) else ""
    return None, ""


def hint_at(kind: str, text: str, source: Source, path: str | None, line: int | None) -> Hint:
    name, code = source_line(source, path, line)
    return Hint(kind, text, name, line if name else None, code.strip())
