"""Reads enough of a Java source to name its file, find its main class, and wrap bare methods."""

import re

NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
TYPE_KEYWORDS = {"class", "interface", "enum", "record"}
LONGEST_NAME = 60  # in characters, so that the file's name is one that any disk takes
USUAL_IMPORTS = "".join(
    f"import java.{package}.*; " for package in ("util", "util.function", "util.stream", "math")
)
PACKAGE_AND_IMPORTS = re.compile(r"(\s*package\s[^;]*;)?(?:\s*import\s[^;]*;)*")


def java_names(source: str, stem: str = "") -> tuple[str, str]:
    """Return the file's name, and the binary name of the outermost class that has `main`.

    Of several, it is the public one, or else the one that the user's file is named after.
    """
    words = re.findall(r"[\w$.]+|[{}(;]", NOT_CODE.sub(" ", source))
    package, file_class = "", "Main"
    mains: list[list[str]] = []
    blocks: list[str] = []  # the class that each open brace belongs to, or ""
    header: list[str] = []  # the words since the last brace or semicolon
    for word in words:
        if word == "{":
            pairs = zip(header, header[1:], strict=False)
            name = next((name for keyword, name in pairs if keyword in TYPE_KEYWORDS), "")
            if name and not blocks and "public" in header and len(name) <= LONGEST_NAME:
                file_class = name
            blocks.append(name)
        elif word == "}" and blocks:
            blocks.pop()
        elif word == ";" and len(header) == 2 and header[0] == "package":
            package = header[1] + "."
        elif word == "(" and header[-2:] == ["void", "main"] and 0 < len(blocks) < 10:
            mains.append(blocks.copy())
        if word in "{};":
            header = []
        else:
            header.append(word)
    main = min(
        mains,
        key=lambda path: (len(path), path[0] != file_class, path[0] != stem),
        default=[file_class],
    )
    return f"{file_class}.java", (package + "$".join(main))[:1000]


def as_java_class(source: str) -> str:
    """Return the source with the usual imports and, if it has bare methods, a class around it.

    Sites that ask for one method supply both. No line is added, so line numbers stay true.
    """
    code = NOT_CODE.sub(lambda found: " " * len(found[0]), source)
    head = PACKAGE_AND_IMPORTS.match(code)
    assert head  # the pattern also matches nothing
    package, imports = source[: max(head.end(1), 0)], source[max(head.end(1), 0) : head.end()]
    body = source[head.end() :]
    if _has_bare_method(code):
        body = f" class Submission {{ {body}\n}}"
    return package + USUAL_IMPORTS + imports + body


def _has_bare_method(code: str) -> bool:
    """Return whether a block outside every class opens straight after a list of parameters."""
    depth = 0
    for found in re.finditer(r"\)\s*(?:throws[\w\s.,]+)?\{|[{}]", code):
        if depth == 0 and found[0][0] == ")":
            return True
        depth += -1 if found[0] == "}" else 1
    return False
