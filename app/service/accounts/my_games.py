"""The list of a person's own games."""

from collections.abc import Iterable
from typing import NamedTuple

from app.service.matches import find_game
from app.service.refusals import about_field
from app.service.site import Site
from app.store import game_lists
from app.store.game_lists import GameGroup, ListedGame
from app.store.games import Status

PAGE_LENGTH = 20


class GroupPage(NamedTuple):
    group: GameGroup
    games: list[ListedGame]
    has_more: bool


def games_of(site: Site, person_id: str, groups: Iterable[GameGroup], page: int) -> list[GroupPage]:
    """List one page of each group, without replaying any game. Pages count from 1."""
    pages = []
    with site.database.read() as tx:
        for group in groups:
            skip = (page - 1) * PAGE_LENGTH
            found = game_lists.in_group(tx, person_id, group, skip=skip, most=PAGE_LENGTH + 1)
            pages.append(GroupPage(group, found[:PAGE_LENGTH], len(found) > PAGE_LENGTH))
    return pages


def newest_first(
    site: Site, person_id: str, *, only_waiting: bool, status: Status | None, after: str, most: int
) -> list[ListedGame]:
    """List games from the newest on, or from the one after the game with the id `after`."""
    with site.database.read() as tx:
        with about_field("after"):
            last = find_game(tx, after).game if after else None
        return game_lists.newest_first(tx, person_id, only_waiting, status, last, most)
