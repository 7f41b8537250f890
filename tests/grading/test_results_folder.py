"""No edited file is lost, and after any crash the next `grade` just works."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom import RIGHT, contents
from support import ROOT

from checker.base.errors import JudgeError
from checker.grading.results.folder import open_results

OLD = ["grades.csv", "students/a.html", "students/b.html", "sources/b/b.c"]
NEW = ["grades.csv", "students/a.html", "students/c.html"]


def publish(out, names, text, graded="class", force=False):
    with open_results(out, force) as folder, folder.drafting((graded,)):
        for name in names:
            folder.write(name, text)


def results(out):
    found = {str(path.relative_to(out)): data for path, data in contents(out).items()}
    return {name: data for name, data in found.items() if name in OLD + NEW}


def zipped_texts(out):
    texts = set()
    for path in out.glob("earlier-*.zip"):
        with zipfile.ZipFile(path) as archive:
            texts.update(map(archive.read, archive.namelist()))
    return texts


def test_grading_again_replaces_only_what_the_judge_wrote(teacher):
    teacher.write({"a.c": RIGHT, "b.c": RIGHT}, "class")
    teacher.grade(out="class/results")
    teacher.write({"class/results/students/notes.txt": "mine"})
    os.remove("class/b.c")
    teacher.grade(out="class/results")
    assert sorted(os.listdir("class/results/students")) == ["a.html", "notes.txt"]
    assert os.listdir("class/results/sources") == ["a"]
    teacher.write({"class/results/grades.csv": "my comments"})
    assert "was edited" in teacher.refusal(out="class/results")
    assert teacher.read("class/results/grades.csv") == "my comments"
    assert list(teacher.grade("--force", out="class/results")) == ["a"]
    assert zipped_texts(teacher.folder / "class/results") == {b"my comments"}


@pytest.mark.parametrize("out", [".", "students", "students/Bo"])
def test_results_never_go_among_the_submissions(teacher, out):
    teacher.write({"students/Bo/a.c": RIGHT})
    assert "among the submissions" in teacher.refusal(handins="students", out=out)


def test_submissions_in_a_folder_called_sources_are_left_alone(teacher):
    teacher.write({"sources/Bo.c": RIGHT})
    teacher.grade(handins="sources", out=".")
    assert os.listdir("sources") == ["Bo.c"]


def test_another_classs_results_are_kept_with_their_edits(teacher):
    teacher.write({"class/a.c": "", "other/b.c": ""})
    teacher.grade()
    page = Path("out/students/a.html").read_bytes()
    teacher.write({"out/grades.csv": "my marks"})
    teacher.grade("--force", handins="other")
    assert "earlier-1.zip" in teacher.warned
    assert zipped_texts(teacher.folder / "out") >= {page, b"my marks"}


def test_a_folder_of_the_teachers_called_unfinished_is_left_alone(teacher):
    teacher.write({"class/a.c": "", "out/unfinished/mine.txt": "mine"})
    assert "in the way" in teacher.refusal("--force")
    assert teacher.read("out/unfinished/mine.txt") == "mine"


def test_a_file_edited_during_grading_is_not_replaced(tmp_path):
    publish(tmp_path, OLD, b"old")
    with (
        pytest.raises(JudgeError, match="was edited"),
        open_results(tmp_path, False) as folder,
        folder.drafting(("class",)),
    ):
        folder.write("grades.csv", b"new")
        (tmp_path / "grades.csv").write_bytes(b"mine")
    assert (tmp_path / "grades.csv").read_bytes() == b"mine"


def test_the_judges_own_feedback_is_not_kept_after_ctrl_c(tmp_path):
    with (
        pytest.raises(KeyboardInterrupt),
        open_results(tmp_path, False) as folder,
        folder.drafting(()),
    ):
        folder.write("feedback.zip", b"new")
        raise KeyboardInterrupt
    publish(tmp_path, NEW, b"new")
    assert not list(tmp_path.glob("earlier*"))


# Publishes in a child for each step that touches the disk, and kills the child at that step.
KILLER = f"""
import itertools, os, shutil, signal, sys
from pathlib import Path
from checker.grading.results.folder import open_results

for step in itertools.count():
    out = Path(shutil.copytree("start", f"killed-{{step}}"))
    if not (child := os.fork()):
        steps = itertools.count()
        def kill_in_time(event, arguments):
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if writes or event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir"):
                if next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(kill_in_time)
        with open_results(out, True) as folder, folder.drafting((sys.argv[1],)):
            for name in {NEW}:
                folder.write(name, b"new")
        os._exit(0)
    if (status := os.waitpid(child, 0)[1]) != {signal.SIGKILL:d}:
        sys.exit(status != 0)
"""


@pytest.mark.parametrize("edited", [False, True])
def test_a_kill_at_any_step_mixes_nothing_and_loses_nothing(tmp_path, edited):
    publish(tmp_path / "start", OLD, b"old")
    if edited:
        (tmp_path / "start/students/a.html").write_bytes(b"mine")
    graded = "other" if edited else "class"
    command = [sys.executable, "-B", "-c", KILLER, graded]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True, timeout=60)
    before, after = results(tmp_path / "start"), dict.fromkeys(NEW, b"new")
    folders = list(tmp_path.glob("killed-*"))
    assert len(folders) > 20
    for out in folders:
        found = results(out)
        assert found.items() <= before.items() or found.items() <= after.items(), out
        assert "grades.csv" not in found or found in (before, after), out
        publish(out, NEW, b"newest", graded, force=edited)
        assert results(out) == dict.fromkeys(NEW, b"newest")
        assert not (out / "unfinished").exists()
        assert zipped_texts(out) >= {b"old", b"mine"} if edited else not zipped_texts(out)


def test_a_disk_that_fills_at_any_step_is_graded_into_once_there_is_room(tmp_path, monkeypatch):
    publish(tmp_path / "start", OLD, b"old")

    def while_there_is_room(real):
        def limited(path, *arguments, **options):
            only_reads = arguments[:1] == ("rb",) or options.get("mode") == "rb"
            if not only_reads and next(used) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(path, *arguments, **options)

        return limited

    for room in itertools.count():
        out, used = shutil.copytree(tmp_path / "start", tmp_path / str(room)), itertools.count()
        with monkeypatch.context() as patch:
            for name in ("open", "mkdir"):
                patch.setattr(Path, name, while_there_is_room(getattr(Path, name)))
            try:
                publish(out, NEW, b"new", "other")
                break
            except OSError:
                pass
        publish(out, NEW, b"newest", "other")
        assert results(out) == dict.fromkeys(NEW, b"newest")
        assert b"old" in zipped_texts(out)
    assert room > 10
