"""The news that a change to a game makes. A draft or a plan makes none, which keeps it hidden."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.turns import Seat
from app.service.writer.changes import GameChanges
from app.store.news import NewsItem, NewsKind


class Outline(NamedTuple):
    """As much of a game as it takes to tell whether it has changed for everyone."""

    public: object = None
    waits: Mapping[tuple[NewsKind, Seat | None], object] = {}
    """Each open turn and invitation, with what sets it apart from that seat's next."""
    has_ended: bool = False


def outline_of(changes: GameChanges) -> Outline:
    game, match, players = changes.game, changes.match, changes.players
    turn = (match.turns.finished, len(match.rewinds))
    waits: dict[tuple[NewsKind, Seat | None], object] = {}
    if game.status == "playing":
        for player in changes.awaited:
            if player.person and not player.stand_in:
                waits[NewsKind.TURN, player.seat] = (turn, player.person_id)
        if game.referee_since:
            waits[NewsKind.TURN, None] = turn
    elif game.status == "waiting":
        for player in players.values():
            if player.state == "invited":
                waits[NewsKind.INVITATION, player.seat] = player.person_id
    seats = [(each.name, each.state, each.level, each.reserve_lent) for each in players.values()]
    public = (match.version_for(None), game.status, match.turns.awaited, game.take_back, seats)
    return Outline(public, waits, game.finished_at is not None)


def news_since(before: Outline, changes: GameChanges) -> list[NewsItem]:
    after, game_id = outline_of(changes), changes.game.id
    items = [NewsItem(game_id, NewsKind.UPDATE)] if after.public != before.public else []
    items += [
        NewsItem(game_id, *wait)
        for wait, which in after.waits.items()
        if before.waits.get(wait) != which
    ]
    if after.has_ended and not before.has_ended:
        items.append(NewsItem(game_id, NewsKind.END))
    return items
