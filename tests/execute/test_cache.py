"""A damaged or missing entry is built again, and a new one costs the same in any cache."""

import os
import shutil
from pathlib import Path

import pytest
from support import built, c_program, run_once

from checker.base.errors import JudgeError
from checker.execute.cache import cached
from checker.execute.run import why_no_sandbox
from checker.execute.runner_program import runner_program

pytestmark = pytest.mark.usefixtures("own_cache")

DAMAGE = {
    "cut_short": lambda folder: os.truncate(folder / "inner/file", 2),
    "same_size": lambda folder: overwrite(folder / "inner/file"),
    "closed": lambda folder: (folder / "inner/file").chmod(0),
    "one_file_gone": lambda folder: (folder / "inner/file").unlink(),
    "gutted": lambda folder: [file.unlink() for file in folder.rglob("*") if file.is_file()],
    "all_emptied": lambda folder: [os.truncate(f, 0) for f in folder.rglob("*") if f.is_file()],
    "cache_gone": lambda folder: shutil.rmtree(folder.parent),
}


def overwrite(file):
    later = file.stat().st_mtime + 1
    file.write_text("wrong")
    os.utime(file, (later, later))


def fill(folder):
    (folder / "inner").mkdir()
    (folder / "inner/file").write_text("whole")


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_entry_is_built_again(name):
    DAMAGE[name](cached("entry", fill))
    folder = cached("entry", fill)
    assert (folder / "inner/file").read_text() == "whole"
    assert os.stat(folder / "inner/file").st_mode & 0o400
    assert cached("entry", pytest.fail) == folder
    assert not list(folder.parent.glob("draft-*"))


def test_a_truncated_program_and_runner_are_built_again():
    missing = why_no_sandbox()
    os.truncate(built(c_program()).words[0], 100)
    os.truncate(runner_program(), 100)
    assert why_no_sandbox() == missing
    assert run_once(built(c_program())).stdout == b".\n"


def test_a_cache_deleted_during_a_build_is_named():
    with pytest.raises(JudgeError, match=r"the cache, .* was deleted"):
        cached("entry", lambda draft: shutil.rmtree(draft.parent))


def test_a_new_entry_does_not_look_at_the_others(own_cache, monkeypatch):
    first = cached("first", fill)
    seen = []
    real_stat = Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **k: seen.append(path) or real_stat(path, **k))
    cached("second", fill)
    assert seen
    assert first not in seen


def test_only_entries_that_have_lain_unused_are_removed(own_cache):
    for name in ("old", "recent"):
        (own_cache / name).mkdir()
    os.utime(own_cache / "old", (0, 0))
    cached("entry", fill)
    assert [(own_cache / name).exists() for name in ("old", "recent")] == [False, True]
