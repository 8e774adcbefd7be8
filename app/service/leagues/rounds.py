"""Starting a league's next round."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from app.engine.match import Match
from app.engine.phrase import _
from app.engine.position import Setup
from app.engine.refusals import Refusal
from app.games import find_rules
from app.language import Voice
from app.service.leagues.access import locked_league
from app.service.leagues.seating import draw_tables, table_sizes
from app.service.permissions import require_game_master, require_league_master
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.starting import creation
from app.service.starting.new_games import Guest, NewGame, check
from app.service.typed import LONGEST_TITLE
from app.service.writer import transaction
from app.store import games, league_members, leagues, people, seats
from app.store.database import Tx
from app.store.games import ENDED
from app.store.ids import id_from, new_id
from app.store.league_members import Member
from app.store.leagues import League
from app.store.people import Person


class NextRound(NamedTuple):
    league: League
    members: list[Member]
    sizes: list[int]
    unfinished: int
    """How many of the league's games have not ended."""


def next_round(site: Site, master: Person, league_id: str) -> NextRound:
    """Preview what `start_round` would start. Refuses if it could not."""
    require_game_master(site, master)
    with site.database.read() as tx:
        league = require_league_master(tx, master, league_id)
        members = [each for each in league_members.of_league(tx, league_id) if each.is_playing]
        for member in members:
            _require_invitable(tx, master, member)
        unfinished = sum(game.status not in ENDED for game in games.of_league(tx, league_id))
    return NextRound(league, members, _sizes(league, len(members)), unfinished)


def start_round(
    site: Site,
    master: Person,
    league_id: str,
    deadline: str,
    number: int | None = None,
    request: str = "",
) -> list[str]:
    """Start all of the next round's games or none, and return their ids.

    With `number`, it must be that round. The same `request` again starts nothing.
    """
    first_id = id_from(site.links.digest("round", master.id, league_id, request or new_id()))
    league, members, sizes, _unfinished = next_round(site, master, league_id)
    with site.database.read() as tx:
        if games.find(tx, first_id):
            return []
        earlier = _earlier_tables(tx, league_id, members)
    number = league.rounds + 1 if number is None else number
    _require_next(league, number)
    by_id = {member.id: member for member in members}
    tables = draw_tables(list(by_id), sizes, earlier, secrets.SystemRandom())
    now = site.clock()  # Once, so that "in 3 weeks" is one moment at every table.
    prepared = [
        _prepare_game(league, [by_id[each] for each in table], deadline, now, place)
        for place, table in enumerate(tables, start=1)
    ]
    with locked_league(site, master, league_id) as (tx, league):
        _require_next(league, number)
        leagues.save(tx, replace(league, rounds=number))
        opened = []
        for place, (new, secret) in enumerate(prepared):
            game = creation.as_game(new, new_id() if place else first_id, master.id, secret, now)
            game.league_round = number
            opened.append(creation.open_game(site, tx, master, new, game, secret))
    for changes, stored in filter(None, opened):
        transaction.announce(site, changes, stored)
    return [stored.game.id for _changes, stored in filter(None, opened)]


def _require_next(league: League, number: int) -> None:
    if number != league.rounds + 1:
        raise Conflict(_("The next round is round {number}.", number=league.rounds + 1))


def _require_invitable(tx: Tx, master: Person, member: Member) -> None:
    person = people.get(tx, member.person_id) if member.person_id else None
    if person and not person.wants_invitations and person.id != master.id:
        raise Refusal(
            _("{name} has asked not to be invited. Let that member sit out.", name=member.name)
        )


def _sizes(league: League, members: int) -> list[int]:
    rules = find_rules(league.game_settings.game)
    sizes = table_sizes(members, rules.player_counts)
    if sizes is None:
        raise Refusal(
            _(
                "The members who play ({count}) cannot be split over tables of {game}.",
                count=members,
                game=rules.title,
            )
        )
    return sizes


def _prepare_game(
    league: League, table: list[Member], deadline: str, now: datetime, place: int
) -> tuple[NewGame, bytes]:
    """Make a table's game and secret. The cards may say who starts, so the seats turn to suit."""
    settings = league.game_settings
    which = _(": round {round}, table {table}", round=league.rounds + 1, table=place)
    suffix = Voice(settings.language).say(which)
    asked = NewGame(
        **settings.settings(),
        players=[Guest(member.name, member.email or "") for member in table],
        title=league.name[: LONGEST_TITLE - len(suffix)] + suffix,
        typed_deadline=deadline,
        league_id=league.id,
    )
    new, secret = check(asked, now), secrets.token_bytes(32)
    starter = Match.start(
        Setup(find_rules(new.game), len(table), new.options, secret)
    ).turns.starter
    new.players = [new.players[(seat - starter) % len(table)] for seat in range(len(table))]
    return new, secret


def _earlier_tables(tx: Tx, league_id: str, members: Sequence[Member]) -> list[list[str]]:
    """List past tables as member ids in order of play, with "" for whoever is not in `members`."""
    member_ids = {member.person_id: member.id for member in members}
    seated, tables = seats.in_league(tx, league_id), []
    for game in games.of_league(tx, league_id):
        if game.starter and game.status != "cancelled" and game.id in seated:
            sitters = seated[game.id]
            first = list(sitters).index(game.starter)
            order = [*sitters][first:] + [*sitters][:first]
            tables.append([member_ids.get(sitters[seat].person_id, "") for seat in order])
    return tables
