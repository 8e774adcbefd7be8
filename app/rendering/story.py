"""What happened in a game, in sentences, turn by turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.engine.entries import NoteKind
from app.engine.events import GAME_OVER, LAST_ROUND, TURN, SeenEvent
from app.engine.phrase import Phrase, _
from app.engine.rules import AnyRules
from app.engine.turns import Seat
from app.service.scenes import Scene


@dataclass
class TurnStory:
    seat: Seat | None
    """None for the set-up."""
    round: int
    lines: list[Phrase] = field(default_factory=list)


def whole_story(scene: Scene) -> list[TurnStory]:
    turns = [TurnStory(None, 0)]
    for event in scene.sight.events:
        if event.kind == TURN:
            turns.append(TurnStory(event.seat, event.facts["round"]))
        else:
            turns[-1].lines.append(_sentence(event, scene.sight.rules, scene.names))
    return [turn for turn in turns if turn.seat or turn.lines]


def since_last_turn(scene: Scene) -> list[TurnStory]:
    """From the reader's last finished turn on, or the last round's worth for a spectator.

    That turn is told too, since its ending, or a time-out, may be news to its own player.
    """
    turns, sight = whole_story(scene), scene.sight
    if sight.seat is None:
        return turns[-len(scene.names) - 1 :]
    finished = turns if sight.turns.over else turns[:-1]
    own = [index for index, turn in enumerate(finished) if turn.seat == sight.seat]
    return turns[own[-1] :] if own else turns


def _sentence(event: SeenEvent, rules: AnyRules, names: Mapping[Seat, str]) -> Phrase:
    name = names.get(event.seat or "")
    if event.kind == NoteKind.DEADLINE:
        return _("The deadline passed.")
    if event.kind == NoteKind.TIMEOUT:
        return _("{name} ran out of time, so the turn was finished cautiously.", name=name)
    if event.kind == LAST_ROUND:
        return _("This round is the last.")
    if event.kind == GAME_OVER:
        return _("The game is over.")
    return rules.describe(event, names)
