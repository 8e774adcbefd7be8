"""A game's past, as one visitor may see it."""

from datetime import timedelta
from typing import NamedTuple

from app.engine import retrospect
from app.engine.entries import NoteKind
from app.engine.events import SeenEvent
from app.engine.retrospect import Frame, Hindsight
from app.engine.turns import Seat
from app.service.logbook.matches import as_entry, setup_of
from app.service.site import Site
from app.service.table.scenes import Scene
from app.store import entries, games


class Step(NamedTuple):
    """One position in the replay. Steps count from 0, the opening."""

    number: int
    last: int
    turn_starts: list[int]
    sight: Hindsight
    events: list[SeenEvent]
    """What led here from the step before."""


def step(site: Site, scene: Scene, number: int) -> Step:
    """The nearest step that there is."""
    course = _frames(site, scene)
    number = min(max(number, 0), len(course) - 1)
    after = course[number - 1].entry if number else -1
    return Step(
        number=number,
        last=len(course) - 1,
        turn_starts=_turn_starts(course),
        sight=Hindsight.of(course[number], scene.sight),
        events=[each for each in scene.sight.events if after < each.entry <= course[number].entry],
    )


def after_turn(site: Site, scene: Scene, number: int) -> Hindsight:
    """The position once that many turns were finished."""
    course = _frames(site, scene)
    return Hindsight.of(course[_turn_starts(course)[number]], scene.sight)


def scores(site: Site, scene: Scene) -> dict[Seat, list[int]]:
    return retrospect.scores_by_round(_frames(site, scene))


def time_paused(site: Site, scene: Scene) -> timedelta:
    """In the pauses that have ended."""
    ends = [event.entry for event in scene.sight.events if event.kind == NoteKind.RESUMED]
    if not ends:
        return timedelta()
    with site.database.read() as tx:
        log = entries.between(tx, scene.game.id, 0, ends[-1])
    total, since = timedelta(), None
    for entry in log:
        if entry.event == NoteKind.PAUSED:
            since = since or entry.at
        elif entry.event == NoteKind.RESUMED and since:
            total, since = total + (entry.at - since), None
    return total


def _turn_starts(course: list[Frame]) -> list[int]:
    turns = [frame.position.turns.finished for frame in course]
    return [index for index, turn in enumerate(turns) if turns[index - 1 : index] != [turn]]


def _frames(site: Site, scene: Scene) -> list[Frame]:
    with site.database.read() as tx:
        stored = games.find(tx, scene.game.id)
        assert stored is not None
        log = entries.between(tx, scene.game.id, 0, stored.log_length)
    return retrospect.frames(setup_of(stored, len(scene.names)), map(as_entry, log))
