"""A game's past, as one visitor may see it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from app.engine.events import GAME_OVER, TURN, SeenEvent
from app.engine.history import Course, PastView, turn_starts_in
from app.engine.past import Frame
from app.engine.turns import Seat, Turns
from app.service.crowds import MOST_NAMED
from app.service.site import Site
from app.service.visitor_view import VisitorView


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
    course = _course(site, seen)
    return _step(seen, course.steps, course.first_steps, number, seen.seat_view.events_between)


def recap_step(seen: VisitorView, number: int) -> ReplayStep:
    """A step of what happened since the visitor last moved. A run of one event is one step."""
    seat_view = seen.seat_view
    course = seat_view.unseen_frames()
    events = seat_view.events_between(course[0].entry, None)
    start = next(place for place, event in enumerate(events) if event.kind in (TURN, GAME_OVER))
    events = events[start:]
    kinds = _kinds_by_entry(events)
    last_of_runs = [
        frame
        for frame, following in zip_longest(course, course[1:])
        if following is None
        or len(kinds[frame.entry]) > 1
        or TURN in kinds[frame.entry]
        or kinds[frame.entry] != kinds[following.entry]
    ]
    steps = [last_of_runs[0], *(frame for frame in last_of_runs[1:] if kinds[frame.entry])]

    def between(first: int, last: int) -> list[SeenEvent]:
        return [each for each in events if first <= each.entry <= last]

    return _step(seen, steps, turn_starts_in(steps), number, between)


def _step(
    seen: VisitorView,
    course: list[Frame],
    turn_starts: list[int],
    number: int,
    events_between: Callable[[int, int], list[SeenEvent]],
) -> ReplayStep:
    """The step with this number, or the nearest that there is."""
    number = min(max(number, 0), len(course) - 1)
    frame = course[number]
    after, earlier = course[number - 1] if number else (-1, frame.position.handed_over)
    keeps_turn = seen.seat_view.rules.shows_between_turns
    return ReplayStep(
        number=number,
        last=len(course) - 1,
        turn_starts=turn_starts,
        seat_view=PastView.of(frame, seen.seat_view, earlier),
        turns=(earlier if earlier and keeps_turn else frame.position).turns,
        events=events_between(after + 1, frame.entry),
    )


def _kinds_by_entry(events: list[SeenEvent]) -> defaultdict[int, set[str]]:
    kinds: defaultdict[int, set[str]] = defaultdict(set)
    for event in events:
        kinds[event.entry].add(event.kind)
    return kinds


def after_turn(site: Site, seen: VisitorView, number: int) -> PastView:
    """The position once that many turns were finished."""
    return PastView.of(_course(site, seen).turn_starts[number], seen.seat_view)


def scores(site: Site, seen: VisitorView) -> dict[Seat, list[int]]:
    """Each seat's score by round. At a large table, the visitor and the best come first."""
    by_seat = _course(site, seen).scores
    if len(by_seat) <= MOST_NAMED:
        return by_seat
    first = [seen.seat_view.seat, *(place.seat for place in seen.ranking), *by_seat]
    return {seat: by_seat[seat] for seat in first if seat}


def _course(site: Site, seen: VisitorView) -> Course:
    return site.courses.load(site.database, seen.game.id, seen.seat_view)
