"""Keeps a fingerprint of what each of a bundled problem's mistakes does on all its cases.

With it, a hint can name a mistake without running any. `make testdata` runs this file.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from checker.base.files import write_files
from checker.base.records import Case, Result
from checker.execute.parallel import usable_cpus
from checker.execute.source import read_source
from checker.judging.judge import default_settings, judge
from checker.problem.cases import promised_cases
from checker.problem.loading import Problem, bundled_names, load_problem
from checker.problem.mistakes import Mistake, mistakes_of


def fingerprint(results: Iterable[Result]) -> str:
    """Return a value that is the same for programs that did the same on every case."""
    return _digest(f"{result.name} {result.behaviour}".encode() for result in results)


def stored_fingerprints(problem: Problem, cases: Sequence[Case]) -> dict[Mistake, str]:
    """Return the fingerprints that were made from these very cases and today's mistakes."""
    if not (problem.bundled and _file(problem).is_file()):
        return {}
    stored: Mapping[str, Mapping[str, str]] = json.loads(_file(problem).read_bytes())
    return {
        mistake: stored[mistake.path.name]["fingerprint"]
        for mistake, origin in _origins(problem, cases).items()
        if stored.get(mistake.path.name, {}).get("made_from") == origin
    }


def _file(problem: Problem) -> Path:
    return problem.folder / "mistakes.json"


def _origins(problem: Problem, cases: Sequence[Case]) -> dict[Mistake, str]:
    of_cases = _digest(part for case in cases for part in (case.input, case.answer)).encode()
    return {m: _digest([of_cases, m.path.read_bytes()]) for m in mistakes_of(problem)}


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:20]


def main() -> None:
    for problem in map(load_problem, bundled_names()):
        cases, settings = promised_cases(problem), default_settings(problem, usable_cpus())
        fresh, records = stored_fingerprints(problem, cases), {}
        for mistake, origin in _origins(problem, cases).items():
            made = fresh.get(mistake) or fingerprint(
                judge(problem, read_source(mistake.path), cases, settings).results
            )
            records[mistake.path.name] = {"made_from": origin, "fingerprint": made}
        write_files({_file(problem): f"{json.dumps(records, indent=1)}\n".encode()})
        print(f"{problem.name}: {len(records)} mistakes, {len(records) - len(fresh)} run again")


if __name__ == "__main__":
    main()
