"""The news that a change to a game makes. A draft or a plan makes none, which keeps it hidden."""

from collections.abc import Mapping
from typing import NamedTuple

from app.service.writer.changes import GameChanges
from app.store.news import NewsItem, NewsKind


class Outline(NamedTuple):
    """As much of a game as it takes to tell whether it has changed for everyone."""

    public: object = None
    waits: Mapping[tuple[NewsKind, str | None], object] = {}
    """Each open turn and invitation by its person, with what sets it apart from their next."""
    people: frozenset[str] = frozenset()
    has_ended: bool = False


def outline_of(changes: GameChanges) -> Outline:
    game, match, players = changes.game, changes.match, changes.players
    turn = (match.turns.finished, len(match.rewinds))
    waits: dict[tuple[NewsKind, str | None], object] = {}
    if game.status == "playing":
        for player in changes.awaited:
            if player.person and not player.stand_in:
                waits[NewsKind.TURN, player.person_id] = turn
        if game.referee_since:
            waits[NewsKind.TURN, None] = turn
    elif game.status == "waiting":
        for player in players.values():
            if player.person and player.state == "invited":
                waits[NewsKind.INVITATION, player.person_id] = player.seat
    seats = [(each.name, each.state, each.level, each.reserve_lent) for each in players.values()]
    public = (match.version_for(None), game.status, match.turns.awaited, game.take_back, seats)
    people = frozenset(each.person_id for each in players.values() if each.person_id)
    return Outline(public, waits, people, game.finished_at is not None)


def news_since(before: Outline, changes: GameChanges) -> list[NewsItem]:
    after, game_id = outline_of(changes), changes.game.id
    items = [NewsItem(game_id, NewsKind.UPDATE)] if after.public != before.public else []
    items += [
        NewsItem(game_id, *wait)
        for wait, which in after.waits.items()
        if before.waits.get(wait) != which
    ]
    items += [NewsItem(game_id, NewsKind.REMOVED, each) for each in before.people - after.people]
    if after.has_ended and not before.has_ended:
        items.append(NewsItem(game_id, NewsKind.END))
    return items
