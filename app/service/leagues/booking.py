"""Booking a game that was played here, in the transaction that ends it."""

from collections.abc import Sequence
from itertools import count

from app.engine.scores import Placing
from app.service.leagues.points import points_for
from app.service.ledger import Ledger
from app.service.typed import name_key
from app.store import leagues
from app.store.database import Tx
from app.store.leagues import Line, Member


def book_game(ledger: Ledger, result: Sequence[Placing]) -> None:
    """A seat's points go to whoever has it at the end. The computer keeps none."""
    game, tx = ledger.game, ledger.tx
    league = leagues.find(tx, game.league_id, lock=True) if game.league_id else None
    if league is None:
        return
    earned, lines = points_for([place.rank for place in result], league.points_table), []
    for (seat, score, rank, _usual), points in zip(result, earned, strict=True):
        player = ledger.players[seat]
        if player.person_id:
            member = _member_for(tx, league.id, player.person_id, player.name)
            lines.append(
                Line(member.id, "game", game.id, game.title, ledger.now, points, score, rank)
            )
    leagues.book(tx, league.id, lines)


def _member_for(tx: Tx, league_id: str, person_id: str, name: str) -> Member:
    """A guest or a substitute enters the standings, but not the next round."""
    members = leagues.members(tx, league_id)
    if known := next((member for member in members if member.person_id == person_id), None):
        return known
    by_name = {name_key(member.name): member for member in members}
    namesake = by_name.get(name_key(name))
    if namesake and namesake.person_id is None:
        leagues.change_member(tx, namesake.id, person_id=person_id)
        return namesake
    if namesake:
        name = next(new for n in count(2) if name_key(new := f"{name} ({n})") not in by_name)
    return leagues.add_member(tx, league_id, name, person_id, is_playing=False)
