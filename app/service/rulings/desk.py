"""What a game master sees of their games: the public table, the addresses and the mail."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.service.mailing.causes import Cause
from app.service.matches import find_game
from app.service.permissions import is_game_master, require_master_of
from app.service.refusals import Conflict, NotAllowed
from app.service.rulings.ruling import RULINGS, Obstacle, Situation
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import SPECTATOR
from app.store import desk, seats
from app.store.desk import DeskSeat
from app.store.games import Game
from app.store.people import Person

PAGE_LENGTH = 20


class DeskGame(NamedTuple):
    game: Game
    seats: Mapping[Seat, DeskSeat]

    @property
    def needs_attention(self) -> bool:
        troubled = any(each.needs_attention for each in self.seats.values())
        return troubled or self.game.status == "frozen"


class Overview(NamedTuple):
    games: list[DeskGame]
    has_more: bool


class MenuItem(NamedTuple):
    kind: str | None
    """None if `text` says why a ruling is not possible."""
    text: Phrase


@dataclass(frozen=True)
class Desk:
    seen: VisitorView
    """A spectator's, even if the game master plays too."""
    seats: Mapping[Seat, DeskSeat]
    situation: Situation

    def menu(self, seat: Seat = "") -> list[MenuItem]:
        """The rulings that apply to a seat, or else to the whole game."""
        now, items = self.situation._replace(seat=seat), []
        for kind in RULINGS.values():
            if kind.is_part_of_play or kind.is_on_seat != bool(seat):
                continue
            try:
                kind.require(now)
                items.append(MenuItem(kind.kind, kind.wording(now)[0]))
            except Obstacle as obstacle:
                items.append(MenuItem(None, obstacle.reason))
            except Conflict:
                continue
        return items


def overview(site: Site, master: Person, page: int) -> Overview:
    """List one page, counted from 1, of the games that someone runs."""
    with site.database.read() as tx:
        found = desk.run_by(tx, master.id, skip=(page - 1) * PAGE_LENGTH, most=PAGE_LENGTH + 1)
        found_seats = desk.seats_of(tx, [game.id for game in found])
    if not found and not is_game_master(site, master):
        raise NotAllowed(_("The desk is for game masters, and you run no game."))
    summaries = [DeskGame(game, _by_seat(game.id, found_seats[game.id])) for game in found]
    return Overview(summaries[:PAGE_LENGTH], len(found) > PAGE_LENGTH)


def game_run_by(site: Site, master: Person, game_id: str) -> Game:
    with site.database.read() as tx:
        require_master_of(tx, master, game := find_game(tx, game_id).game)
    return game


def desk_of(site: Site, master: Person, game_id: str) -> Desk:
    game_run_by(site, master, game_id)
    seen = look(site, game_id, SPECTATOR)
    with site.database.read() as tx:
        found_seats = desk.seats_of(tx, [game_id])[game_id]
        now = Situation.of(
            tx, master, seen.game, seen.seat_view, seats.of_game(tx, game_id), site.clock()
        )
    return Desk(seen, _by_seat(game_id, found_seats), now)


def _by_seat(game_id: str, found_seats: Sequence[DeskSeat]) -> dict[Seat, DeskSeat]:
    # A spam filter may quote the link that it objects to, and a seat's token starts with this id.
    link = re.compile(rf"\S*{game_id}\S*", re.IGNORECASE)
    return {
        each.seat: replace(
            each,
            mail_problem=link.sub("…", each.mail_problem or ""),
            server_fails=each.mail_problem in list(Cause),
        )
        for each in found_seats
    }
