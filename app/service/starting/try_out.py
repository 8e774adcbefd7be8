"""A game against the computer for a visitor with no address. Nothing of it is stored.

A signed token holds the deal and the visitor's moves. The easy computer leaves nothing to chance,
so each request plays the game again from its start.
"""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.computer.thinking import MoveRequest, think
from app.engine.batch import play_batch
from app.engine.entries import ROUND_LIMIT, LogEvent, Played
from app.engine.match import Match
from app.engine.moves import AUTO, UNDO
from app.engine.options import read_options
from app.engine.phrase import _
from app.engine.position import Setup
from app.engine.rules import AnyRules
from app.games import GAMES
from app.language import Voice
from app.service.links import SeatClaim
from app.service.refusals import Conflict, NotFound, no_such_game
from app.service.site import Site
from app.service.starting.creation import as_game, practice_seats
from app.service.starting.new_games import NewGame
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.store.ids import new_id
from app.store.seats import Player

MOST_ROUNDS = 20
MOST_MOVES = 300
_OWN_SEAT = "A"


class _TryOut(NamedTuple):
    rules: AnyRules
    deal: str
    choices: tuple[int, ...] = ()
    """Each of the visitor's moves, by its place among the legal ones."""


def start(site: Site, game: str) -> str:
    """Start a game, and return its token."""
    return _token(site, _TryOut(_rules(game), new_id()))


def look(site: Site, game: str, token: str, voice: Voice) -> VisitorView:
    try_out = _read(site, game, token)
    rules, match = try_out.rules, _replayed(site, try_out)
    title, now = voice.say(_("{game}: practice", game=rules.title)), site.clock()
    new = NewGame(game=game, options=read_options(rules.options, {}), title=title)
    new.language, new.timezone = voice.language, str(voice.zone)
    unstored = as_game(new, "", "", _secret(site, try_out), now)
    unstored.status = "finished" if match.turns.over else "playing"
    unstored.started_at, unstored.is_practice = now, True
    own = Player("", _OWN_SEAT, voice.say(_("Guest")), voice.language)
    players = {_OWN_SEAT: own} | {
        seat: Player("", seat, f"Computer {number}", voice.language, computer="easy")
        for number, seat in enumerate(match.turns.seats[1:], start=1)
    }
    visitor = Visitor(claim=SeatClaim("", _OWN_SEAT, own.link_key))
    return replace(VisitorView.of(unstored, players, match, visitor, now), try_out=token)


def play(site: Site, game: str, token: str, moves: Sequence[str]) -> str:
    """Play moves, and return the new token. Raises a `Refusal` if one cannot be played."""
    try_out = _read(site, game, token)
    match, choices = _replayed(site, try_out), list(try_out.choices)
    batch = play_batch(match, _OWN_SEAT, moves)
    if batch.refusal:
        raise batch.refusal
    for entry in batch.entries:
        if entry.move == UNDO:
            choices.pop()
        else:
            choices.append([*map(str, match.position.legal_moves())].index(entry.move))
        match = match.append(entry)
    if len(choices) > MOST_MOVES:
        raise Conflict(_("This practice game has gone on long enough. Start a new one."))
    return _token(site, try_out._replace(choices=tuple(choices)))


def _replayed(site: Site, try_out: _TryOut) -> Match:
    rules = try_out.rules
    match = Match.start(Setup(rules, practice_seats(rules), {}, _secret(site, try_out)))
    match = _after_computer(match.append(LogEvent(ROUND_LIMIT, None, {"rounds": MOST_ROUNDS})))
    for choice in try_out.choices:
        legal = match.position.legal_moves()
        if choice >= len(legal):  # A later release's computer has played otherwise.
            raise _lost()
        match = _after_computer(match.append(Played(_OWN_SEAT, str(legal[choice]))))
    return match


def _after_computer(match: Match) -> Match:
    while seat := next((each for each in match.turns.awaited if each != _OWN_SEAT), None):
        batch = play_batch(match, seat, think(MoveRequest.for_seat(match, seat, "easy")))
        match = (batch if batch.entries else play_batch(match, seat, [AUTO])).match
    return match


def _rules(game: str) -> AnyRules:
    if game not in GAMES:
        raise no_such_game()
    return GAMES[game]


def _secret(site: Site, try_out: _TryOut) -> bytes:
    return site.links.digest("try-out deal", try_out.deal)


def _token(site: Site, try_out: _TryOut) -> str:
    return _signed(site, try_out.rules, "-".join([try_out.deal, *map(str, try_out.choices)]))


def _signed(site: Site, rules: AnyRules, body: str) -> str:
    return f"{body}.{site.links.tag('try-out', rules.name, str(rules.version), body)}"


def _read(site: Site, game: str, token: str) -> _TryOut:
    rules, body = _rules(game), token.rpartition(".")[0]
    if not (token.isascii() and hmac.compare_digest(token, _signed(site, rules, body))):
        raise _lost()
    deal, *choices = body.split("-")
    return _TryOut(rules, deal, tuple(map(int, choices)))


def _lost() -> NotFound:
    return NotFound(_("This practice game cannot go on. Start a new one from the front page."))
