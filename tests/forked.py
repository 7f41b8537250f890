"""Runs the command in a fork of a Python that has imported the judge, which is most of a short run.

The fork is a process of its own, which has run nothing yet. It goes through the `minejudge` script.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [f"checker.commands.{name}" for name in ("parser", "test", "run", "stress", "grade", "verify")]
)


def run_forked(words, folder, env, timeout):
    """Return the exit status, stdout and stderr of the script `words[0]`."""
    with tempfile.TemporaryDirectory() as temporary:
        streams = [Path(temporary, name) for name in ("stdout", "stderr")]
        process = FORKS.Process(target=_be_the_command, args=(words, folder, env, streams))
        process.start()
        process.join(timeout)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(words, timeout)
        return process.exitcode, *(path.read_text(encoding="utf-8") for path in streams)


def _be_the_command(words, folder, env, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    sys.pycache_prefix, sys.dont_write_bytecode = env["PYTHONPYCACHEPREFIX"], False
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.argv = words
    runpy.run_path(words[0], run_name="__main__")
