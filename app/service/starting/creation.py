"""Creating a game."""

import secrets
from dataclasses import replace
from datetime import datetime, timedelta

from app.engine.entries import LogEvent
from app.engine.match import Match
from app.engine.phrase import _
from app.engine.piles import commitment
from app.engine.position import Setup
from app.engine.rules import AnyRules, Level
from app.engine.turns import Seat, seat_letters
from app.games import find_rules
from app.games.refereed.refereeing import RULES_WRITTEN
from app.language import Language, Voice
from app.service import rates
from app.service.notices import mail_choices
from app.service.permissions import require_active, require_game_master, require_league_master
from app.service.refusals import NotFound, TooOften, about_field
from app.service.site import Site
from app.service.starting import lobby, new_games
from app.service.starting.new_games import Guest, NewGame
from app.service.table.looking import look
from app.service.typed import name_key
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer.changes import GameChanges
from app.service.writer.storing import Before, Finished, announce, finish, store
from app.store import games
from app.store.database import Tx
from app.store.entries import Author
from app.store.games import Game, StoredGame
from app.store.ids import id_from, new_id
from app.store.people import Person
from app.store.seats import Player

_PRACTICE_RATE = rates.Rate("practice", 10, timedelta(hours=1))
_PRACTICE_SEATS = 4


def create_game(
    site: Site, master: Person, new: NewGame, *, request: str = "", secret: bytes | None = None
) -> VisitorView:
    """Check a game, deal, and mail its players. The same `request` twice makes one game."""
    require_game_master(site, master)
    game_id = id_from(site.links.digest("game", master.id, request)) if request else new_id()
    if not (request and _exists(site, game_id)):
        _create(site, master, new_games.check(new, site.clock()), game_id, secret)
    return look(site, game_id, Visitor(master))


def create_practice_game(
    site: Site, person: Person, game: str, level: Level, language: Language, *, request: str = ""
) -> VisitorView:
    """Start a game against the computer, without mail. The same `request` makes one game."""
    rules = find_rules(game)
    game_id = id_from(site.links.digest("practice", person.id, game, level, request or new_id()))
    opponents = practice_seats(rules) - 1
    trial = NewGame(
        game=game,
        players=[Guest(computer=level)] * (opponents + 1),
        title=Voice(language).say(_("{game}: practice", game=rules.title)),
        language=language,
    )
    new = new_games.check(trial, site.clock())
    name = person.name or Voice(language).say(_("Player"))
    others = [guest for guest in new.players if name_key(guest.name) != name_key(name)]
    new.players = [Guest(name), *others[:opponents]]
    if not _exists(site, game_id):
        with site.database.write() as tx:
            if not rates.allows(site, tx, _PRACTICE_RATE, person.id):
                raise TooOften(_("You have started many practice games. Try again in an hour."))
        _create(site, person, new, game_id, is_practice=True)
    return look(site, game_id, Visitor(person))


def practice_seats(rules: AnyRules) -> int:
    """How many seats a game against the computer has. Raises `NotFound` if there is none."""
    if rules.is_refereed:
        raise NotFound(_("A refereed game needs a game master, so it cannot be practised."))
    return min(max(rules.player_counts[0], _PRACTICE_SEATS), rules.player_counts[-1])


def as_game(new: NewGame, game_id: str, master_id: str, secret: bytes, now: datetime) -> Game:
    return Game(
        **new.settings(),
        id=game_id,
        rules_version=find_rules(new.game).version,
        commitment=commitment(secret),
        title=new.title,
        master_id=master_id,
        created_at=now,
        deadline=new.deadline,
        league_id=new.league_id,
    )


def open_game(
    site: Site, tx: Tx, master: Person, new: NewGame, game: Game, secret: bytes
) -> Finished | None:
    """Store a checked game, for `announce` after the commit. None if its id is taken already."""
    match = Match.start(Setup(find_rules(new.game), len(new.players), new.options, secret))
    stored = StoredGame(game, secret.hex(), 0, match.digest())
    if not games.add(tx, stored):
        return None
    for guest in new.players:
        mail_choices.require_invitable(site, tx, master, guest.email, "players")
    with about_field("players"):
        players = _players(tx, master, new, game)
    changes = GameChanges(tx, site.settings, game.created_at, replace(game), players, match)
    if new.rules_text:
        facts = {"text": changes.add_text(master.id, new.rules_text)}
        changes.add_event(LogEvent(RULES_WRITTEN, None, facts), Author.MASTER)
    for seat in players:
        lobby.invite(changes, seat)
    lobby.start_if_complete(changes)
    finished = finish(Before(stored), changes)
    store(tx, [finished], changes.now)
    return finished


def _exists(site: Site, game_id: str) -> bool:
    with site.database.read() as tx:
        return games.find(tx, game_id) is not None


def _create(
    site: Site,
    master: Person,
    new: NewGame,
    game_id: str,
    secret: bytes | None = None,
    is_practice: bool = False,
) -> None:
    secret = secret or secrets.token_bytes(32)
    game = replace(as_game(new, game_id, master.id, secret, site.clock()), is_practice=is_practice)
    with site.database.write() as tx:
        if new.league_id:
            league = require_league_master(tx, master, new.league_id, lock=True)
            game.league_season = require_active(league).season
        opened = open_game(site, tx, master, new, game, secret)
    if opened:
        announce(site, opened)


def _players(tx: Tx, master: Person, new: NewGame, game: Game) -> dict[Seat, Player]:
    guests = list(new.players)
    if new.by_lot:
        secrets.SystemRandom().shuffle(guests)
    players, seated = {}, zip(seat_letters(len(guests)), guests, strict=True)
    # In order of address, so that two games with the same new people cannot deadlock.
    for seat, guest in sorted(seated, key=lambda pair: pair[1].email):
        players[seat] = lobby.as_player(tx, game, seat, guest, master, new.wait_for_all)
    return dict(sorted(players.items()))
