"""Finds each student's row in a gradebook. Where that is in doubt, it says why, and picks none."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.base.errors import JudgeError
from checker.grading.roster.sites import MOODLE
from checker.grading.roster.students import Student

HEADING_ROWS = 10  # the headings are in one of the first few, which may start with a title
NAME_HEADING = re.compile(r"(?i)student|(?:full|first|last|sur)? ?name")
TEAM_HEADING = "Group"
NOT_IN_MOODLES_FILES = re.compile(r"""[&<>"`|':\\/]""")

Column = Mapping[int, str]  # the cells below a heading, by row


@dataclass(frozen=True)
class Person:
    name: str
    id: str


@dataclass(frozen=True)
class Match:
    id_column: int
    owners: Mapping[int, int]  # by row, the index of its student
    doubts: Mapping[int, str]  # by the index of a student with none
    people: Mapping[int, Person]  # by row
    by_team: bool = False


def folded(text: str) -> str:
    """Return the text without what differs between two writings of one name or id."""
    text = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)  # a spreadsheet may give an id decimals


def match_rows(
    headings: Sequence[str], columns: Sequence[Column], students: Sequence[Student]
) -> Match:
    """Give a row to each student whose id fits that row alone. Without a site, a name is the id."""
    site = next((student.site for student in students if student.site), None)
    id_cell = re.compile(site.id_cell if site else "(.+)")
    ids = [
        {row: found[1] for row, cell in cells.items() if (found := id_cell.fullmatch(folded(cell)))}
        for cells in columns
    ]
    keys = [folded(student.key) for student in students]
    id_column = _id_column(headings, ids, set(keys), site.id_heading if site else "")
    is_moodle = site is MOODLE
    name_columns = [c for c, heading in enumerate(headings) if NAME_HEADING.fullmatch(heading)]
    name_columns = [c for c in name_columns if folded(headings[c]) == "full name"] or name_columns
    if is_moodle and not name_columns and _is_anonymous(columns[id_column], students):
        name_columns = [id_column]
    elif is_moodle and not name_columns:
        name_columns = [_moodles_name_column(columns, ids[id_column], students, id_column)]
    name_columns = name_columns or [0 if id_column else 1]
    people = {
        row: Person(" ".join(filter(None, (columns[c][row] for c in name_columns))), number)
        for row, number in ids[id_column].items()
    }
    if not site:
        people = {row: Person(columns[id_column][row], "") for row in people}
    if is_moodle and (teams := _team_column(headings, columns, people, students, name_columns)):
        return Match(id_column, *_rows_of_teams(teams, students), people, by_team=True)

    rows_of, uses = _rows_by(ids[id_column]), Counter(keys)
    owners, doubts = {}, {}
    for index, (student, key) in enumerate(zip(students, keys, strict=True)):
        rows, what = rows_of.get(key, []), "id" if student.id else "name"
        if len(rows) != 1:
            doubts[index] = f"{f'{len(rows)} rows have' if rows else 'no row has'} their {what}"
        elif uses[key] > 1:
            doubts[index] = f"another student in the download has the same {what}"
        elif is_moodle and not _agrees(student, people[rows[0]].name):
            other = f"the name {people[rows[0]].name}" if people[rows[0]].name else "no name"
            doubts[index] = f"the row with their number has {other}"
        else:
            owners[rows[0]] = index
    return Match(id_column, owners, doubts, people)


def _id_column(headings: Sequence[str], ids: Sequence[Column], keys: set[str], usual: str) -> int:
    """Return the column with the site's heading or, as those are translated, with the most ids."""
    if usual and folded(usual) in map(folded, headings):
        return list(map(folded, headings)).index(folded(usual))
    hits = [{row: key for row, key in column.items() if key in keys} for column in ids]
    ranks = [
        (len(set(found.values())), not usual and bool(NAME_HEADING.fullmatch(heading)))
        for heading, found in zip(headings, hits, strict=False)
    ]
    best = ranks.index(max(ranks))
    for column, rank in enumerate(ranks):
        if rank == ranks[best] and hits[column] != hits[best]:
            raise JudgeError(
                f"the ids could be in '{headings[best]}' or in '{headings[column]}': "
                "empty the column that does not hold them"
            )
    if not hits[best]:  # the numbers of Moodle's teams need be nobody's
        return max(range(len(ranks)), key=lambda column: len(set(ids[column].values())))
    return best


def _as_in_moodle(name: str) -> str:
    """Return a name as Moodle rewrites it for a download."""
    return folded(NOT_IN_MOODLES_FILES.sub("", name.replace("_", " ")))


def _moodles_name_column(
    columns: Sequence[Column], numbers: Column, students: Sequence[Student], id_column: int
) -> int:
    """Return the first column with names, if they fit the numbers, or else the one after those."""
    own = {(student.id, _as_in_moodle(student.plain_name)) for student in students}
    names = {name for _, name in own}
    for column, cells in enumerate(columns):
        pairs = [(numbers.get(row), _as_in_moodle(cell)) for row, cell in cells.items()]
        if named := sum(name in names for _, name in pairs):
            return column if 2 * sum(pair in own for pair in pairs) > named else id_column + 1
    return id_column + 1


def _is_anonymous(identifiers: Column, students: Sequence[Student]) -> bool:
    """Whether the download, like the worksheet, calls people only `Participant 17`."""
    cells = {_as_in_moodle(cell).replace(" ", "") for cell in identifiers.values()}
    return any(
        _as_in_moodle(s.plain_name + s.id).replace(" ", "") in cells for s in students if s.id
    )


def _agrees(student: Student, name: str) -> bool:
    """Whether this is the student's name. Before version 4.1, Moodle puts their team before it.

    A file that the teacher added and named by a number has no name to agree.
    """
    own, name = _as_in_moodle(student.plain_name), _as_in_moodle(name)
    words = [sorted(text.replace(",", " ").split()) for text in (own, name)]
    is_anonymous = f"{own}{student.id}".replace(" ", "") == name.replace(" ", "")
    return not student.id or words[0] == words[1] or own.endswith(f"-{name}") or is_anonymous


def _team_column(
    headings: Sequence[str],
    columns: Sequence[Column],
    people: Mapping[int, Person],
    students: Sequence[Student],
    name_columns: Sequence[int],
) -> Column | None:
    """Return the column of teams, if the download's names are in it and are not people's."""
    names = {_as_in_moodle(student.plain_name) for student in students}

    def named_in(column: int) -> int:
        return len(names.intersection(map(_as_in_moodle, columns[column].values())))

    others = [column for column in range(len(headings)) if column not in name_columns]
    others = [column for column in others if headings[column] == TEAM_HEADING] or others
    found = [column for column in others if 2 * named_in(column) > len(names)]
    if len(found) != 1:
        return None
    if headings[found[0]] == TEAM_HEADING:  # a team may be named after a member
        own = {(person.id, _as_in_moodle(person.name)) for person in people.values()}
        is_teams = named_in(found[0]) > sum(
            (s.id, _as_in_moodle(s.plain_name)) in own for s in students
        )
    else:
        theirs = {_as_in_moodle(person.name) for person in people.values()}
        is_teams = found[0] > max(name_columns) and names.isdisjoint(theirs)
    return columns[found[0]] if is_teams else None


def _rows_of_teams(
    teams: Column, students: Sequence[Student]
) -> tuple[dict[int, int], dict[int, str]]:
    """Give every member's row to their team."""
    rows_of = _rows_by({row: _as_in_moodle(team) for row, team in teams.items()})
    keys = [_as_in_moodle(student.plain_name) for student in students]
    owners, doubts, uses = dict[int, int](), {}, Counter(keys)
    for index, key in enumerate(keys):
        rows = rows_of.get(key, [])
        if not rows:
            doubts[index] = "no row names this team"
        elif uses[key] > 1 or len({teams[row] for row in rows}) > 1:
            doubts[index] = "another team's name is written alike in a download"
        else:
            owners |= dict.fromkeys(rows, index)
    return owners, doubts


def _rows_by(keys: Column) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for row, key in keys.items():
        rows.setdefault(key, []).append(row)
    return rows
