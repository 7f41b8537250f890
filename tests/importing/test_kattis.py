"""What a Kattis package states is what the problem's folder gets, or else it is refused by name."""

import itertools
import random

import pytest
from packages import PLAIN, cases, imported, inputs

from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.compare import compare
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
UNSCORED = {name: text for name, text in SUBTASKS.items() if "testdata" not in name}
DRAFT = UNSCORED | {"problem.yaml": "problem_format_version: 2023-07-draft\ntype: scoring\n"}
NEW_SUBTASKS = UNSCORED | {
    "problem.yaml": CURRENT + "type: [scoring]\n",
    "data/secret/small/test_group.yaml": "max_score: 30\n",
    "data/secret/large/test_group.yaml": "max_score: 70\nrequire_pass:\n- secret/small\n",
}


@pytest.mark.parametrize(
    ("tex", "markdown"),
    [
        (r"\section*{In}A {\em b} \textbf{c}~d--e % why", "## In\n\nA *b* **c** d–e"),
        (r"50\% of \texttt{i--\_a} in $a_{i} \% 2$, \(b\)", r"50% of `i--_a` in $a_{i} \% 2$, $b$"),
        (r"\_a\_ *b* \texttt{\$\_} \[ x \]", "\\_a\\_ \\*b* `$_`\n\n$$x$$"),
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
    assert as_markdown("\\problemname{A \\& B}\n" + tex, "a.tex") == ("A & B", markdown)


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
    assert inputs(problem) == {"sample": [1], "secret": [1, 2, 30]}
    for words in ("left out sv", "input_validators", "line 12: \\odd is left as typed"):
        assert words in said
    assert "assumed" not in said


@pytest.mark.parametrize("is_mooshak", [False, True])
def test_without_scores_the_full_mark_needs_the_samples_too(tmp_path, is_mooshak):
    tests = (
        f'<Test xml:id="tests.T{n}" input="in" output="out" Show="{show}"/>'
        for n, show in ((1, "yes"), (2, ""), (30, ""))
    )
    files = {f"tests/T{n}/{name}": f"{n}\n" for n in (1, 2, 30) for name in ("in", "out")}
    files["Content.xml"] = f"<Problem><Tests>{''.join(tests)}</Tests></Problem>"
    problem, _ = imported(tmp_path, files if is_mooshak else PLAIN)
    assert problem.points == {"sample": 0, "secret": 100}
    assert inputs(problem) == {"sample": [1], "secret": [1, 2, 30]}
    assert len(list(problem.folder.glob("given/secret/sample-*1.in"))) == 1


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
            "words, any case, exact spacing, within 1e-6",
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
    assert "--out-of 100" in said and "Marks: case" in said


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "it is interactive"),
        ({"problem.yaml": CURRENT + "type:\n  - multi-pass"}, "it is multi-pass"),
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "submit-answer"),
        ({"problem.yaml": "validation: custom score"}, "gives each case a score"),
        ({"problem.yaml": "validation: custom"}, "validator is not in the package"),
        ({"problem.yaml": "type: scoring\ngrading:\n  objective: min"}, "lower score"),
        (
            {"problem.yaml": "limits:\n  memory: lots"},
            "limits.memory in problem.yaml must be a number",
        ),
        ({"problem.yaml": "limits:\n  memory: 0512"}, "must be a number"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "version is '2031-01'"),
        ({"problem.yaml": "colour: red"}, "problem.yaml sets 'colour'"),
        ({"problem.yaml": "limits: 5"}, "sets 'limits'"),
        ({"problem.yaml": "limits.memory: 5"}, "sets 'limits.memory'"),
        ({"problem.yaml": "limits: {stack: 8}"}, "sets 'limits.stack'"),
        ({"problem.yaml": "limits: {code: 1}"}, "short source"),
        ({"problem.yaml": "grading: {accept_score: 5}"}, "sets 'grading.accept_score'"),
        ({"problem.yaml": "name: Pass or fail"}, "may fail a case and be accepted"),
        ({"domjudge-problem.ini": "name=A\n special_compare_args=x"}, "'special_compare_args'"),
        ({"data/testdata.yaml": "output_validator_args: ['a b', '']"}, "as words"),
        ({"data/secret/testdata.yaml": "max_score: 5"}, "testdata.yaml sets 'max_score'"),
        ({"data/secret/testdata.yaml": "grader_flags: median"}, "'median' in grader_flags"),
        ({"data/secret/small/2.yaml": "accept_score: 5"}, "2.yaml sets 'accept_score'"),
        ({"data/secret/small/test_group.yaml": ""}, "both .* have settings"),
        ({"data/secret/small/4.in.txt": "4\n"}, "are no cases .*: data/secret/small/4.in.txt"),
        ({"data/secret/testdata.yml": ""}, "are no cases or settings .*: data/secret/testdata.yml"),
        ({"data/secret/test_data.yaml": ""}, "test_data.yaml has the settings of no case"),
        ({"problem.yml": ""}, "must be named problem.yaml"),
        ({"problem.yaml": "validator_flags: float_tolerance .1 float_tolerance .01"}, "twice"),
        ({"data/extra/1.in": "1\n"}, "are no cases .*: data/extra/1.in"),
        ({"data/secret/small/4.IN": "4\n"}, "are no cases .*: data/secret/small/4.IN"),
        (cases("secret", 7) | cases("secret/7", 8), "are no cases .*: data/secret/7.in"),
        ({"data/secret/v1.2": "-> ../../../elsewhere"}, "v1.2 is a link"),
        ({"data/secret/small/2.ans": b"\xe9\n"}, "small/2.ans is not UTF-8"),
        ({"statement/problem.en.tex": b"\xe9"}, "problem.en.tex is not UTF-8"),
        ({"statement/problem.en.tex": "\\textbf{" * 900 + "}" * 900}, "tex: .* more than 20 deep"),
        ({"statement/problem.en.md": "- " * 3000 + "a"}, r"md, line \d+: .* more than 20 deep"),
        ({"problem.yaml": "validator_flags: sorted"}, "no flag 'sorted'"),
        (
            {"problem.yaml": CURRENT + "type: scoring", "output_validator/a.hs": ""},
            "language that this judge",
        ),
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


@pytest.mark.parametrize(
    ("settings", "points", "held"),
    [
        ({"small": "score: 30"}, {"small": 30, "large": 70}, {"large": [30]}),
        ({}, {"small": 50, "large": 50}, {"small": [2, 3]}),
        ({"small": "require-pass: secret/large"}, {"small": 50}, {"small": [2, 3, 30]}),
        ({".": "require_pass: [sample]"}, {"small": 50}, {"small": [1, 2, 3], "large": [1, 30]}),
    ],
)
def test_the_drafts_groups_need_no_file_and_may_require_others(tmp_path, settings, points, held):
    files = {f"data/secret/{n}/testdata.yaml": f"scoring:\n  {s}" for n, s in settings.items()}
    problem, _ = imported(tmp_path, DRAFT | files)
    assert points.items() <= problem.points.items() and held.items() <= inputs(problem).items()


def test_nested_groups_keep_their_scores_or_are_refused(tmp_path):
    files = DRAFT | cases("secret/large/a", 40, 41) | cases("secret/large/b", 50)
    files |= {"data/secret/large/a/testdata.yaml": "scoring: {score: 40}"}
    with pytest.raises(JudgeError, match="large is scored as a whole, but has parts"):
        imported(tmp_path / "refused", files)
    summed = {"data/secret/large/testdata.yaml": "scoring: {score: 60, aggregation: sum}"}
    points = imported(tmp_path, files | summed)[0].points
    assert points == {"sample": 0, "large-30": 10, "large-a": 40, "large-b": 10, "small": 40}


def legacy_score(settings, path, inherited, passed):
    """Grade as the format's default grader does. Return whether it accepts, and the score."""
    own = inherited | settings[path]
    members = {"": ["/sample", "/secret"], "/secret": ["/secret/large", "/secret/small"]}
    numbers = {"/sample": [1], "/secret/large": [30], "/secret/small": [2, 3]}
    results = [legacy_score(settings, member, own, passed) for member in members.get(path, [])]
    results += [(n in passed, own["accept_score"] * (n in passed)) for n in numbers.get(path, [])]
    if own["on_reject"] == "break":
        results = results[: [*(ok for ok, _ in results), False].index(False) + 1]
    flags = own["grader_flags"]
    verdicts, scores = zip(
        *(results[-1:] if "ignore" in flags and not path else results), strict=True
    )
    accepted = "always" in flags or (any if "any" in flags else all)(verdicts)
    score = min(scores) if "min" in flags else sum(scores) / (len(scores) if "avg" in flags else 1)
    return accepted, score * accepted


def test_every_program_gets_the_legacy_graders_score_unless_the_import_says_otherwise(tmp_path):
    rng, compared = random.Random(25), 0
    for number in range(80):
        settings = {
            path: {
                "on_reject": rng.choice(["break", "continue"]),
                "accept_score": 0 if path == "/sample" else rng.choice([8, 24]),
                "grader_flags": rng.choice(["min", "sum", "avg"] if path else ["ignore_sample"])
                + rng.choice(["", " always_accept", " accept_if_any_accepted"]),
            }
            for path in ("", "/sample", "/secret", "/secret/large", "/secret/small")
        }
        files = {f"data{path}/testdata.yaml": str(own) for path, own in settings.items()}
        try:
            problem, said = imported(tmp_path / str(number), UNSCORED | files)
        except JudgeError:
            continue
        if "may lose them all" in said:
            continue
        compared, groups = compared + 1, inputs(problem)
        for passed in (set(c) for k in range(5) for c in itertools.combinations([1, 2, 3, 30], k)):
            mark = sum(problem.points[g] for g, needed in groups.items() if passed >= set(needed))
            assert mark == legacy_score(settings, "", {}, passed)[1], (settings, passed)
    assert compared > 10


def test_exact_spacing_needs_the_last_newline(tmp_path):
    files = PLAIN | {"problem.yaml": "validator_flags: space_change_sensitive"}
    form = imported(tmp_path, files)[0].form
    accepted = [out for out in (b"A\n", b"a", b"a\r\n") if compare(form, b"a\n", out)[0] == "AC"]
    assert accepted == [b"A\n"]
    with pytest.raises(JudgeError, match="not every line of data/secret/2"):
        imported(tmp_path / "again", files | {"data/secret/2.ans": "4"})


def test_constants_are_filled_in_and_what_is_no_case_is_named(tmp_path):
    files = PLAIN | {
        "problem.yaml": CURRENT + "constants: {a: 5, b: {value: 6, tex: six}}\nname: 'A, name: B'",
        "statement/problem.en.md": "{{a}} {{a.value}} {{b}} {{b.tex}} {{c}}",
        "data/invalid_input/1.in": "x",
        "data/secret/9.ans": "18",
        "data/secret/input4.txt": "4",
    }
    problem, said = imported(tmp_path, files)
    assert (problem.title, problem.statement.split("\n")[-2]) == ("A, name: B", "5 5 6 six {{c}}")
    assert (
        "data/invalid_input" in said
        and "or answer: data/secret/9.ans, data/secret/input4.txt" in said
    )


def test_a_case_with_points_of_its_own_needs_what_its_group_requires(tmp_path):
    large = "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/small\n"
    problem, _ = imported(tmp_path, NEW_SUBTASKS | {"data/secret/large/test_group.yaml": large})
    assert inputs(problem)["large-30"] == [2, 3, 30]
