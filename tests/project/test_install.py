"""A wheel, and an install from git, each work far from the checkout."""

import subprocess
import sys

import pytest
from support import ROOT, c_program, lacking, need, solution

from checker import __version__

DEBIAN_PYTHON = "/usr/bin/python3"
OFFLINE = ["--quiet", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def repository(desk, bundle_copy):
    """The work tree as a repository, cloned as git does on Windows."""
    for name in ("pyproject.toml", "README.md", ".gitattributes", ".gitignore"):
        (bundle_copy / name).write_bytes((ROOT / name).read_bytes())
    git = [
        need("git"),
        "-C",
        bundle_copy,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
    ]
    run(*git, "init", "-q")
    run(*git, "add", ".")
    run(*git, "commit", "-qm", "All")
    run("git", "clone", "-q", "-c", "core.autocrlf=true", bundle_copy, desk.folder / "clone")
    return desk.folder / "clone"


def test_a_clone_with_autocrlf_has_the_same_bytes(repository, bundle_copy):
    assert subprocess.call(["diff", "-r", "-x", ".git", repository, bundle_copy]) == 0


def assert_works(desk, environment, *gone):
    run("rm", "-rf", *gone)
    run("chmod", "-R", "a-w", environment)
    before = set(environment.rglob("*"))
    del desk.env["PYTHONPYCACHEPREFIX"]
    desk.command = [environment / "bin/minejudge"]
    assert desk.run("--version").stdout == f"minejudge {__version__}\n"
    program = desk.write("right.c", solution("hawkins.c").read_bytes())
    assert len(desk.report("hawkins", program, "--html", "page.html")["cases"]) > 50
    assert desk.run("solutions", "click").returncode == 0
    assert desk.run("export", "deduce", "--format", "kattis", "--out", "deduce.zip").returncode == 0
    answer = next(environment.rglob("1.ans"))
    assert desk.judge(c_program(f'if (fopen("{answer}", "r")) abort()'))["verdict"] == "AC"
    assert set(environment.rglob("*")) == before
    run("chmod", "-R", "u+w", environment)


@pytest.mark.usefixtures("sandbox")
def test_a_wheel(desk, repository, bundle_copy):
    environment = desk.folder / "environment"
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", desk.folder, repository)
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    (wheel,) = desk.folder.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", environment, "install", *OFFLINE, wheel)
    assert_works(desk, environment, repository, bundle_copy)


@pytest.mark.portability
@pytest.mark.usefixtures("sandbox")
def test_from_git_with_debians_hatchling(desk, repository, bundle_copy):
    if subprocess.call([need(DEBIAN_PYTHON), "-c", "import hatchling, pip, venv"]):
        lacking("python3-hatchling and python3-pip are not installed")
    environment = desk.folder / "environment"
    run(DEBIAN_PYTHON, "-m", "venv", "--without-pip", "--system-site-packages", environment)
    run(environment / "bin/python", "-m", "pip", "install", *OFFLINE, f"git+{repository.as_uri()}")
    assert_works(desk, environment, repository, bundle_copy)
