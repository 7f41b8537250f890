import gc
import os
import shutil
import subprocess
import sys
import tempfile
from multiprocessing import forkserver
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT, Desk, lacking

from checker.base.places import cache_folder
from checker.execute.run import why_no_sandbox
from checker.execute.runner_program import PLAIN_POSIX, runner_program
from checker.hints import find

COMMONS = "MINEJUDGE_TEST_COMMONS"  # the variable by which pytest's workers find that folder
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}

# Runs a command on a kernel that seems to have no Landlock.
WITHOUT_LANDLOCK = r"""
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, code});
    return execv(argv[1], argv + 1);
}
"""

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Make the folder `commons`, once for all workers, so that each program is built once."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="minejudge tests ")
        config.add_cleanup(folder.cleanup)
        os.chmod(folder.name, 0o755)
        os.environ[COMMONS] = folder.name
    os.environ["XDG_CACHE_HOME"] = f"{os.environ[COMMONS]}/cache"


def pytest_collection_finish():
    forkserver.ensure_running()  # now, while no test has changed the folder or the environment
    sys.pycache_prefix = f"{os.environ[COMMONS]}/cache/bytecode"  # a checker's process uses it
    gc.freeze()  # the collected tests are never garbage


@pytest.fixture(scope="session")
def commons():
    """A folder that any user can enter, which also holds the build cache."""
    return Path(os.environ[COMMONS])


def _desk(commons, command, cache, identity):
    folder = Path(tempfile.mkdtemp(dir=commons))
    for owned in (folder, folder / ".tmp", cache):
        owned.mkdir(exist_ok=True)
        if identity:
            os.chown(owned, identity["user"], identity["group"])
    env = {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "HOME": str(folder),
        "TMPDIR": str(folder / ".tmp"),
        "XDG_CACHE_HOME": str(cache),
        "PYTHONPYCACHEPREFIX": str(cache / "bytecode"),  # the judge starts in half the time
        "LANG": "C.UTF-8",
    }
    return Desk(folder, command, env, identity)


@pytest.fixture
def desk(commons):
    made = _desk(commons, [sys.executable, ROOT / "minejudge"], commons / "cache", {})
    made.usual = made.command.copy(), made.env.copy()
    return made


@pytest.fixture(scope="session")
def command_for_nobody(commons):
    """The checkout and the Python that runs the tests may both be closed to other users."""
    if os.getuid() != 0:
        pytest.skip("the tests already run as an ordinary user")
    copy = copy_bundle(commons / f"public copy {os.getpid()}")
    command = ["/usr/bin/python3", copy / "minejudge"]
    if not os.path.exists(command[0]) or subprocess.call([*command, "--version"], **NOBODY):
        lacking("other users have no Python 3.10")
    return command


@pytest.fixture(params=["as_me", pytest.param("as_nobody", marks=pytest.mark.portability)])
def any_desk(request):
    """Runs a test as the current user and, if that is root, again as an ordinary one."""
    return request.getfixturevalue("desk" if request.param == "as_me" else "nobodys_desk")


@pytest.fixture
def nobodys_desk(commons, command_for_nobody):
    made = _desk(commons, command_for_nobody, commons / "cache of nobody", NOBODY)
    made.env["PATH"] = os.defpath
    return made


@pytest.fixture
def plain_desk(desk):
    """A desk whose judge has nothing of Linux but POSIX, as on a Mac."""
    desk.env[PLAIN_POSIX] = "1"
    return desk


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """A cache for calls in this process, which the test may damage. It starts with the runner."""
    runner = runner_program().parent
    cache = tmp_path / "own cache" / "minejudge"
    shutil.copytree(runner, cache / runner.name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache.parent))
    cache_folder.cache_clear()
    yield cache
    cache_folder.cache_clear()


@pytest.fixture
def no_second_build(monkeypatch):
    """Saves the sanitizer's compile and run, in a test of other hints in this process."""
    monkeypatch.setattr(find, "sanitizer_hints", lambda *arguments: [])


@pytest.fixture
def sandbox():
    if missing := why_no_sandbox():
        lacking(missing)


@pytest.fixture
def without_landlock(desk, sandbox):
    """The words that start a command on a system that has no sandbox."""
    wrapper = desk.folder / "wrapper"
    subprocess.run(["cc", "-o", wrapper, desk.write("wrapper.c", WITHOUT_LANDLOCK)], check=True)
    return [wrapper]


@pytest.fixture
def bundle_copy(desk):
    """A copy that the test may change, which the desk's command then runs."""
    copy = copy_bundle(desk.folder / "a copy")
    desk.command = [sys.executable, copy / "minejudge"]
    # Its files have the times of the originals, so their bytecode serves it too.
    shared, own = (Path(desk.env["PYTHONPYCACHEPREFIX"], *path.parts[1:]) for path in (ROOT, copy))
    for folder in (shared / "checker", own):
        folder.mkdir(parents=True, exist_ok=True)
    (own / "checker").symlink_to(shared / "checker")
    return copy


def copy_bundle(target):
    for folder in ("checker", "problems", "solutions", "testdata"):
        shutil.copytree(
            ROOT / folder, target / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for script in ("minejudge", "run_tests.sh"):
        shutil.copy(ROOT / script, target)
    subprocess.run(["chmod", "-R", "u+w,go+rX", target], check=True)
    return target
