"""The Makefile does what a C programmer expects."""

import re
import shutil
import subprocess

from support import ROOT, need


def test_make_builds_every_c_solution_and_clean_removes_them(tmp_path):
    def make(*words):
        command = [need("make"), "-C", tmp_path, "--no-print-directory", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(ROOT / "solutions", tmp_path / "solutions")
    assert make("CC=cc -DOWN_FLAG", "CFLAGS=-O0").count("cc -DOWN_FLAG  -O0 ") == 6
    sample = ROOT / "testdata/deduce/sample/1.in"
    for program in ("build/deduce", "build/plain/deduce"):
        output = subprocess.check_output([tmp_path / program], input=sample.read_bytes())
        assert output == sample.with_suffix(".ans").read_bytes()
    make("clean")
    assert {path.name for path in tmp_path.iterdir()} == {"Makefile", "solutions"}
    targets = re.search(r"\.PHONY: (.*)", (ROOT / "Makefile").read_text())[1].split()
    assert re.findall(r"^make (\w+)", make("help"), re.M) == targets
