"""Makes cases that students have not seen, from a text that only the teacher knows."""

import hashlib
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from random import Random

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE, Case, group_of
from checker.execute.cache import digest
from checker.grading.options import Options
from checker.grading.results.folder import Results, free_path
from checker.grading.results.memory import Memory
from checker.judging.answers import promised_cases, with_answers
from checker.problem.cases import Input, in_test_order
from checker.problem.loading import Problem

SECRET = "secret.txt"  # it is in no record, so that it never goes into a zip
HASH_ROUNDS = 200_000  # a page shows a case, so each guess at the text is made to cost time


@dataclass(frozen=True)
class Secret:
    text: str = ""
    origin: str = ""  # "made" by the folder, or "given" by the teacher

    @property
    def hash(self) -> str:
        return digest(self.text) if self.text else ""

    def is_for(self, problem: Problem) -> bool:
        """The folder's own secret is only for the problems whose cases are public."""
        wanted = self.origin == "given" or (self.origin == "made" and problem.bundled)
        return wanted and bool(problem.secret_cases)


def secret_for(options: Options, typed: str | None, results: Results, memory: Memory) -> Secret:
    """Return the typed secret, or else the folder's, or else a new one if one is needed."""
    path = results.out / SECRET
    kept = Secret(_text_in(path), memory.secret) if memory.secret else Secret()
    if typed and not any(problem.secret_cases for problem in options.problems):
        raise JudgeError(
            f"{options.problems[0].name} cannot make fresh cases, since it defines no "
            "SECRET_CASES: grade without --secret"
        )
    if typed and typed != kept.text:
        chosen = Secret(typed, "given")
    elif kept.text:
        chosen = kept
    elif not options.public_cases and any(problem.bundled for problem in options.problems):
        chosen = Secret(secrets.token_urlsafe(24), "made")
    else:
        chosen = Secret()
    if memory.secret_hash not in ("", chosen.hash) and not results.force:
        cause = (
            f"which is in {path}" if kept.hash == memory.secret_hash else f"and {path} has lost it"
        )
        raise JudgeError(
            f"this class was marked with another secret, {cause}: "
            "use that one, or add --force to mark everyone on other cases"
        )
    return chosen


def store_secret(secret: Secret, out: Path) -> None:
    """Write the text for its owner's eyes only. One that it replaces is kept, for appeals."""
    path = out / SECRET
    if secret.text and secret.text != _text_in(path):
        if path.exists():
            path.rename(free_path(out, "earlier-secret-{}.txt"))
        path.touch(0o600, exist_ok=False)
        path.write_bytes(os.fsencode(secret.text) + b"\n")


def _text_in(path: Path) -> str:
    return os.fsdecode(path.read_bytes()).rstrip("\r\n") if path.is_file() else ""


def secret_cases(problem: Problem, text: str) -> list[Case]:
    """Return the samples, and fresh cases for the other groups. One text gives one list."""
    assert problem.secret_cases
    seed = hashlib.pbkdf2_hmac("sha256", os.fsencode(text), os.fsencode(problem.name), HASH_ROUNDS)
    samples = [case for case in promised_cases(problem) if group_of(case.name) == SAMPLE]
    cases: dict[str, Input] = {}
    groups = [group for group in problem.points if group != SAMPLE]
    for name, made in problem.secret_cases(Random(seed)):
        if name in cases or group_of(name) not in groups or not name.partition("/")[2]:
            raise JudgeError(
                f"{problem.name}: the secret case '{name}' needs its own name, as GROUP/CASE, "
                f"in one of the groups {', '.join(groups)}"
            )
        if cause := problem.why_invalid(made, group_of(name)):
            raise JudgeError(f"{problem.name}: the secret input {name} is not valid: {cause}")
        cases[name] = Input(name, made, None)
    if empty := sorted(set(groups) - set(map(group_of, cases))):
        raise JudgeError(f"{problem.name}: the group '{empty[0]}' has points but no secret cases")
    return in_test_order(problem, samples + with_answers(problem, list(cases.values())))
