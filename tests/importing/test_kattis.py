"""What a Kattis package states is what the problem's folder gets, or else it is refused by name."""

import pytest
from packages import PLAIN, cases, imported, inputs

from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.importing.settings import value
from checker.importing.tex import as_markdown

CURRENT = "problem_format_version: 2025-09\n"
SUBTASKS = {
    **cases("sample", 1),
    **cases("secret/small", 2, 3),
    **cases("secret/large", 30),
    "problem.yaml": "type: scoring\n",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
    "data/secret/small/testdata.yaml": "grader_flags: min\naccept_score: 30\n",
    "data/secret/large/testdata.yaml": "grader_flags: min\naccept_score: 70\n",
}
NEW_SUBTASKS = {name: text for name, text in SUBTASKS.items() if "testdata" not in name} | {
    "problem.yaml": CURRENT + "type: [scoring]\n",
    "data/secret/small/test_group.yaml": "max_score: 30\n",
    "data/secret/large/test_group.yaml": "max_score: 70\nrequire_pass:\n- secret/small\n",
}


@pytest.mark.parametrize(
    ("text", "keys", "read"),
    [
        ("name: Gwen's #1 # why\n", ["name"], "Gwen's"),
        ('name: "a: \\"b\\" #1"  # why\n', ["name"], 'a: "b" #1'),
        ("name: 'It''s'\n", ["name"], "It's"),
        ("# name: no\nnames: no\nx:\n  name: no\n", ["name"], ""),
        ("source: >-\n  Two\n  lines\nx: 1", ["source"], "Two lines"),
        ("limits:\n# why\n\n    memory: 512\n    output: 8", ["limits", "memory"], "512"),
        ("limits: {output: 8, memory: 512}", ["limits", "memory"], "512"),
        ('---\n{"limits": {"memory": 512}, "type": "x"}', ["limits", "memory"], "512"),
        ("type:\n- scoring\n- interactive\nx: 1", ["type"], "scoring, interactive"),
        ("a: [float_tolerance, '1e-6']", ["a"], "float_tolerance, 1e-6"),
        ("a:\n  - name: One\n    email: x\n  - Two", ["a"], "One, Two"),
    ],
)
def test_a_key_is_read_however_yaml_writes_it(text, keys, read):
    assert value(text, *keys) == read


@pytest.mark.parametrize(
    ("tex", "markdown"),
    [
        (r"\section*{In}A {\em b} \textbf{c}~d--e % why", "## In\n\nA *b* **c** d–e"),
        (r"50\% of \texttt{i--\_a} in $a_{i} \% 2$, \(b\)", r"50% of `i--_a` in $a_{i} \% 2$, $b$"),
        ("\\begin{verbatim}\n a%{}\n\n\nb\n\\end{verbatim}", "```\n a%{}\n\n\nb\n```"),
        (r"\href{https://x.example/a%20b}{\'a \"{o}}", "[á ö](https://x.example/a%20b)"),
        ("\\newcommand{\\most}{10^5}\n$n \\le \\most$ \\odd{x}", r"$n \le 10^5$ \odd{x}"),
        (
            r"\begin{tabular}{|l|p{2cm}|}\hline a & b\&c \\ \hline 1 & $2$ \\\hline\end{tabular}",
            "| a | b&c |\n| --- | --- |\n| 1 | $2$ |",
        ),
        (
            r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
            "1. a\n\n   - b\n2. c",
        ),
    ],
)
def test_tex_becomes_markdown(tex, markdown):
    assert as_markdown("\\problemname{A \\& B}\n" + tex) == ("A & B", markdown)


def test_the_statement_and_its_credit_are_carried(tmp_path):
    files = PLAIN | {
        "problem.yaml": "author: A, B\nlicense: cc by\nlimits:\n  memory: 512\n",
        ".timelimit": "2.5\n",
        "LICENSE": "Terms",
        "input_validators/check.ctd": "",
        "problem_statement/problem.sv.tex": "Dubbelt",
        "problem_statement/problem.en.tex": "\\problemname{Twice}\\includegraphics{a}\n\\odd",
        "problem_statement/a.png": "picture",
    }
    problem, said = imported(tmp_path, files)
    assert (problem.title, problem.limits) == ("Twice", Limits(2.5, 512))
    assert "- Authors: A, B\n- Licence: cc by\n\n![](pictures/a.png)\n" in problem.statement
    assert (problem.folder / "pictures/a.png").read_text() == "picture"
    assert (problem.folder / "LICENSE").read_text() == "Terms"
    assert problem.points == {"sample": 0, "secret": 100}
    assert inputs(problem) == {"sample": [1], "secret": [2, 30]}
    for words in ("left out sv", "input_validators", "line 11: \\odd is left as typed"):
        assert words in said
    assert "assumed" not in said


def test_domjudges_additions(tmp_path):
    ini = "; why\nname = 'Two times'\ntimelimit='3'\n"
    files = {**cases("secret", 2), "domjudge-problem.ini": ini, "problem.pdf": "%PDF"}
    problem, said = imported(tmp_path, files)
    assert (problem.title, problem.limits.seconds) == ("Two times", 3)
    assert (problem.folder / "statement.pdf").read_text() == "%PDF"
    assert said == "assumed a memory limit of 2048 MB: the package has none"


@pytest.mark.parametrize(
    ("files", "form"),
    [
        ({}, "words, any case"),
        ({"problem.yaml": "validator_flags: case_sensitive"}, "words"),
        (
            {"problem.yaml": "validator_flags: float_absolute_tolerance 0.5"},
            "words, any case, within 0.5 absolute",
        ),
        (
            {"problem.yaml": "validator_flags: space_change_sensitive float_tolerance 1E-6"},
            "words, any case, same spacing, within 1e-6",
        ),
        (
            {"data/test_group.yaml": "output_validator_args: [float_relative_tolerance, '.5']"},
            "words, any case, within 0.5 relative",
        ),
        ({"output_validators/unasked.py": ""}, "words, any case"),
    ],
)
def test_the_default_validators_flags(tmp_path, files, form):
    problem, _ = imported(tmp_path, PLAIN | files)
    assert (problem.form, problem.checker) == (form, None)


@pytest.mark.parametrize(
    ("files", "points", "large"),
    [
        (SUBTASKS, {"sample": 0, "large": 70, "small": 30}, [30]),
        (NEW_SUBTASKS, {"sample": 0, "large": 70, "small": 30}, [2, 3, 30]),
        (
            SUBTASKS | {"data/secret/large/shared": "-> ../../sample"},
            {"sample": 0, "large": 70, "small": 30},
            [1, 30],
        ),
        (
            SUBTASKS | {"data/secret/small/testdata.yaml": "accept_score: 15\n"},
            {"sample": 0, "large": 70, "small-2": 15, "small-3": 15},
            [30],
        ),
        (
            SUBTASKS | {"data/secret/small/testdata.yaml": "accept_score: 15\non_reject: break"},
            {"sample": 0, "large": 70, "small": 30},
            [30],
        ),
        (
            NEW_SUBTASKS
            | {"data/secret/small/test_group.yaml": "max_score: 30\nscore_aggregation: sum"},
            {"sample": 0, "large": 70, "small-2": 15, "small-3": 15},
            [2, 3, 30],
        ),
    ],
)
def test_subtasks(tmp_path, files, points, large):
    problem, _ = imported(tmp_path, files)
    assert (problem.points, inputs(problem)["large"]) == (points, large)


def test_no_case_loses_its_points_to_rounding(tmp_path):
    files = {"problem.yaml": CURRENT + "type: scoring", **cases("secret", *range(200))}
    problem, said = imported(tmp_path, files)
    assert list(problem.points.values()) == [5] * 200
    assert "--out-of 100" in said and "--marks case" in said


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "it is interactive"),
        ({"problem.yaml": CURRENT + "type:\n  - multi-pass"}, "it is multi-pass"),
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "submit-answer"),
        ({"problem.yaml": "validation: custom score"}, "gives each case a score"),
        ({"problem.yaml": "validation: custom"}, "validator is not in the package"),
        ({"problem.yaml": "type: scoring\ngrading:\n  objective: min"}, "lower score"),
        ({"problem.yaml": "limits:\n  memory: lots"}, "the memory limit must be a number"),
        ({"problem.yaml": "name: A\nvalidation:custom"}, "problem.yaml, line 2: write it as"),
        ({"problem.yaml": "limits:\n\tmemory: 8"}, "problem.yaml, line 2: write it as"),
        ({"problem.yaml": "validator_flags: sorted"}, "no flag 'sorted'"),
        ({"problem.yaml": CURRENT, "output_validator/check.hs": ""}, "language that this judge"),
        (
            {
                "problem.yaml": CURRENT,
                "output_validator/run": "#!/bin/sh",
                "output_validator/a.py": "",
            },
            "by a script",
        ),
        ({"domjudge-problem.ini": "special_run = run"}, "special_run"),
        ({"include/cpp/grader.cpp": ""}, "added to every submission"),
        ({"data/secret/small/2.yaml": "args: [a]"}, "arguments"),
        ({"data/secret/small/2.files/a.txt": ""}, "files to read"),
        ({"data/secret/small/testdata.yaml": "output_validator_flags: a"}, "different flags"),
        ({"data/secret/small/testdata.yaml": "grading: custom"}, "custom grader"),
        ({"data/secret/small/testdata.yaml": "reject_score: 1"}, "points for a failed case"),
        ({"data/secret/testdata.yaml": "grader_flags: max"}, "the max of its parts"),
        ({"data/secret/small/4.in": "4\n"}, "lacks data/secret/small/4.ans"),
    ],
)
def test_what_cannot_be_judged_truly_is_refused_by_name(tmp_path, files, cause):
    with pytest.raises(JudgeError, match=cause):
        imported(tmp_path, SUBTASKS | files)
    assert [path.name for path in tmp_path.iterdir()] == ["package"]


def test_a_subtask_scored_by_min_is_worth_its_cheapest_case(tmp_path):
    problem, _ = imported(tmp_path, SUBTASKS | {"data/secret/small/3.yaml": "accept_score: 20"})
    assert problem.points == {"sample": 0, "small": 20, "large": 70}


def test_a_case_with_points_of_its_own_needs_what_its_group_requires(tmp_path):
    large = "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/small\n"
    problem, _ = imported(tmp_path, NEW_SUBTASKS | {"data/secret/large/test_group.yaml": large})
    assert inputs(problem)["large-30"] == [2, 3, 30]
