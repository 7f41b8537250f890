"""Which files a sandboxed program may read: its toolchain, and nothing of the user's."""

import functools
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.places import BUNDLE, cache_folder

# The parts of an installation prefix, such as /usr or a JDK, that tools run from.
PREFIX_PARTS = {"bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "jre"}
TARGET_PART = "-linux-"  # as in x86_64-linux-gnu
SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")
SYSTEM_EXTRAS = ("/usr/share", "/etc/ld.so.cache", "/dev/random", "/dev/urandom")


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
    tools, home = [tool, real_tool or tool], os.path.expanduser("~")
    private = _real([*sandbox.private, BUNDLE, cache_folder(), tempfile.gettempdir(), home])
    private -= _real(sandbox.opened)
    # A wrapper in ~/bin does not make the home folder a toolchain.
    prefixes = {str(each.resolve().parent.parent) for each in tools} - _real([home])
    roots = [*SYSTEM_EXTRAS, *(path for name, path in _inside("/etc") if name.startswith("java"))]
    for prefix in prefixes.union(SYSTEM_PREFIXES):
        roots += [p for name, p in _inside(prefix) if name in PREFIX_PARTS or TARGET_PART in name]
    opened = sorted(filter(os.path.exists, _real([*roots, *tools, *sandbox.opened])))
    return ("-S", *(word for root in opened for word in _allow(root, private)))


def _real(paths: Iterable[Path | str]) -> set[str]:
    """Paths are strings in this file, since Path would add a tenth to the time of a short run."""
    return {os.path.realpath(path) for path in paths}


def _inside(folder: str) -> list[tuple[str, str]]:
    """Return the name and path of each thing in a folder, if it can be listed."""
    names = os.listdir(folder) if os.access(folder, os.R_OK) else []
    return [(name, os.path.join(folder, name)) for name in sorted(names)]


def _allow(path: str, private: set[str]) -> Iterator[str]:
    """Yield the options that open this path, all but what is private in it.

    Landlock's rules only allow. So to leave a folder out, each thing beside it is allowed.
    """
    if path in private:
        return
    if not any(inner.startswith(os.path.join(path, "")) for inner in private):
        yield from ("-r", path)
        return
    yield from ("-l", path)
    for _, child in _inside(path):
        if not os.path.islink(child):
            yield from _allow(child, private)
