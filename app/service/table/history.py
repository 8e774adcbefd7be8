"""A game's past, as one visitor may see it."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from app.engine import history
from app.engine.events import GAME_OVER, TURN, SeenEvent
from app.engine.history import PastView
from app.engine.past import Frame
from app.engine.turns import Seat, Turns
from app.service.crowds import MOST_NAMED
from app.service.matches import as_entry, find_game, setup_of
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.store import entries


class ReplayStep(NamedTuple):
    """One position in a replay. Steps count from 0."""

    number: int
    last: int
    turn_starts: list[int]
    seat_view: PastView
    turns: Turns
    """With the step's player still on turn, for rules that can show that."""
    events: list[SeenEvent]
    """What led here from the step before."""


def replay_step(site: Site, seen: VisitorView, number: int) -> ReplayStep:
    """A step of the whole game: one move that has something to tell."""
    return _step(seen, _frames(site, seen), seen.seat_view.events, number)


def recap_step(seen: VisitorView, number: int) -> ReplayStep:
    """A step of what happened since the visitor last moved. A run of one event is one step."""
    seat_view = seen.seat_view
    starts = [
        index for index, event in enumerate(seat_view.events) if event.kind in (TURN, GAME_OVER)
    ]
    events, course = (
        seat_view.events[starts[seat_view.first_unseen_turn] :],
        seat_view.unseen_frames(),
    )
    kinds = _kinds_by_entry(events)
    last_of_runs = [
        frame
        for frame, following in zip_longest(course, course[1:])
        if following is None
        or len(kinds[frame.entry]) > 1
        or TURN in kinds[frame.entry]
        or kinds[frame.entry] != kinds[following.entry]
    ]
    return _step(seen, last_of_runs, events, number)


def _step(
    seen: VisitorView, course: list[Frame], events: list[SeenEvent], number: int
) -> ReplayStep:
    """The step with this number, or the nearest that there is."""
    kinds = _kinds_by_entry(events)
    course = [course[0], *(frame for frame in course[1:] if kinds[frame.entry])]
    number = min(max(number, 0), len(course) - 1)
    frame = course[number]
    after, earlier = course[number - 1] if number else (-1, frame.position.handed_over)
    keeps_turn = seen.seat_view.rules.shows_between_turns
    return ReplayStep(
        number=number,
        last=len(course) - 1,
        turn_starts=_turn_starts(course),
        seat_view=PastView.of(frame, seen.seat_view, earlier),
        turns=(earlier if earlier and keeps_turn else frame.position).turns,
        events=[each for each in events if after < each.entry <= frame.entry],
    )


def _kinds_by_entry(events: list[SeenEvent]) -> defaultdict[int, set[str]]:
    kinds: defaultdict[int, set[str]] = defaultdict(set)
    for event in events:
        kinds[event.entry].add(event.kind)
    return kinds


def after_turn(site: Site, seen: VisitorView, number: int) -> PastView:
    """The position once that many turns were finished."""
    course = _frames(site, seen)
    return PastView.of(course[_turn_starts(course)[number]], seen.seat_view)


def scores(site: Site, seen: VisitorView) -> dict[Seat, list[int]]:
    """Each seat's score by round. At a large table, the visitor and the best come first."""
    by_seat = history.scores_by_round(_frames(site, seen))
    if len(by_seat) <= MOST_NAMED:
        return by_seat
    first = [seen.seat_view.seat, *(place.seat for place in seen.ranking), *by_seat]
    return {seat: by_seat[seat] for seat in first if seat}


def _turn_starts(course: list[Frame]) -> list[int]:
    turns = [frame.position.turns.finished for frame in course]
    return [index for index, turn in enumerate(turns) if turns[index - 1 : index] != [turn]]


def _frames(site: Site, seen: VisitorView) -> list[Frame]:
    with site.database.read() as tx:
        stored = find_game(tx, seen.game.id)
        log = entries.between(tx, seen.game.id, 0, stored.log_length)
    return history.frames(setup_of(stored, len(seen.names)), map(as_entry, log))
