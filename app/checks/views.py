"""Checks of what a game shows and tells its players."""

import pickle
from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from app.checks.check import Failed, brief, check
from app.checks.moments import Moment
from app.checks.subject import Subject
from app.checks.watching import watching
from app.checks.wording import require_sayable
from app.engine.events import GAME_OVER, LAST_ROUND, TURN, SeenEvent, SeenLogEvent
from app.engine.phrase import Phrase
from app.engine.turns import Seat
from app.records.state import State, state_fields

_MOST_CLAUSES = 3


@check("Every view can be sent as JSON")
def views(game: Subject) -> None:
    with watching(game.rules):
        for playout in game.playouts:
            for moment in map(game.at, [playout.moments[0], *playout.sample(4), playout.end]):
                for viewer in viewers_of(moment):
                    game.doing = f"For {viewer_name(viewer)}."
                    _check_view(game, moment, viewer)


@check("Every event has a sentence")
def events(game: Subject) -> None:
    for phrase in sentences(game):
        require_sayable(phrase)


@check("Every turn can be summarised")
def summaries(game: Subject) -> None:
    for phrase in summary_phrases(game):
        require_sayable(phrase)


def viewers_of(moment: Moment) -> list[Seat | None]:
    """An awaited seat, another seat and a spectator."""
    turns = moment.turns
    waiting = [seat for seat in reversed(turns.seats) if seat not in turns.awaited]
    return [*dict.fromkeys([*turns.awaited[:1], *turns.out[:1], *waiting[:1], None])]


def viewer_name(viewer: Seat | None) -> str:
    return f"seat {viewer}" if viewer else "a spectator"


def names_at(moment: Moment) -> dict[Seat, str]:
    return {seat: f"Player {seat}" for seat in moment.turns.seats}


def sentences(game: Subject) -> Iterator[Phrase]:
    """Describe each event once, both with its secrets and without."""
    seen: set[str] = set()
    for playout in game.playouts:
        names = names_at(playout.end)
        for moment in playout.moments[-2:]:
            for event in game.sight(moment, None).events:
                if _is_the_games(event) and (key := repr(event[:3])) not in seen:
                    seen.add(key)
                    game.at(playout.moments[event.entry])
                    game.doing = f"For the event “{event.kind}”, with {brief(dict(event.facts))}."
                    yield _sentence(game.rules.describe(event, names))


def summary_phrases(game: Subject) -> Iterator[Phrase]:
    if not (game.has("summarise_turn") or game.has("summarise_for")):
        return
    for playout in game.playouts:
        end = game.at(playout.end)
        names = names_at(end)
        for reader in end.turns.seats[:5]:
            for turn in game.sight(end, reader).seen_turns:
                yield from game.rules.summarise_for(reader, turn.events, names) or ()
                for part in turn.parts():
                    clauses = game.rules.summarise_turn(part, reader) or ()
                    if len(clauses) > _MOST_CLAUSES:
                        raise Failed(f"`summarise_turn` gives more than {_MOST_CLAUSES} clauses.")
                    yield from clauses


def _is_the_games(event: SeenEvent) -> bool:
    return not isinstance(event, SeenLogEvent) and event.kind not in (TURN, LAST_ROUND, GAME_OVER)


def _sentence(phrase: object) -> Phrase:
    if not isinstance(phrase, Phrase):
        raise Failed(f'`describe` gives {brief(phrase)}. It must give a phrase: `_("…")`.')
    for gap, value in phrase.values.items():
        if value is None and f"{{{gap}}}" in phrase.text:
            raise Failed(
                f"`describe` fills {{{gap}}} with None: “{phrase.text}” An event's `secrets` are "
                "missing for other readers, who need a sentence of their own."
            )
    return phrase


def _check_view(game: Subject, moment: Moment, viewer: Seat | None) -> None:
    sight = game.sight(moment, viewer)
    fields = state_fields(sight, names_at(moment), "")
    try:
        shown = State(**fields).model_dump(mode="json")["view"]
    except (PydanticSerializationError, ValidationError, TypeError) as error:
        raise Failed(
            f"The API cannot show the view as JSON: {error}. A view holds dataclasses, tuples, "
            "dicts, strings and numbers."
        ) from None
    if not isinstance(shown, dict):
        raise Failed(f"The API shows the view as {brief(shown)}. Make it a frozen dataclass.")
    if sight.view != game.sight(moment, viewer).view:
        raise Failed("`view` gives two views of one board that are not equal.")
    try:
        pickle.dumps(sight.view)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise Failed(f"The view cannot be sent to the computer's process: {error}") from None
