"""The list of a person's own games."""

from collections.abc import Iterable
from typing import NamedTuple

from app.service.site import Site
from app.store import game_lists
from app.store.game_lists import GameGroup, ListedGame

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
