"""The YAML reader reads what PyYAML reads, or refuses."""

import json
import random

import pytest
import yaml

from checker.base.errors import JudgeError
from checker.importing.yaml import read_yaml

USUAL = [
    "",
    "# only a comment\n",
    "name: Gwen's #1 # why\n",
    'name: "a: \\"b\\" #1"  # why\n',
    "name: 'It''s'\nsource: http://x.example/a#b\n",
    'name: "A, name: B"\n',
    "source: >-\n  Two\n  lines\n\n  and more\nx: 1",
    "hint: |\n  a\n\n    b # c\n\nx: ~\n",
    "source: Two\n  lines\nx:\n",
    "---\nlimits:\n# why\n\n    memory: 512\n    output: 8",
    "limits: {output: 8, memory: 512}",
    '---\n{"limits": {"memory":512}, "type": "x"}',
    "type:\n- scoring\n- interactive\nx: 1",
    "a: [float_tolerance, # why\n  '1e-6',\n]\n",
    'a: ["a b", ""]',
    "a:\n  - name: One\n    email: x\n  - Two\n  - - -1\n    - 2\n",
]
PIECES = [*" \n:-#,[]{}'\"|>&*!?\t\\~a1é", ": ", "- ", "\n  ", "\n\n", "a: ", "---", "null", "\x85"]


def as_pyyaml_reads(text):
    """Numbers and the like stay as they were typed."""

    def plain(node):
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") else node.value
        if isinstance(node, yaml.SequenceNode):
            return [plain(item) for item in node.value]
        assert len({key.value for key, _ in node.value}) == len(node.value)
        return {key.value: plain(value) for key, value in node.value}

    root = yaml.compose(text, yaml.SafeLoader)
    return (root and plain(root)) or {}


def random_document(rng):
    def value(depth):
        kind = rng.randrange(4 if depth else 2)
        if kind < 2:
            return "".join(rng.choices([*PIECES, *["word", " x"] * 20], k=rng.randrange(4)))
        items = [value(depth - 1) for _ in range(rng.randrange(3))]
        return items if kind == 2 else dict(zip("abc", items, strict=False))

    settings = {"a": value(2), "b": value(1)}
    styles = {"default_flow_style": rng.choice([None, False, True]), "width": rng.choice([8, 80])}
    dumped = yaml.safe_dump(settings, allow_unicode=True, **styles)
    text = rng.choice([dumped, dumped, json.dumps(settings, indent=1), *rng.sample(USUAL, 3)])
    for _ in range(rng.randrange(3)):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(["", *PIECES]) + text[place + rng.randrange(2) :]
    return text


@pytest.mark.parametrize("text", USUAL)
def test_what_packages_use_is_read(text):
    assert read_yaml(text, "p.yaml") == as_pyyaml_reads(text)


def test_nothing_is_read_otherwise_than_by_pyyaml(rounds=800):
    rng, read = random.Random(25), 0
    for text in (random_document(rng) for _ in range(rounds)):
        try:
            ours = read_yaml(text, "p.yaml")
        except JudgeError:
            continue
        assert ours == as_pyyaml_reads(text), text
        read += 1
    assert read > rounds / 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 1\nb: 2\n'a': 3", "line 3: 'a' is given twice"),
        ("a: {b: 1, b: 2}", "line 1: 'b' is given twice"),
        ("name: A\nvalidation:custom", "line 2: write it as"),
        ("limits:\n\tmemory: 8", "line 2: write it as"),
        ("a: &x {b: 1}\nc:\n  <<: *x", "line 3: write it as"),
        ("a: 1\n---\nb: 2", "line 2: write it as"),
        ("a: " + "[" * 3000, "line 1: this is nested more than 20 deep"),
        ("a:\n" + "- " * 3000, "line 2: this is nested more than 20 deep"),
        ("".join(" " * n + "a:\n" for n in range(100)), "line 20: this is nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_gives_the_line(text, said):
    with pytest.raises(JudgeError, match=f"p.yaml, {said}"):
        read_yaml(text, "p.yaml")
