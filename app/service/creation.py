"""Starting a game."""

import secrets
from dataclasses import replace
from datetime import datetime

from app.engine.match import Match
from app.engine.piles import commitment
from app.engine.position import Setup
from app.engine.turns import seat_letters
from app.service import clocks
from app.service.ledger import Ledger
from app.service.people import require_game_master
from app.service.plans import Plan
from app.service.scenes import Scene, look
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import games, outbox, people, seats
from app.store.database import Tx
from app.store.games import Game, StoredGame
from app.store.ids import id_from, new_id
from app.store.people import Person


def create_game(
    site: Site, master: Person, plan: Plan, *, request: str = "", secret: bytes | None = None
) -> Scene:
    """Deal, and mail the first player. The same `request` twice makes one game."""
    require_game_master(site, master)
    game_id = id_from(site.links.digest("game", master.id, request)) if request else new_id()
    secret = secret or secrets.token_bytes(32)
    match = Match.start(Setup(plan.rules, len(plan.players), plan.options, secret))
    with site.database.write() as tx:
        game = _new_game(game_id, plan, master, secret, site.clock())
        stored = StoredGame(game, secret.hex(), 0, match.position.digest())
        if games.add(tx, stored):
            _seat_players(tx, game, plan)
            _start(tx, stored, match)
    site.mail_waiting.set()
    return look(site, game_id, Visitor(master))


def _start(tx: Tx, stored: StoredGame, match: Match) -> None:
    game = stored.game
    ledger = Ledger(tx, game.created_at, game, seats.of_game(tx, game.id), match)
    ledger.start_turn()
    clocks.set_alarm(ledger)
    games.save(tx, stored, replace(stored, game=ledger.game))
    outbox.queue(tx, ledger.notices, ledger.now)


def _new_game(game_id: str, plan: Plan, master: Person, secret: bytes, now: datetime) -> Game:
    return Game(
        id=game_id,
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
    )


def _seat_players(tx: Tx, game: Game, plan: Plan) -> None:
    guests = list(plan.players)
    if plan.by_lot:
        secrets.SystemRandom().shuffle(guests)
    seated = zip(seat_letters(len(guests)), guests, strict=True)
    # In order of address, so that two games with the same new people cannot deadlock.
    for seat, guest in sorted(seated, key=lambda pair: pair[1].email):
        person = people.find_or_add(tx, guest.email, guest.name)
        language = guest.language or plan.language
        seats.add(tx, game.id, seat, person_id=person.id, name=guest.name, language=language)
