"""Makes cases that students have not seen, from a text that only the teacher knows."""

import hashlib
import os
from random import Random

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE, Case, group_of
from checker.problem.cases import in_test_order, promised_cases
from checker.problem.loading import Problem

HASH_ROUNDS = 200_000  # a page shows a case, so each guess at the text is made to cost time


def secret_cases(problem: Problem, text: str) -> list[Case]:
    """Return the samples, and fresh cases for the other groups. One text gives one list."""
    if not problem.secret_cases:
        raise JudgeError(
            f"{problem.name} cannot make fresh cases, since it defines no SECRET_CASES: "
            "grade without --secret"
        )
    seed = hashlib.pbkdf2_hmac("sha256", os.fsencode(text), os.fsencode(problem.name), HASH_ROUNDS)
    cases = {c.name: c for c in promised_cases(problem) if group_of(c.name) == SAMPLE}
    groups = [group for group in problem.points if group != SAMPLE]
    for name, made in problem.secret_cases(Random(seed)):
        if name in cases or group_of(name) not in groups or not name.partition("/")[2]:
            raise JudgeError(
                f"{problem.name}: the secret case '{name}' needs its own name, as GROUP/CASE, "
                f"in one of the groups {', '.join(groups)}"
            )
        if cause := problem.why_invalid(made, group_of(name)):
            raise JudgeError(f"{problem.name}: the secret input {name} is not valid: {cause}")
        cases[name] = Case(name, made.encode(), problem.solve(made).encode())
    if empty := sorted(set(groups) - set(map(group_of, cases))):
        raise JudgeError(f"{problem.name}: the group '{empty[0]}' has points but no secret cases")
    return in_test_order(problem, cases.values())
