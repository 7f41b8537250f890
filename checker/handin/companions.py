"""Finds the files that a program needs beside the one where it starts.

It reads what the code asks for, and never a Makefile, which would be a student's script to run.
Every pattern here takes time in proportion to the text, whatever the text is.
"""

import ast
import posixpath
import re
import symtable
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import PurePosixPath

from checker.base.java import NOT_CODE, java_names

# What a site or a browser adds to a name that it has seen before: board-1.h, board (1).h.
COPY_NUMBER = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,200})[">]', re.MULTILINE)
JAVASCRIPT_IMPORT = re.compile(r"""\b(?:require|import|from)[ (]{0,3}["'](\.[^"'\n]{1,200})["']""")
RUST_MODULE = re.compile(r"\bmod[ \t]+(\w+)[ \t]*;")
JAVA_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
PROTOTYPE = re.compile(
    r"^(?!static)\w[\w \t*&]{0,80}?\b(\w{1,80}) ?\([^;{}\n]{0,300}\);", re.MULTILINE
)
C_FAMILY = ("C", "C++")

warnings.filterwarnings("ignore", module="<hand-in>")


@dataclass(frozen=True)
class Code:
    """One file of a hand-in."""

    path: str
    language: str  # the language's name, or "" for a header
    text: str
    fault: str = ""  # why it cannot be built, in which case its text is left out
    is_utf8: bool = True

    @cached_property
    def bare(self) -> str:
        """The text without the comments and strings of a language like C."""
        return NOT_CODE.sub(" ", self.text)

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.bare))

    @cached_property
    def defines(self) -> set[str]:
        """The names that other files may use without naming this file."""
        if self.language == "Java":
            return set(JAVA_TYPE.findall(self.bare))
        return set(_c_definitions(self.bare)) if self.language in C_FAMILY else set()

    @cached_property
    def declares(self) -> set[str]:
        """The names that it expects from another of the user's files, if one defines them."""
        return self.words if self.language == "Java" else set(PROTOTYPE.findall(self.bare))

    @property
    def is_script(self) -> bool:
        return self.language in ("Python", "JavaScript")

    @cached_property
    def can_start(self) -> bool:
        """Whether it has a `main`. Any file of a scripting language can be run."""
        return self.is_script or bool(re.search(r"\bmain\s*\(", self.bare))

    @cached_property
    def asks_for(self) -> list[str]:
        """The paths of the files that it may mean by its includes or imports."""
        return list(dict.fromkeys(REFERENCES.get(self.language, _includes)(self.text)))


def plain_name(path: str) -> str:
    """Return a file's name without its folder, its case, a copy's number or an added `.txt`."""
    return COPY_NUMBER.sub("", posixpath.basename(path).lower().removesuffix(".txt"))


class Project:
    """The files of one hand-in. Each is read when it is first needed."""

    def __init__(self, paths: Iterable[str], load: Callable[[str], Code]) -> None:
        self.load = load
        self.by_name: dict[str, list[str]] = {}
        for path in paths:
            self.by_name.setdefault(plain_name(path), []).append(path)

    def needed_by(self, start: Code, helpers: Iterable[Code]) -> dict[str, str]:
        """Return the most that the program which begins at `start` may need."""
        return deque(self.ways_to_build(start, helpers), maxlen=1).pop()

    def ways_to_build(self, start: Code, helpers: Iterable[Code]) -> Iterator[dict[str, str]]:
        """Yield ever larger sets of paths, each by where the build needs it.

        The first has what the code asks for: what it includes, imports or declares. Each later one
        adds `helpers` that define a word which it uses. Only a compiler knows when that is enough.
        A header that is included in two spellings has two places.
        """
        spare = sorted(
            (code for code in helpers if code != start and _can_link(start, code)),
            key=lambda code: _distance(start.path, code.path),
        )
        places: dict[str, str] = {}
        taken: dict[str, Code] = {}
        waiting = deque([(start, start.path)])
        while waiting:
            code, place = waiting.popleft()
            if code.path not in taken or not code.language:
                places.setdefault(place, code.path)
            if code.path not in taken:
                taken[code.path] = code
                waiting += self._asked_for(code)
            if not waiting:
                spare = [helper for helper in spare if helper.path not in taken]
                if not (more := _next(taken.values(), spare, guessing=False)):
                    yield dict(places)
                    more = _next(taken.values(), spare, guessing=True)
                waiting += [(helper, _own_place(helper)) for helper in more]

    def _asked_for(self, code: Code) -> Iterator[tuple[Code, str]]:
        """Yield the files that the code names. One whose name was changed on its way here gets
        the name that the code uses.
        """
        for wanted in code.asks_for:
            meant = posixpath.normpath(posixpath.join(posixpath.dirname(code.path), wanted))
            namesakes = [p for p in self.by_name.get(plain_name(wanted), ()) if p != code.path]
            tail = "/" + re.sub(r"^(\.\.?/)+", "", wanted)
            if exact := [path for path in namesakes if f"/{path}".endswith(tail)]:
                path = min(exact, key=lambda path: (path != meant, _distance(meant, path)))
                yield self.load(path), path
            elif namesakes and not meant.startswith(("/", "../")) and _may_rename(code, wanted):
                yield self.load(min(namesakes, key=lambda path: _distance(meant, path))), meant


def _next(taken: Collection[Code], spare: list[Code], guessing: bool) -> list[Code]:
    """Return the helpers to add next. `spare` has the nearest first.

    If two in one folder define the same thing, both are added and the compiler says so. To choose
    one would be a guess.
    """
    if not spare:
        return []
    used = {word for code in taken for word in (code.words if guessing else code.declares)}
    lacking = used.difference(*(code.defines for code in taken))
    stems = {_stem(code.path) for code in taken if not code.language}  # of the headers
    stems -= {_stem(code.path) for code in taken if code.language}
    wanted = [
        helper
        for helper in spare
        if _stem(helper.path) in stems
        or (helper.language == "Java" and PurePosixPath(helper.path).stem in lacking)
    ]
    if not wanted:
        wanted = [helper for helper in spare if lacking & helper.defines]
        folder = posixpath.dirname(wanted[0].path) if wanted else ""
        wanted = [helper for helper in wanted if posixpath.dirname(helper.path) == folder]
    return list({plain_name(helper.path): helper for helper in reversed(wanted)}.values())


def _may_rename(code: Code, wanted: str) -> bool:
    """Return whether this may name a renamed file. A path like `sys/time.h` is a library's."""
    return "/" not in wanted.removeprefix("./") or f'"{wanted}"' in code.text


def _can_link(start: Code, helper: Code) -> bool:
    if start.language in C_FAMILY:
        return helper.language in C_FAMILY and not helper.can_start
    return start.language == helper.language == "Java"


def _own_place(code: Code) -> str:
    """Return where to build a helper. Java wants a file named after its public class."""
    path = PurePosixPath(code.path.removesuffix(".txt"))
    if code.language == "Java" and (name := java_names(code.text)[0])[:-5] in code.defines:
        return str(path.with_name(name))
    return str(path.with_suffix(path.suffix.lower()))  # gcc would take .C for C++


def _stem(path: str) -> str:
    return posixpath.splitext(plain_name(path))[0]


def _distance(origin: str, path: str) -> tuple[int, int, str]:
    """Sort the files that share the most folders with `origin` first, and then short names."""
    shared = posixpath.commonpath([posixpath.dirname(origin), posixpath.dirname(path)])
    return -len(shared), len(path), path


def _c_definitions(bare: str) -> Iterator[str]:
    """Yield the names of the functions and variables that a C or C++ file shares with others."""
    depth = 0
    head: list[str] = []  # the tokens of the declaration so far
    for token in re.findall(r"\w+|[{}();=,\[]", re.sub(r"#.*", "", bare)):
        if depth:
            depth += {"{": 1, "}": -1}.get(token, 0)
        elif token not in "{};":
            head.append(token)
        else:
            is_wrapper = token == "{" and head[:1] in (["namespace"], ["extern"])
            if token == "{" and not is_wrapper:
                depth = 1
            end = next((i for i, word in enumerate(head) if word in "(=,["), len(head))
            is_function = head[end : end + 1] == ["("]
            has_body = token == "{"
            is_shared = {"static", "extern", "typedef", "using", "namespace"}.isdisjoint(head)
            if end and is_shared and (is_function == has_body or "=" in head[end : end + 1]):
                yield head[end - 1]
                if not is_function:  # as in int a, b;
                    yield from (name for mark, name in pairwise(head) if mark == ",")
            head = []


def _includes(text: str) -> Iterator[str]:
    return (path.replace("\\", "/") for path in INCLUDE.findall(text))


def _python_imports(text: str) -> Iterator[str]:
    """Ask Python's parser. A file that it refuses fails whatever else is there."""
    try:
        symtable.symtable(text, "<hand-in>", "exec")  # refuses a depth that could crash ast.parse
        nodes = list(ast.walk(ast.parse(text, "<hand-in>")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None) or ""
            names = [f"{package}.{alias.name}".strip(".*") for alias in node.names]
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__":
            names = [str(item.value) for item in ast.walk(node) if isinstance(item, ast.Constant)]
        else:
            continue
        for name in names:
            for module in accumulate(name.split(".")[:10], posixpath.join):
                yield from (f"{module}.py", f"{module}/__init__.py")


def _javascript_imports(text: str) -> Iterator[str]:
    for path in JAVASCRIPT_IMPORT.findall(text):
        yield from (path, f"{path}.js", posixpath.join(path, "index.js"))


def _rust_modules(text: str) -> Iterator[str]:
    for name in RUST_MODULE.findall(text):
        yield from (f"{name}.rs", f"{name}/mod.rs")


# By the language's name. The others, and headers, name files with #include.
REFERENCES: dict[str, Callable[[str], Iterable[str]]] = {
    "Python": _python_imports,
    "JavaScript": _javascript_imports,
    "Rust": _rust_modules,
}
