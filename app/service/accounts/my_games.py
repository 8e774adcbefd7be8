"""The list of a person's own games."""

from collections.abc import Iterable
from typing import NamedTuple

from app.service.site import Site
from app.store import game_lists
from app.store.game_lists import ListedGame, Shelf

PAGE_LENGTH = 20


class ShelfPage(NamedTuple):
    shelf: Shelf
    games: list[ListedGame]
    has_more: bool


def games_of(site: Site, person_id: str, shelves: Iterable[Shelf], page: int) -> list[ShelfPage]:
    """List one page of each shelf, without replaying any game. Pages count from 1."""
    pages = []
    with site.database.read() as tx:
        for shelf in shelves:
            skip = (page - 1) * PAGE_LENGTH
            found = game_lists.on_shelf(tx, person_id, shelf, skip=skip, most=PAGE_LENGTH + 1)
            pages.append(ShelfPage(shelf, found[:PAGE_LENGTH], len(found) > PAGE_LENGTH))
    return pages
