"""Creating a game."""

import secrets
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from app.engine.match import Match
from app.engine.phrase import _
from app.engine.piles import commitment
from app.engine.position import Setup
from app.engine.rules import AnyRules, Level
from app.engine.turns import seat_letters
from app.games import find_rules
from app.language import Language, Voice
from app.service import rates
from app.service.notices import mail_choices
from app.service.permissions import require_game_master, require_league_master
from app.service.refusals import TooOften
from app.service.site import Site
from app.service.starting import lobby, new_games
from app.service.starting.new_games import Guest, Plan
from app.service.table.looking import look
from app.service.typed import name_key
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer import transaction
from app.service.writer.changes import GameChanges
from app.store import games, people, seats
from app.store.database import Tx
from app.store.games import Game, StoredGame
from app.store.ids import id_from, new_id
from app.store.people import Person

_PRACTICE_RATE = rates.Rate("practice", 10, timedelta(hours=1))
_PRACTICE_SEATS = 4


def create_game(
    site: Site, master: Person, plan: Plan, *, request: str = "", secret: bytes | None = None
) -> VisitorView:
    """Deal, and mail the first player or the invitations. The same `request` makes one game."""
    require_game_master(site, master)
    game_id = id_from(site.links.digest("game", master.id, request)) if request else new_id()
    return _create(site, master, plan, secret or secrets.token_bytes(32), id=game_id)


def create_practice_game(
    site: Site, person: Person, game: str, level: Level, language: Language, *, request: str = ""
) -> VisitorView:
    """For anyone, against computer players. It sends no mail. The same `request` makes one game."""
    rules = find_rules(game)
    game_id = id_from(site.links.digest("practice", person.id, game, level, request or new_id()))
    opponents = practice_seats(rules) - 1
    wish = new_games.Wish(
        game,
        [Guest(computer=level)] * (opponents + 1),
        title=Voice(language).say(_("{game}: practice", game=rules.title)),
        language=language,
    )
    plan = new_games.check(wish, site.clock())
    others = [guest for guest in plan.players if name_key(guest.name) != name_key(person.name)]
    plan = replace(plan, players=[Guest(person.name), *others[:opponents]])
    with site.database.write() as tx:
        is_new = games.find(tx, game_id) is None
        if is_new and not rates.allows(site, tx, _PRACTICE_RATE, person.id):
            raise TooOften(_("You have started many practice games. Try again in an hour."))
    return _create(site, person, plan, secrets.token_bytes(32), id=game_id, is_practice=True)


def practice_seats(rules: AnyRules) -> int:
    return min(max(rules.player_counts[0], _PRACTICE_SEATS), rules.player_counts[-1])


def open_game(
    site: Site, tx: Tx, master: Person, plan: Plan, secret: bytes, **columns: Any
) -> tuple[GameChanges, StoredGame] | None:
    """For `transaction.announce`, after the commit. None if a game has the given `id` already."""
    for guest in plan.players:
        mail_choices.require_invitable(site, tx, master, guest.email, "players")
    game = replace(_new_game(plan, master, secret, site.clock()), **columns)
    match = Match.start(Setup(plan.rules, len(plan.players), plan.options, secret))
    stored = StoredGame(game, secret.hex(), 0, match.position.digest())
    if not games.add(tx, stored):
        return None
    _seat_players(tx, game, plan)
    changes = GameChanges(
        tx, site.settings, game.created_at, game, seats.of_game(tx, game.id), match
    )
    for seat in changes.players:
        lobby.invite(changes, seat)
    lobby.start_if_complete(changes)
    return changes, transaction.store(changes, stored)


def _create(site: Site, master: Person, plan: Plan, secret: bytes, **columns: Any) -> VisitorView:
    with site.database.write() as tx:
        if plan.league_id:
            require_league_master(tx, master, plan.league_id, lock=True)
        opened = open_game(site, tx, master, plan, secret, **columns)
    if opened:
        transaction.announce(site, *opened)
    return look(site, columns["id"], Visitor(master))


def _new_game(plan: Plan, master: Person, secret: bytes, now: datetime) -> Game:
    return Game(
        id=new_id(),
        game=plan.rules.name,
        rules_version=plan.rules.version,
        options=plan.options,
        commitment=commitment(secret),
        title=plan.title,
        language=plan.language,
        timezone=plan.zone.key,
        master_id=master.id,
        created_at=now,
        deadline=plan.deadline,
        turn_limit_seconds=plan.turn_limit.total_seconds(),
        status="waiting",
        round_limit=plan.round_limit,
        missed_limit=plan.missed_limit,
        league_id=plan.league_id,
    )


def _seat_players(tx: Tx, game: Game, plan: Plan) -> None:
    guests = list(plan.players)
    if plan.by_lot:
        secrets.SystemRandom().shuffle(guests)
    seated = zip(seat_letters(len(guests)), guests, strict=True)
    # In order of address, so that two games with the same new people cannot deadlock.
    for seat, guest in sorted(seated, key=lambda pair: pair[1].email):
        values: dict[str, Any] = {"name": guest.name, "language": guest.language or plan.language}
        if guest.is_open:
            values["state"] = "open"
        elif guest.computer:
            values["computer"] = guest.computer
        elif game.is_practice:
            values["person_id"] = game.master_id
        else:
            values["person_id"] = people.find_or_add(tx, guest.email, guest.name).id
            if plan.waits and values["person_id"] != game.master_id:
                values["state"] = "invited"
        seats.add(tx, game.id, seat, **values)
