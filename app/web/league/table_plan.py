"""The tables as the round's form holds them, and the taps that change them."""

from collections.abc import Collection
from dataclasses import dataclass

from app.service.leagues.seating import Seating


@dataclass
class TablePlan:
    tables: Seating
    picked: str = ""
    """The member who was tapped, and whom the next tap moves."""

    @classmethod
    def read(cls, text: str, picked: str = "") -> "TablePlan":
        return cls([table.split() for table in text.split("|") if table.split()], picked)

    def __str__(self) -> str:
        return "|".join(map(" ".join, self.tables))

    @property
    def seated(self) -> set[str]:
        return {member for table in self.tables for member in table}

    def keep_only(self, members: Collection[str]) -> None:
        kept = ([each for each in table if each in members] for table in self.tables)
        self.tables = [table for table in kept if table]
        self.picked = self.picked if self.picked in members else ""

    def tap(self, member: str) -> None:
        """Pick a member, or swap them with the one who is picked."""
        if not self.picked:
            self.picked = member
            return
        swap = {member: self.picked, self.picked: member}
        self.tables = [[swap.get(each, each) for each in table] for table in self.tables]
        self.picked = ""

    def move_to(self, table: int | None) -> None:
        """Seat the picked member last at that table, counted from 0. Past the end is a new one."""
        if not self.picked:
            return
        tables = [[each for each in old if each != self.picked] for old in (*self.tables, [])]
        if table is not None:
            tables[min(table, len(self.tables))].append(self.picked)
        self.tables, self.picked = [each for each in tables if each], ""
