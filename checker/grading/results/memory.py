"""What one run tells the next, beside the options. Its names are stored, so none may change."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from checker.grading.results.folder import HIDDEN, Results
from checker.grading.roster.students import Student

MEMORY = f"{HIDDEN}/memory.json"


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a student stood after the last run."""

    name: str
    mark: float | None  # on the gradebook's scale, and None under review
    decided: str
    work: str = ""  # a hash of their hand-in


@dataclass(frozen=True, slots=True)
class Made:
    """When a decision was first seen, the hash of the hand-in then, and the highest mark."""

    run: int
    work: str
    out_of: float


@dataclass(frozen=True, slots=True)
class Cell:
    """What is known of one cell of the gradebook."""

    ours: tuple[float, ...] = ()  # what this folder wrote or was told to replace, oldest first
    typed: float | None = None  # any other number that the last run found there


@dataclass(frozen=True)
class Memory:
    run: int = 0  # how many there have been
    problems: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each one's title and path
    options: Sequence[str] = ()
    out_of: float = 0
    secret: str = ""  # "made" by the folder, "given" by the teacher, or none
    secret_hash: str = ""
    tried: Sequence[str] = ()  # the keys of the exercises whose own solutions passed
    students: Mapping[str, Standing] = field(default_factory=dict)  # by `Student.key`
    decisions: Mapping[str, Made] = field(default_factory=dict)  # by a hash of the row
    cells: Mapping[str, Cell] = field(default_factory=dict)
    is_old: bool = False  # the folder is from a release before 2.0: see upgrading.py

    def knows_any(self, students: Sequence[Student]) -> bool:
        """Two classes may have the same numbers, so a name must agree too."""
        known = {(key, past.name.removesuffix(f" ({key})")) for key, past in self.students.items()}
        return not known or any({(s.key, s.plain_name), (s.name, s.name)} & known for s in students)

    def stored(self) -> bytes:
        return json.dumps(asdict(self), indent=0).encode()


def read_memory(results: Results) -> Memory:
    """Return what the folder remembers. With --force, a damaged memory is an empty one."""
    if (data := results.own_file(MEMORY)) is None:
        if MEMORY in results.record.hashes:
            results.refuse_damage(MEMORY)
        return Memory()
    stored = json.loads(data)
    stored["students"] = {key: Standing(**one) for key, one in stored["students"].items()}
    stored["decisions"] = {key: Made(**one) for key, one in stored["decisions"].items()}
    stored["cells"] = {k: Cell(tuple(c["ours"]), c["typed"]) for k, c in stored["cells"].items()}
    return Memory(**stored)
