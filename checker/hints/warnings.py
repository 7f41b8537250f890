"""Makes hints of the compiler's warnings. likely_bugs.py chooses them."""

from checker.base.records import Hint
from checker.execute.build import Program
from checker.execute.source import Source
from checker.hints.likely_bugs import likely_bugs
from checker.hints.place import hint_at


def warning_hints(source: Source, program: Program, failing: bool) -> list[Hint]:
    sources = {source.path_of(name): text.split("\n") for name, text in source.texts.items()}
    return [
        hint_at("warning", text, source, path, line)
        for path, line, text in likely_bugs(program.warnings(), sources, failing)
    ]
