"""Precompiles bits/stdc++.h, which takes g++ longer than the rest of a C++ program does.

The header is an entry of the cache, which a compiler may only read and a program not even that.
"""

import contextlib
import re
import threading
from collections.abc import Callable
from pathlib import Path

from checker.base.errors import CompileError, JudgeError
from checker.base.places import cache_folder
from checker.execute.cache import cached, discard, edition_of, entry_for
from checker.execute.layout import Layout

HEADER = "bits/stdc++.h"
SEARCHED = "include"  # the one folder of the entry that a compiler sees; it has only this header
PRECOMPILED = f"{SEARCHED}/{HEADER}.gch"
# The files of the header's build, and the words that compile them in place of a program's.
LAYOUT = Layout(
    files={
        f"{SEARCHED}/{HEADER}": f"#include_next <{HEADER}>\n",  # for a second #include of it
        "header.h": f"#include <{HEADER}>\n",
    },
    sources=["-c", "-MD", "-MF", "included.txt", "-x", "c++-header", "header.h", "-x", "none"],
)
FREE_COMPILES = 2  # it costs about as much as three would save, so it is made for the third
MOST_HEADERS = 4  # each takes about 130 MB
LONGEST_OPENING = 5000  # characters of comments before the #include

COMMENT = re.compile(r"//.*|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/")
FIRST_LINE = re.compile(rf"\s*#[ \t]*include[ \t]*<{re.escape(HEADER)}>")

_making = threading.Lock()


def can_serve(layout: Layout) -> bool:
    """Tell whether a program uses it, with no macro or pragma before it that could change it."""
    using = [text for name in layout.sources if HEADER in (text := layout.files.get(name, ""))]
    starts = (COMMENT.sub(" ", text[:LONGEST_OPENING]) for text in using)
    return bool(using) and all(map(FIRST_LINE.match, starts))


def precompiled_header(ingredients: object, compile_into: Callable[[Path], None]) -> Path | None:
    """Return the folder to search for it, if it is there or is now worth making.

    `compile_into` builds LAYOUT with the program's own options. A failure is cached too.
    """

    def fill(draft: Path) -> None:
        with contextlib.suppress(CompileError):
            compile_into(draft)
            (draft / "program").rename(draft / PRECOMPILED)

    folder = entry_for(ingredients)
    with contextlib.suppress(OSError, JudgeError):  # such as a full disk: do without
        if edition_of(folder) and _is_stale(folder):
            discard(folder)
        if edition_of(folder):
            cached(ingredients, fill)  # which marks it as used
        elif _is_worth_making(folder) and _making.acquire(blocking=False):
            try:
                _make_room()
                cached(ingredients, fill)
            finally:
                _making.release()
        return folder / SEARCHED if (folder / PRECOMPILED).exists() and edition_of(folder) else None
    return None


def _is_worth_making(folder: Path) -> bool:
    """Count this compile among those that had to do without, and start again at each attempt."""
    tally = cached(("compiles without", folder.name), lambda draft: None) / "tally"
    with tally.open("ab") as file:
        file.write(b".")
        is_due = file.tell() > FREE_COMPILES
    if is_due:
        tally.unlink()
    return is_due


def _is_stale(folder: Path) -> bool:
    """Tell whether a header that went into it has changed, which g++ does not check."""
    if not (folder / PRECOMPILED).exists():
        return False
    made = (folder / PRECOMPILED).stat().st_mtime_ns
    names = re.findall(
        r"(?<!\S)/(?:\\ |\S)+", (folder / "included.txt").read_text(errors="replace")
    )
    paths = (Path(name.replace("\\ ", " ")) for name in names)
    return any(not path.exists() or path.stat().st_ctime_ns > made for path in paths)


def _make_room() -> None:
    """Delete the headers that were used longest ago."""
    folders = [path.parents[2] for path in cache_folder().glob(f"*/{PRECOMPILED}")]
    for folder in sorted(folders, key=lambda folder: -folder.stat().st_mtime)[MOST_HEADERS - 1 :]:
        discard(folder)
