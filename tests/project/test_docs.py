"""The docs' commands do what the docs show.

A `console` block is run, and its output compared, with `...` for any lines and with times and
memory masked. A block after a line like "`sum/problem.py`:" is saved under that name first.
"""

import re
import subprocess

import pytest
from support import PROBLEMS, ROOT

from checker.base.records import Case
from checker.execute.source import read_source
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("problems/*/*.md")),
]
BLOCK = re.compile(
    r"^(?:`(?P<file>[\w./]+)`:\n\n)?```(?P<kind>\w*)\n(?P<text>.*?)^```", re.M | re.S
)


def page_id(page):
    return str(page.relative_to(ROOT))


def masked(text):
    text = re.sub(r"[\d.]+ (ms|MB)\b", r"N \1", text)
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("page", [p for p in PAGES if "```console" in p.read_text()], ids=page_id)
def test_commands(desk, bundle_copy, page):
    desk.folder, desk.command = bundle_copy, ["bash", "-c"]
    desk.env["PATH"] = f"{bundle_copy}:{desk.env['PATH']}"
    for block in BLOCK.finditer(page.read_text()):
        if block["file"]:
            desk.write(block["file"], block["text"])
        steps = (
            re.split(r"^\$ ", block["text"], flags=re.M)[1:] if block["kind"] == "console" else []
        )
        for step in steps:
            command, _, shown = step.partition("\n")
            if command == "make test":  # this is it
                continue
            if command == "./run_tests.sh":  # only its first rows are shown; .ci/run runs it whole
                command += " click"
            done = desk.run(command, stderr=subprocess.STDOUT)
            pattern = re.escape(masked(shown)).replace(re.escape("...\n"), r"(?:.*\n)*")
            assert re.fullmatch(pattern, masked(done.stdout)), f"$ {command}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_and_make_targets_exist(page):
    text = page.read_text()
    for target, place in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if place:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
            assert place in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], place
    code = "".join(block["text"] for block in BLOCK.finditer(text))
    targets = re.findall(r"`make (\w+)", text) + re.findall(r"(?:^|\$ )make (\w+)", code, re.M)
    for target in targets:
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_mistake_fails_on_the_input_that_its_editorial_gives(name):
    problem = load_problem(name)
    editorial = (problem.folder / "editorial.md").read_text()
    for wrong in mistakes_of(problem):
        smallest = f"smallest/{wrong.path.stem}.in"
        assert re.search(rf"\(mistakes/{wrong.path.name}\).*\({smallest}\)", editorial)
        text = (problem.folder / smallest).read_text()
        assert problem.why_invalid(text) is None
        case = Case("smallest/1", text.encode(), problem.solve(text).encode())
        report = judge(problem, read_source(wrong.path), [case], default_settings(problem))
        assert report.verdict == wrong.verdict, wrong.path.name
