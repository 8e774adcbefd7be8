"""Connecting a person, a game or a league to a channel, and finding where a post goes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from app.language import Language
from app.service import rates
from app.service.notices import posts
from app.service.site import Site
from app.store import destinations, outbox
from app.store.database import Tx
from app.store.destinations import Destination, Owner
from app.store.games import Game
from app.store.ids import new_id
from app.store.outbox import Notice, NoticeState

CHANGES = rates.Rate("destination", 20, timedelta(hours=1))


class DestinationStatus(NamedTuple):
    """How posting to a destination is going."""

    address: str
    """Empty if posting has stopped."""
    problem: str | None
    is_waiting: bool = False
    """With a problem, the post will be tried again. Without one, the test is still on its way."""


def connect(
    site: Site, person_id: str, owner: Owner, channel: str, address: str, language: Language
) -> None:
    """Let a person give an owner a new address on a channel. A greeting proves that it works."""
    destination = Destination(new_id(), channel, address=address, **owner._asdict())
    with site.database.write() as tx:
        rates.require(site, tx, CHANGES, person_id)
        destinations.remove(tx, owner, channel)
        add_and_greet(site, tx, destination, language)
    site.posts_waiting.set()


def add_and_greet(site: Site, tx: Tx, destination: Destination, language: Language) -> None:
    if destination.person_id:
        greeting = posts.greeting.to(destination.person_id, language=language)
    elif destination.league_id:
        greeting = posts.league_greeting.to(None, league_id=destination.league_id)
    else:
        greeting = posts.game_greeting.to(None, destination.game_id)
    destinations.add(tx, destination)
    outbox.queue(tx, [replace(greeting, destination_id=destination.id)], site.clock())


def disconnect(site: Site, owner: Owner, channel: str) -> None:
    with site.database.write() as tx:
        destinations.remove(tx, owner, channel)


def statuses(site: Site, owner: Owner) -> dict[str, DestinationStatus]:
    """The status of each channel that the owner has connected."""
    with site.database.read() as tx:
        found = destinations.of_owner(tx, owner)
        return {each.channel: status(tx, each) for each in found if not each.device}


def addressed(tx: Tx, games: Sequence[tuple[Game, Sequence[Notice]]]) -> list[list[Notice]]:
    """Each game's notices, with a copy of each post for every address that should get it."""
    to_post = [(game, each) for game, notices in games for each in notices if each.queue == "web"]
    game_ids = list({game.id for game, _post in to_post})
    league_ids = list({game.league_id for game, _post in to_post if game.league_id})
    person_ids = list({post.person_id for _game, post in to_post if post.person_id})
    found = destinations.working(tx, game_ids, league_ids, person_ids) if to_post else []
    return [_addressed(game, notices, found) for game, notices in games]


def _addressed(game: Game, notices: Sequence[Notice], found: Sequence[Destination]) -> list[Notice]:
    # A game and its league may have the same address, and so may a person and their seat.
    once = {
        (each.person_id, each.address): each
        for each in found
        if each.game_id in (None, game.id) and each.league_id in (None, game.league_id)
    }
    return [notice for notice in notices if notice.queue == "mail"] + [
        replace(post, destination_id=destination.id)
        for post in notices
        for destination in once.values()
        if post.queue == "web" and destination.person_id == post.person_id
    ]


def status(tx: Tx, destination: Destination) -> DestinationStatus:
    if destination.problem:
        return DestinationStatus("", destination.problem)
    last = outbox.last_tried(tx, destination.id)
    if last is None:
        is_untested = destinations.awaits_a_post(tx, destination.id)
        return DestinationStatus(destination.address, None, is_untested)
    if last.state == NoticeState.SENT:
        return DestinationStatus(destination.address, None)
    return DestinationStatus(destination.address, last.problem, last.state == NoticeState.WAITING)
