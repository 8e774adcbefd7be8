"""Starting a league's next round."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from app.engine.match import Match
from app.engine.phrase import _
from app.engine.position import Setup
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.game_settings import GameSettings
from app.games import find_rules
from app.language import Voice
from app.service.leagues.access import locked_league
from app.service.leagues.proposals import NextRound, SeatingKind, next_round
from app.service.leagues.seating import Seating
from app.service.refusals import Conflict, FieldProblems
from app.service.site import Site
from app.service.starting import creation
from app.service.starting.new_games import Guest, NewGame, check, check_settings
from app.service.typed import LONGEST_TITLE
from app.service.writer.storing import announce
from app.store import games, league_members, leagues
from app.store.ids import id_from, new_id
from app.store.league_members import Member
from app.store.leagues import League
from app.store.people import Person


@dataclass(frozen=True)
class RoundChoices:
    """What a game master has chosen for one round. What is None is left to the league."""

    kind: SeatingKind = "meeting"
    tables: Seating | None = None
    settings: GameSettings | None = None
    season: int | None = None
    """If given, the season that must still be open."""
    rules_text: str = ""


def start_round(
    site: Site,
    master: Person,
    league_id: str,
    deadline: str,
    number: int | None = None,
    request: str = "",
    choices: RoundChoices | None = None,
) -> list[str]:
    """Start all of the next round's games or none, and return their ids.

    With `number`, it must be that round. The same `request` again starts nothing.
    """
    coming, choices = next_round(site, master, league_id), choices or RoundChoices()
    if request and was_started_by(site, master, coming, request):
        return []
    first_id = _first_game_id(site, master, league_id, request or new_id())
    league, members = coming.seen.league, coming.members
    which = (choices.season or league.season, league.rounds + 1 if number is None else number)
    _require_next(league, *which)
    settings, problems = replace(choices.settings or league.game_settings), FieldProblems()
    check_settings(settings, problems)
    problems.raise_any()
    rules, is_final = find_rules(settings.game), choices.kind == "final"
    tables = coming.propose(choices.kind, rules) if choices.tables is None else choices.tables
    check_tables(tables, members, rules, master, is_final=is_final)
    now = site.clock()  # Once, so that "in 3 weeks" is one moment at every table.
    prepared = [
        _prepare_game(
            NewGame(
                **settings.settings(),
                players=[Guest(members[each].name, members[each].email or "") for each in table],
                title=_title(league, settings, None if is_final else place),
                typed_deadline=deadline,
                league_id=league_id,
                rules_text=choices.rules_text,
            ),
            now,
        )
        for place, table in enumerate(tables, start=1)
    ]
    with locked_league(site, master, league_id) as (tx, league):
        if games.find(tx, first_id):
            return []
        _require_next(league, *which)
        if any(
            members.get(each.id, each) != each for each in league_members.of_league(tx, league_id)
        ):
            raise Conflict(_("The members have just changed. Look at the tables, and try again."))
        leagues.save(tx, replace(league, rounds=league.rounds + 1, ends_in_final=is_final))
        league_members.end_skipping(tx, league_id)
        opened = []
        for place, (new, secret) in enumerate(prepared):
            game = creation.as_game(new, new_id() if place else first_id, master.id, secret, now)
            game.league_season, game.league_round = which
            opened.append(creation.open_game(site, tx, master, new, game, secret))
    for each in filter(None, opened):
        announce(site, each)
    return [each.after.game.id for each in filter(None, opened)]


def was_started_by(site: Site, master: Person, coming: NextRound, request: str) -> bool:
    """Whether this very request has started a round before."""
    first_id = _first_game_id(site, master, coming.seen.league.id, request)
    return any(game.id == first_id for game in coming.seen.all_games)


def check_tables(
    tables: Seating,
    members: Mapping[str, Member],
    rules: AnyRules,
    master: Person,
    *,
    is_final: bool,
) -> None:
    """Refuse tables that cannot start, with the first reason."""
    if not tables:
        raise Refusal(_("Nobody is seated."))
    if is_final and len(tables) > 1:
        raise Refusal(_("A final has one table."))
    for member_id, seats in Counter(each for table in tables for each in table).items():
        if member_id not in members:
            raise Refusal(_("Someone at these tables has left the league, or has no address."))
        member = members[member_id]
        if seats > 1:
            raise Refusal(_("{name} is seated twice.", name=member.name))
        if member.skips_round:
            raise Refusal(_("{name} has asked to sit out this round.", name=member.name))
        if not member.is_invitable and member.person_id != master.id:
            raise Refusal(
                _("{name} has asked not to be invited. Let that member sit out.", name=member.name)
            )
    for place, table in enumerate(tables, start=1):
        if len(table) not in rules.player_counts and len(rules.player_counts) == 1:
            raise Refusal(
                _(
                    "{game} is for {needed} players, and table {table} has {count}.",
                    game=rules.title,
                    needed=rules.player_counts[0],
                    table=place,
                    count=len(table),
                )
            )
        if len(table) not in rules.player_counts:
            raise Refusal(
                _(
                    "{game} is for {least} to {most} players, and table {table} has {count}.",
                    game=rules.title,
                    least=rules.player_counts[0],
                    most=rules.player_counts[-1],
                    table=place,
                    count=len(table),
                )
            )


def _first_game_id(site: Site, master: Person, league_id: str, request: str) -> str:
    return id_from(site.links.digest("round", master.id, league_id, request))


def _require_next(league: League, season: int, number: int) -> None:
    if season != league.season:
        raise Conflict(_("The open season is season {number}.", number=league.season))
    if number != league.rounds + 1:
        raise Conflict(_("The next round is round {number}.", number=league.rounds + 1))


def _title(league: League, settings: GameSettings, table: int | None) -> str:
    which = _(": round {round}, table {table}", round=league.rounds + 1, table=table)
    suffix = Voice(settings.language).say(which if table else _(": final"))
    return league.name[: LONGEST_TITLE - len(suffix)] + suffix


def _prepare_game(asked: NewGame, now: datetime) -> tuple[NewGame, bytes]:
    """Make a table's game and secret. The cards may say who starts, so the seats turn to suit."""
    new, secret, size = check(asked, now), secrets.token_bytes(32), len(asked.players)
    starter = Match.start(Setup(find_rules(new.game), size, new.options, secret)).turns.starter
    new.players = [new.players[(seat - starter) % size] for seat in range(size)]
    return new, secret
