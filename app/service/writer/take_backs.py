"""Rewinding a game, and the request for that which the table decides on."""

from collections.abc import Callable, Mapping
from typing import Any

from app.engine.entries import LogEvent
from app.engine.seat_view import SeatView
from app.engine.turns import Seat, Turns
from app.service import log_events
from app.service.notices import game_mails, posts
from app.service.take_back_terms import facts_of
from app.service.writer import absences
from app.service.writer.changes import GameChanges
from app.store.entries import Author
from app.store.games import TakeBack
from app.store.seats import Player

Record = Callable[..., int]
"""Adds a log event with the facts that it is given, and returns its number."""


def voters(
    players: Mapping[Seat, Player], turns: Turns, asker: Seat | None, *, is_master: bool
) -> list[Seat]:
    """The other people at the table, without those who are out or for whom the computer stands in.

    They count if nobody else is left. A game master could have marked people as away, so must ask
    those too.
    """
    others = [p for p in _playing(players, turns) if p.seat != asker]
    present = [p for p in others if p.seat not in turns.out and (is_master or not p.stand_in)]
    return [p.seat for p in present or others]


def ask(
    changes: GameChanges, seat: Seat | None, turns: int, asked: list[Seat], record: Record
) -> None:
    """Put a take-back to the seats that are `asked`, and tell the others."""
    entry, match = record(turns=turns), changes.match
    changes.game.take_back = TakeBack(
        entry=entry,
        seat=seat,
        turns=turns,
        turn=match.turns.finished,
        voters=asked,
        agreed=[],
        people=_people(changes),
        terms=facts_of(SeatView(match, None), turns),
    )
    for each in filter(None, [seat, *asked]):
        changes.players[each].asked_from = match.version_for(each)
    for other in _playing(changes.players, match.turns):
        if other.seat != seat:
            changes.tell(other.seat, game_mails.take_back, entry=entry)


def agree(changes: GameChanges, request: TakeBack, player: Player) -> list[Seat]:
    """Count a yes, and rewind if it is the last. Returns the seats that have yet to answer."""
    agreed = [seat for seat in request["voters"] if seat in (player.seat, *request["agreed"])]
    changes.game.take_back = {**request, "agreed": agreed}
    if agreed == request["voters"]:
        rewind_for(changes, request["seat"], request["turns"], agreed)
    return [seat for seat in request["voters"] if seat not in agreed]


def turn_down(changes: GameChanges, request: TakeBack, player: Player) -> None:
    """End a request because a voter says no, or its asker withdraws it. It cannot come again."""
    is_own = player.seat == request["seat"]
    kind = log_events.TAKE_BACK_WITHDRAWN if is_own else log_events.TAKE_BACK_REFUSED
    entry = changes.add_event(LogEvent(kind, player.seat), Author.PLAYER)
    if request["seat"]:
        changes.players[request["seat"]].may_take_back = False
    _close(changes, request, entry, unless=player.seat)


def follow_request(changes: GameChanges) -> None:
    """Let a request lapse if the game has moved on, or ask again if more cards have been seen."""
    game, request = changes.game, changes.game.take_back
    if request is None:
        return
    is_reseated = any(changes.players[seat].asked_from is None for seat in _involved(request))
    now = (changes.match.turns.finished, _people(changes))
    if game.finished_at:
        _forget_request(changes)
    elif is_reseated or now != (request["turn"], request["people"]):
        entry = changes.add_event(LogEvent(log_events.TAKE_BACK_LAPSED), Author.CLOCK)
        _close(changes, request, entry)
    elif (terms := facts_of(SeatView(changes.match, None), request["turns"])) != request["terms"]:
        game.take_back = {**request, "terms": terms, "agreed": []}
        for seat in request["voters"]:
            changes.players[seat].asked_from = changes.match.version_for(seat)
        for seat in request["agreed"]:
            changes.tell(seat, game_mails.take_back, entry=request["entry"], again=True)


def rewind_for(changes: GameChanges, seat: Seat | None, turns: int, agreed: list[Seat]) -> None:
    """Rewind because a player has asked for it."""

    def record(**facts: Any) -> int:
        event = LogEvent(log_events.REWOUND, seat, {**facts, "agreed": agreed})
        return changes.add_event(event, Author.PLAYER)

    rewind(changes, turns, record)
    if seat is None:
        changes.tell_master(changes.match.last_rewind, unless_among=[])
    player = changes.players.get(seat or "")
    if (
        player
        and player.stand_in
        and player in changes.awaited
        and player in _playing(changes.players, changes.match.turns)
    ):
        _let_play(changes, player)


def _let_play(changes: GameChanges, player: Player) -> None:
    """Keep the computer from playing the turn that its player has got back."""
    if player.away_until:
        absences.wait_for(player, changes)
    else:
        changes.take_back_seat(player, Author.PLAYER)
    changes.restart_turn(player)


def rewind(changes: GameChanges, turns: int, record: Record) -> None:
    """Go back to the start of an earlier turn, and tell everyone."""
    game, now = changes.game, changes.match.turns
    if game.deadline and game.deadline <= changes.now and not now.called_round:
        # It passed in a round that was the last anyway. It must not end an earlier one.
        changes.add_event(LogEvent(log_events.DEADLINE), Author.CLOCK)
    _forget_request(changes)
    _forgive_time_outs(changes, turns)
    had_plan = [seat for seat, each in changes.players.items() if each.planned_moves]
    for player in changes.players.values():
        player.plan, player.may_take_back = None, False
    entry = record(**facts_of(SeatView(changes.match, None), turns))
    for seat in changes.players:
        changes.tell(seat, game_mails.news, entry=entry, had_plan=seat in had_plan)
    changes.tell_channels(posts.game_rewound, turns=turns)


def _forgive_time_outs(changes: GameChanges, turns: int) -> None:
    """Do not hold it against a player that a turn which is taken back ran out."""
    for event in changes.match.told_since(changes.match.turns.finished - turns):
        player = changes.players.get(event.seat or "")
        is_time_out = isinstance(event, LogEvent) and event.kind == log_events.TIMEOUT
        if is_time_out and player and player.missed:
            was_stood_in_for = player.stand_in and player.missed >= changes.game.missed_limit
            player.missed -= 1
            has_resigned = player.seat in changes.match.turns.resigned
            if was_stood_in_for and not (player.away_until or has_resigned):
                changes.take_back_seat(player, Author.CLOCK)


def _close(changes: GameChanges, request: TakeBack, entry: int, unless: Seat = "") -> None:
    if request["seat"] is None:
        changes.tell_master(entry, unless_among=[])
    for player in _playing(changes.players, changes.match.turns):
        if player.asked_from is not None and player.seat != unless:
            changes.tell(player.seat, game_mails.news, entry=entry)
    _forget_request(changes)


def _involved(request: TakeBack) -> list[Seat]:
    return [seat for seat in (request["seat"], *request["voters"]) if seat]


def _forget_request(changes: GameChanges) -> None:
    changes.game.take_back = None
    for player in changes.players.values():
        player.asked_from = None


def _playing(players: Mapping[Seat, Player], turns: Turns) -> list[Player]:
    return [each for each in players.values() if each.person and each.seat not in turns.resigned]


def _people(changes: GameChanges) -> list[str]:
    return [each.person_id or "" for each in _playing(changes.players, changes.match.turns)]
