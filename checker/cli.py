"""The entry point: runs a command, and turns whatever goes wrong into one line and a status.

The rest of the judge is imported only once signals are handled, so that an early Ctrl-C is quiet.
"""

import contextlib
import gc
import io
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import NoReturn

CANNOT_JUDGE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")  # Windows lacks the last
RUN_NO_PROGRAM = ("show", "explain", "export")
SECONDS_TO_SAY_WHY = 0.1


def main() -> int:
    _open_closed_streams()
    _on_stopping_signals(lambda *_: _exit_at_once("interrupted", INTERRUPTED))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            return _run_command(sys.argv[1:] or ["--help"])
        finally:  # all is cleaned up by now
            _on_stopping_signals(lambda *_: _exit_at_once("interrupted", INTERRUPTED))
            _flush_stdout()
    except KeyboardInterrupt:
        _exit_at_once("interrupted", INTERRUPTED)  # Python would wait for busy threads
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        _say(_describe(error))
        return CANNOT_JUDGE


def _run_command(words: list[str]) -> int:
    gc.disable()  # modules are never garbage, and searching them takes a tenth of a short run
    _keep_bytecode_in_the_cache()
    from checker.base.places import refuse_windows
    from checker.commands.parser import COMMANDS, make_parser

    _live_with_inherited_limits()
    asks_for_help = "-h" in words or "--help" in words
    if words[0] in COMMANDS and words[0] not in RUN_NO_PROGRAM and not asks_for_help:
        refuse_windows()
    arguments = make_parser(words).parse_args(words)
    gc.freeze()
    gc.enable()
    _on_stopping_signals(signal.default_int_handler)  # from here on there is work to clean up
    status: int = arguments.run(arguments)
    return status


def _keep_bytecode_in_the_cache() -> None:
    """Keep compiled modules in the judge's cache, where no sandboxed program can reach them.

    Compiling them anew would double the time of a short run. Writing them beside their sources
    would litter the checkout, or a problem's folder.
    """
    if sys.pycache_prefix:
        return
    sys.dont_write_bytecode = True
    from checker.base.places import bytecode_folder

    if folder := bytecode_folder():
        sys.pycache_prefix, sys.dont_write_bytecode = str(folder), False


def _open_closed_streams() -> None:
    """Put the null device in place of a closed stream, whose number a file would otherwise get."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open)


def _flush_stdout() -> None:
    """Flush stdout. If that fails, drop what is left, or Python would complain as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _on_stopping_signals(handler: Callable[..., object]) -> None:
    """Handle each signal that asks the judge to stop, unless it is ignored, as under nohup."""
    for name in STOPPING_SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _live_with_inherited_limits() -> None:
    """Lift the soft limits. A hard one on CPU time kills in silence, so leave just before it."""
    from checker.execute.inherited import CPU_TIME, UNLIMITED, lift_soft_limits

    lift_soft_limits()
    if CPU_TIME.hard != UNLIMITED:
        message = f"the judge itself has reached {CPU_TIME}"
        signal.signal(signal.SIGPROF, lambda *_: _exit_at_once(message, CANNOT_JUDGE))
        left = CPU_TIME.hard - time.process_time() - SECONDS_TO_SAY_WHY
        signal.setitimer(signal.ITIMER_PROF, max(left, 0.001))


def _exit_at_once(message: str, status: int) -> NoReturn:
    """Exit, even from a signal's handler. Runners notice, and clean up by themselves."""
    with contextlib.suppress(OSError):
        os.write(2, f"minejudge: {message}\n".encode())
    os._exit(status)


def _say(message: str) -> None:
    from checker.base.console import note

    with contextlib.suppress(OSError):  # stderr may be a closed pipe too
        note(message)


def _describe(error: Exception) -> str:
    """Return the line for an error. One that is unforeseen is given with its file and line."""
    from checker.base.errors import JudgeError
    from checker.execute.inherited import with_unusual_limits

    if isinstance(error, JudgeError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    if isinstance(error, OSError) and error.strerror:
        line = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        about_a_path = (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError)
        is_plain = error.filename and isinstance(error, about_a_path)
        return line if is_plain else with_unusual_limits(line)
    if isinstance(error, MemoryError):
        return with_unusual_limits("the judge ran out of memory")
    return with_unusual_limits(f"{_place_of(error)}: {type(error).__name__}: {error}")


def _place_of(error: Exception) -> str:
    """Return the innermost file and line that is not Python's own, as in a problem's code."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    library = (os.path.dirname(os.__file__) + os.sep, "<")
    for frame in reversed(frames):
        if "site-packages" in frame.filename or not frame.filename.startswith(library):
            break
    return f"{frame.filename}, line {frame.lineno}"
