"""The entry point: runs a command, and turns whatever goes wrong into one line and a status."""

import io
import os
import signal
import sys
import traceback

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.commands.parser import make_parser

CANNOT_JUDGE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main() -> int:
    if not sys.pycache_prefix:
        sys.dont_write_bytecode = True  # a problem's folder may be the user's
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        words = sys.argv[1:] or ["--help"]
        arguments = make_parser(words).parse_args(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        note("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except Exception as error:
        note(_describe(error))
        return CANNOT_JUDGE
    return status


def _describe(error: Exception) -> str:
    """Anything unforeseen, as from a problem's own code, is given with its file and line."""
    if isinstance(error, JudgeError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    library = (os.path.dirname(os.__file__) + os.sep, "<")
    own = (
        f
        for f in reversed(frames)
        if "site-packages" in f.filename or not f.filename.startswith(library)
    )
    place = next(own, frames[-1])
    return f"{place.filename}, line {place.lineno}: {type(error).__name__}: {error}"
