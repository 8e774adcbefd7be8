"""Starting a league's next round."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from app.engine.match import Match
from app.engine.phrase import _
from app.engine.position import Setup
from app.engine.refusals import Refusal
from app.games import find_rules
from app.language import Voice
from app.service import creation, log, plans
from app.service.leagues.office import Defaults, require_league_master, running
from app.service.leagues.seating import draw_tables, table_sizes
from app.service.people import require_game_master
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.typed import LONGEST_TITLE
from app.store import games, leagues, seats
from app.store.database import Tx
from app.store.leagues import League, Member
from app.store.people import Person


def start_round(
    site: Site, master: Person, league_id: str, deadline: str, number: int | None = None
) -> list[str]:
    """All of its games, or none. Returns their ids.

    With `number`, only if that is the next round, so that asking twice starts one.
    """
    require_game_master(site, master)
    with site.database.read() as tx:
        league = require_league_master(tx, master, league_id)
        members = [
            each for each in leagues.members(tx, league_id) if each.is_playing and each.email
        ]
        earlier = _earlier_tables(tx, league_id, members)
    number = number or league.rounds + 1
    tables = _draw(league, members, earlier)
    deals = [
        _deal(site, league, table, deadline, number, place)
        for place, table in enumerate(tables, start=1)
    ]
    with running(site, master, league_id) as (tx, league):
        if number != league.rounds + 1:
            raise Conflict(_("The next round is round {number}.", number=league.rounds + 1))
        leagues.change(tx, league_id, rounds=number)
        opened = [
            creation.open_game(site, tx, master, plan, secret, league_round=number)
            for plan, secret in deals
        ]
    for ledger, stored in filter(None, opened):
        log.announce(site, ledger, stored)
    return [stored.game.id for _ledger, stored in filter(None, opened)]


def _draw(
    league: League, members: Sequence[Member], earlier: list[list[str]]
) -> list[list[Member]]:
    rules = find_rules(Defaults(**league.defaults).game)
    sizes = table_sizes(len(members), rules.player_counts)
    if sizes is None:
        raise Refusal(
            _(
                "The members who play ({count}) cannot be split over tables of {game}.",
                count=len(members),
                game=rules.title,
            )
        )
    by_id = {member.id: member for member in members}
    tables = draw_tables(list(by_id), sizes, earlier, secrets.SystemRandom())
    return [[by_id[member_id] for member_id in table] for table in tables]


def _deal(
    site: Site, league: League, table: list[Member], deadline: str, number: int, place: int
) -> tuple[plans.Plan, bytes]:
    """The cards may say who starts, so the seats are turned until that is the table's first."""
    defaults = Defaults(**league.defaults)
    which = _(": round {round}, table {table}", round=number, table=place)
    suffix = Voice(defaults.language).say(which)
    wish = replace(
        defaults.wish([plans.Guest(member.name, member.email or "") for member in table]),
        title=league.name[: LONGEST_TITLE - len(suffix)] + suffix,
        deadline=deadline,
        league_id=league.id,
    )
    plan, secret = plans.check(wish, site.clock()), secrets.token_bytes(32)
    starter = Match.start(Setup(plan.rules, len(table), plan.options, secret)).turns.starter
    turned = [plan.players[(seat - starter) % len(table)] for seat in range(len(table))]
    return replace(plan, players=turned), secret


def _earlier_tables(tx: Tx, league_id: str, members: Sequence[Member]) -> list[list[str]]:
    """In order of play. Whoever is no member now stands there as nobody in particular."""
    member_ids = {member.person_id: member.id for member in members}
    seated, tables = seats.in_league(tx, league_id), []
    for game in games.of_league(tx, league_id):
        if game.starter and game.status != "cancelled" and game.id in seated:
            cards = seated[game.id]
            first = list(cards).index(game.starter)
            order = [*cards][first:] + [*cards][:first]
            tables.append([member_ids.get(cards[seat].person_id, "") for seat in order])
    return tables
