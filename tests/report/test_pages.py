"""The pages in a real browser, at a phone's width."""

import html
import json
import os
import re
import subprocess

import pytest
from support import c_program, mistake, need, solution

from checker.base.records import Case, Limits, Mark, Report, Result
from checker.judging.marks import Marking, as_marked
from checker.problem.loading import load_problem
from checker.report.program_page import report_parts

# Loads each page in a narrow frame and reports on it.
PROBE = """<!DOCTYPE html><pre></pre>%s<script>
onload = () => document.querySelector("pre").textContent = JSON.stringify(
  [...document.querySelectorAll("iframe")].map(({contentDocument: page}) => ({
    opened: page.querySelectorAll("details").forEach(part => part.open = true),
    heading: page.querySelector("h1").textContent,
    overflow: Math.max(...[page.documentElement, ...page.querySelectorAll(".scroll")].map(
      box => box.scrollWidth - box.clientWidth)),
    active: page.querySelectorAll("script, img, link, iframe, [src]").length,
    boards: page.querySelectorAll("figure svg").length,
    wrong: page.querySelectorAll("rect[stroke='#e0001b']").length,
    links: [...page.links].map(link => decodeURIComponent(new URL(link.href).pathname)),
  })));
</script>"""
HOSTILE = "<img src=x onerror=alert(1)> \"'&#%?" + "long" * 20


def inspect(desk, pages):
    frames = "".join(f'<iframe width="375" src="{page.as_uri()}"></iframe>' for page in pages)
    command = [
        need("chromium"),
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", "--hide-scrollbars"),
        *["--no-sandbox"] * (os.geteuid() == 0),
        f"--user-data-dir={desk.folder / 'profile'}",
        *("--allow-file-access-from-files", "--dump-dom"),
        desk.write("probe.html", PROBE % frames).as_uri(),
    ]
    dump = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout
    found = json.loads(html.unescape(re.search("<pre>(.*)</pre>", dump)[1]))
    return {page["heading"]: page for page in found}


@pytest.mark.usefixtures("sandbox")
def test_pages_fit_a_phone_and_run_nothing(desk):
    desk.write("class/right.c", solution("hawkins.c").read_bytes())
    desk.write("class/wrong.c", mistake("hawkins", "count_in_three_bits").read_bytes())
    desk.write("class/broken.c", "#error </pre><script>alert(1)</script>")
    desk.write("class/essay.docx", "")
    desk.write(f"class/{HOSTILE}.c", c_program('fputs("</pre><img src=x>", stderr); puts("<img>")'))
    desk.run("grade", "hawkins", "class", "--out", "out", "--marks", "case")
    wide = mistake("deduce", "one_cell_trials")
    desk.run(
        "test", "deduce", wide, "--group", "typical", "--no-hints", "--html", "out/deduce.html"
    )

    files = list(desk.folder.glob("out/**/*.html"))
    pages = inspect(desk, files)
    assert {
        name: page["overflow"] + page["active"] for name, page in pages.items()
    } == dict.fromkeys(
        ["Hawkins Threat Simulator", "right", "wrong", "broken", "essay", HOSTILE, wide.name], 0
    )
    for name in ("wrong", wide.name):
        assert (pages[name]["boards"], pages[name]["wrong"]) == (4, 4)
    students = {str(file) for file in files if file.parent.name == "students"}
    assert set(pages["Hawkins Threat Simulator"]["links"]) == {
        *students,
        str(desk.folder / "out/index.html"),
    }


def test_a_page_replaces_only_an_earlier_page(desk):
    arguments = ["test", *desk.one_case(c_program()), "--html", "page.html"]
    assert [desk.run(*arguments).returncode for _ in range(2)] == [0, 0]
    desk.write("page.html", "<p>mine")
    assert "already exists" in desk.refusal(*arguments)


def parts(results, mark, lenient=False, **options):
    cases = [Case(result.name, b"", b"") for result in results]
    report = Report("a.c", Limits(1, 64), sandboxed=True, results=tuple(results))
    report = as_marked(report, Marking(lenient=lenient))
    return "".join(report_parts(load_problem("hawkins"), report, cases, mark, [], **options))


def test_hidden_failures_leave_nothing_to_draw_and_points_are_on_the_marks_scale():
    results = [Result("sample/1", "AC", "", 1, 1, 1), Result("hard/1", "WA", "", 1, 1, 1)]
    page = parts(results, Mark({"sample": 2.5, "hard": 0}, ""), worth={"sample": 2.5, "hard": 8})
    assert ("1 of 2 cases passed" in page, "<figure" in page) == (True, False)
    assert re.findall(r">([\d.]+ / [\d.]+)<", page) == ["2.5 / 2.5", "0 / 8"]


def test_a_forgiven_program_has_no_red_verdict():
    results = [Result("sample/1", "RE", "exited with status 1", 1, 1, 1, nearly_right=True)]
    assert 'class="verdict"' in parts(results, Mark({}, ""))
    assert 'class="verdict"' not in parts(results, Mark({}, ""), lenient=True)


def test_a_page_has_the_cause_then_the_case_then_the_marks(desk):
    desk.run("test", "hawkins", desk.write("a.py", "1 / 0"), "--group", "sample", "--html", "a")
    page = (desk.folder / "a").read_text()
    places = [page.index(words) for words in ("0 of 3", "by zero", "<svg", "--case", "Every case")]
    assert places == sorted(places)
