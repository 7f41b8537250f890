"""Which files a sandboxed program may read: its toolchain, and nothing of the user's."""

import functools
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.places import BUNDLE, cache_folder

# The parts of an installation prefix, such as /usr or a JDK, that tools run from.
PREFIX_PARTS = ("bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "jre", "*-linux-*")
SYSTEM_PREFIXES = (Path("/"), Path("/usr"), Path("/usr/local"))
SYSTEM_EXTRAS = ("usr/share", "etc/ld.so.cache", "etc/java*", "dev/random", "dev/urandom")


@dataclass(frozen=True)
class Sandbox:
    """Asks for the sandbox. `private` paths stay unreadable even inside a toolchain."""

    private: tuple[Path, ...] = ()
    opened: tuple[Path, ...] = ()  # what the user named for a compiler to read


@functools.cache
def runner_options(sandbox: Sandbox, tool: Path, real_tool: Path | None = None) -> tuple[str, ...]:
    """Return the runner's options that turn the sandbox on and let this tool run.

    If the tool is a script, `real_tool` is the one that it starts.
    """
    tools = [tool, real_tool or tool]
    home = Path(os.path.expanduser("~"))
    always = (BUNDLE, cache_folder(), Path(tempfile.gettempdir()), home)
    private = {path.resolve() for path in (*sandbox.private, *always)} - {*sandbox.opened}
    # A wrapper in ~/bin does not make the home folder a toolchain.
    prefixes = {each.resolve().parent.parent for each in tools} - {home.resolve()}
    prefixes.update(SYSTEM_PREFIXES)
    roots = [path for prefix in prefixes for part in PREFIX_PARTS for path in prefix.glob(part)]
    roots += [*tools, *(path for pattern in SYSTEM_EXTRAS for path in Path("/").glob(pattern))]
    resolved = sorted({root.resolve() for root in (*roots, *sandbox.opened)})
    return ("-S", *(word for root in resolved for word in _allow(root, private)))


def _allow(path: Path, private: set[Path]) -> Iterator[str]:
    """Yield the options that open this path, all but what is private in it.

    Landlock's rules only allow. So to leave a folder out, each thing beside it is allowed.
    """
    if path in private:
        return
    if not any(path in inner.parents for inner in private):
        yield from ("-r", str(path))
        return
    yield from ("-l", str(path))
    for child in sorted(path.iterdir()):
        if not child.is_symlink():
            yield from _allow(child, private)
