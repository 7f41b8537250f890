"""Java wants a file named after its public class, and the name of the class to start."""

import re

NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
TYPE_KEYWORDS = {"class", "interface", "enum", "record"}
LONGEST_NAME = 60  # in characters, so that the file's name is one that any disk takes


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
