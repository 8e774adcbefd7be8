"""A table's columns, each with what it is taken for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.spreadsheets.headings import meaning
from app.spreadsheets.questions import Role
from app.spreadsheets.rows import Row

MOST_COLUMNS = 600  # One for each member, and some to spare.
_NICKNAME = re.compile(r"\S{0,40}[\d_]\S{0,40}")


class Column(NamedTuple):
    position: int
    name: str
    """Its heading, or its letter if it has no heading of its own."""
    heading: str
    example: str
    """Its first cell that is not empty."""
    role: Role
    is_chosen: bool = False
    """Whether its role is someone's answer, and not a guess."""

    @property
    def kind(self) -> str:
        return meaning(self.heading).kind


def columns_of(
    header: Row | None,
    rows: Sequence[Row],
    guessed: Mapping[int, Role],
    chosen: Mapping[str, Role],
) -> list[Column]:
    """List the columns that have a heading or any content."""
    headings = dict(enumerate(header.cells if header else ()))
    examples = {at: cell for row in reversed(rows) for at, cell in enumerate(row.cells) if cell}
    uses = Counter(headings.values())
    columns = []
    for at in sorted(examples.keys() | {at for at, heading in headings.items() if heading}):
        heading = headings.get(at, "")
        name = heading if heading and uses[heading] == 1 and len(heading) <= 80 else _letter(at)
        role = chosen.get(name) or guessed.get(at, Role.IGNORED)
        columns.append(Column(at, name, heading, examples.get(at, ""), role, name in chosen))
    return columns


def having(columns: Sequence[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.role in roles]


def full_name(row: Row, columns: Sequence[Column]) -> str:
    """Put a name together: the first name, then a “van der”, then the rest.

    A forum name such as “dragon84” is whole by itself.
    """
    name = ""
    for column in columns:
        if column.kind == "player" and _NICKNAME.fullmatch(cell := row.cell(column.position)):
            return cell
    for column in sorted(columns, key=lambda c: (c.role != Role.FIRST_NAME, c.kind != "infix")):
        part = row.cell(column.position)
        # Beside “Voornaam”, “Naam” may be the last name or the whole name.
        name = part if f" {name} ".casefold() in f" {part} ".casefold() else f"{name} {part}"
        name = name.strip()
    return name


def _letter(position: int) -> str:
    rest, last = divmod(position, 26)
    return (_letter(rest - 1) if rest else "") + chr(ord("A") + last)
