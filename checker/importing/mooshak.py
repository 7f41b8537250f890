"""Reads a problem that Mooshak has exported: Content.xml, and the files that it names."""

import posixpath
import re
from dataclasses import replace
from xml.etree import ElementTree

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE
from checker.base.text import natural_order
from checker.export.own_statement import PAGE, PDF
from checker.importing.package import CasePaths, Found, Group, Package, Refusal, number, take_page
from checker.problem.loading import FULL_MARK

CONTENT = "Content.xml"
ID = "{http://www.w3.org/XML/1998/namespace}id"
OWN_EXPORT = re.compile(rb'<meta name="minejudge" content="(\d+) MB, (lines|json|words[a-z, ]*)">')
UNJUDGED = {
    "Static_corrector": "a static corrector judges the source",
    "Dynamic_corrector": "a dynamic corrector judges the output",
    "Game_manager": "it is a game",
    "quiz": "it is a quiz",
    "args": "a test gives the program arguments",
}


def read_mooshak(package: Package) -> Found:
    try:
        root = ElementTree.fromstring(package.read(CONTENT))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise JudgeError(f"{CONTENT} cannot be read: {error}") from None
    if (kind := root.tag.rpartition("}")[2]) != "Problem":
        raise JudgeError(f"{CONTENT} describes Mooshak's {kind}: export one problem by itself")
    tests = sorted(root.iterfind("{*}Tests/{*}Test"), key=lambda t: natural_order(t.get(ID, "")))
    for element in (root, *tests):
        for key, cause in UNJUDGED.items():
            if element.get(key, "").strip():
                raise Refusal(f"{cause} ({key})")
    found = Found(
        title=root.get("Title", "").strip() or root.get("Name") or package.name,
        groups=_groups(tests),
        seconds=number(root.get("Timeout", ""), "Timeout"),
        megabytes=None,
        credits={"Source": root.get("Original_location", "")},
    )
    for path in [root.get("Program", ""), *package.children("solutions")]:
        found.programs |= {path: ("AC",)} if path else {}
    if root.get("PDF") in package.files:
        found.files[PDF] = package.read(root.get("PDF", ""))
    if root.get("Description") in package.files:
        take_page(package, root.get("Description", ""), found)
    if ours := OWN_EXPORT.search(found.files.get(PAGE, b"")):
        found.megabytes, found.form = (
            number(ours[1].decode(), "the memory limit", 1),
            ours[2].decode(),
        )
    for key, what in (("Timeout", "own time limits"), ("Feedback", "feedback")):
        if any(test.get(key) for test in tests):
            found.notes.append(f"left out: the tests' {what}")
    if package.under("skeletons") or root.get("Environment") in package.files:
        found.notes.append("left out: the skeletons and the environment for compiling")
    if any(group.name == SAMPLE and group.points for group in found.groups):
        found.notes.append("the tests that Mooshak shows are the samples, and earn points together")
    return found


def _groups(tests: list[ElementTree.Element]) -> list[Group]:
    """Mooshak gives points by test, so each test that has some is a group of its own."""
    points: dict[str, float] = {SAMPLE: 0, "secret": 0}
    cases: dict[str, list[CasePaths]] = {SAMPLE: [], "secret": []}
    for test in tests:
        name = test.get(ID, "").partition("tests.")[2]
        worth = number(test.get("Points", ""), f"the points of {name}", 0) or 0
        group = SAMPLE if test.get("Show") == "yes" else name if worth else "secret"
        given, answer = (
            posixpath.join("tests", name, test.get(k) or k) for k in ("input", "output")
        )
        cases.setdefault(group, []).append((name, given, answer))
        points[group] = points.get(group, 0) + worth
    if any(points.values()):
        return [Group(name, points[name], own) for name, own in cases.items() if own]
    # With no points there is only a verdict, which a shown test decides as much as any other.
    samples, secret = Group(SAMPLE, 0, cases[SAMPLE]), Group("secret", FULL_MARK, cases["secret"])
    groups = (
        [samples, secret.after(samples)] if secret.cases else [replace(samples, points=FULL_MARK)]
    )
    return [group for group in groups if group.cases]
