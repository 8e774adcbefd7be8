"""Reading the news of games, for streams."""

from datetime import timedelta
from typing import NamedTuple

from app.service.site import Site
from app.store import game_lists, news
from app.store.game_lists import GameGroup
from app.store.news import NewsItem, NewsKind

KEPT = timedelta(days=7)
_AT_ONCE = 500


class Outset(NamedTuple):
    """Where a new stream starts."""

    waiting: list[NewsItem]
    latest: int


def latest(site: Site) -> int:
    """Have all committed news numbered, and return the last number."""
    with site.database.read() as tx:
        progress = news.progress(tx)
    if not progress.has_unnumbered:
        return progress.latest
    with site.database.write() as tx:
        return news.number_new(tx, site.clock())


def concerned_since(site: Site, after: int) -> set[str]:
    """Collect the ids of the games and the people that have news after that number."""
    with site.database.read() as tx:
        return news.concerned(tx, after)


def outset(site: Site, person_id: str) -> Outset:
    """Find the turns and invitations that wait for someone."""
    # The number first: a turn that comes in between is then told twice, and not missed.
    number = latest(site)
    with site.database.read() as tx:
        games = [each.game for each in game_lists.in_group(tx, person_id, GameGroup.WAITING)]
    waiting = [
        NewsItem(game.id, NewsKind.TURN if game.started_at else NewsKind.INVITATION)
        for game in games
    ]
    return Outset(waiting, number)


def can_resume(site: Site, after: int) -> bool:
    with site.database.read() as tx:
        return news.has_all_after(tx, after, site.clock() - KEPT)


def for_person(site: Site, person_id: str, after: int) -> list[tuple[int, NewsItem]]:
    """Fetch the next part of someone's news, each item with its number."""
    with site.database.read() as tx:
        return news.for_person(tx, person_id, after, _AT_ONCE)
