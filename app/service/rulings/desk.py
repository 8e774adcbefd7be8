"""What a game master sees of their games: the public table, the addresses and the mail."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.turns import Seat
from app.service.permissions import is_game_master, runs
from app.service.refusals import NotAllowed, no_such_game, not_its_master
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import SPECTATOR
from app.store import desk, games
from app.store.desk import DeskSeat
from app.store.games import Game
from app.store.people import Person

PAGE_LENGTH = 20


class DeskGame(NamedTuple):
    game: Game
    chairs: Mapping[Seat, DeskSeat]

    @property
    def needs_attention(self) -> bool:
        troubled = any(chair.needs_attention for chair in self.chairs.values())
        return troubled or self.game.status == "frozen"


class Overview(NamedTuple):
    games: list[DeskGame]
    has_more: bool


@dataclass(frozen=True)
class Desk:
    seen: VisitorView
    """A spectator's, even if the game master plays too."""
    chairs: Mapping[Seat, DeskSeat]


def overview(site: Site, master: Person, page: int) -> Overview:
    """That page, counted from 1. Who is no game master any more still runs their games."""
    with site.database.read() as tx:
        found = desk.run_by(tx, master.id, skip=(page - 1) * PAGE_LENGTH, most=PAGE_LENGTH + 1)
        chairs = desk.chairs(tx, [game.id for game in found])
    if not found and not is_game_master(site, master):
        raise NotAllowed(_("The desk is for game masters, and you run no game."))
    summaries = [DeskGame(game, _by_seat(game.id, chairs[game.id])) for game in found]
    return Overview(summaries[:PAGE_LENGTH], len(found) > PAGE_LENGTH)


def desk_of(site: Site, master: Person, game_id: str) -> Desk:
    with site.database.read() as tx:
        stored = games.find(tx, game_id)
        if stored is None:
            raise no_such_game()
        if not runs(tx, master, stored.game):
            raise not_its_master()
        chairs = desk.chairs(tx, [game_id])[game_id]
    return Desk(look(site, game_id, SPECTATOR), _by_seat(game_id, chairs))


def _by_seat(game_id: str, chairs: Sequence[DeskSeat]) -> dict[Seat, DeskSeat]:
    # A spam filter may quote the link that it objects to, and a seat's token starts with this id.
    link = re.compile(rf"\S*{game_id}\S*", re.IGNORECASE)
    return {
        chair.seat: replace(chair, mail_problem=link.sub("…", chair.mail_problem or ""))
        for chair in chairs
    }
