"""All that a game's package imports from Turnpost. These names stay in every later release."""

import sys
from dataclasses import dataclass

from app.engine.events import SeenEvent, SeenTurn
from app.engine.moves import Move, Offer, read_words, tidy
from app.engine.options import Counts, Number, Options, Preset, Series
from app.engine.phrase import Phrase, joined
from app.engine.piles import UNSEEN, Card
from app.engine.planner import Planner
from app.engine.race import race
from app.engine.refusals import BadSetup, IllegalMove, UnreadableMove
from app.engine.rules import Rules, Thought, Viewpoint
from app.engine.scores import ScorePart
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.engine.vocabulary import Choice, Rehearsal, Verb, Vocabulary

__all__ = [
    "UNSEEN",
    "BadSetup",
    "Card",
    "Choice",
    "Counts",
    "IllegalMove",
    "Move",
    "Number",
    "Offer",
    "Options",
    "Phrase",
    "Planner",
    "Preset",
    "Rehearsal",
    "Rules",
    "ScorePart",
    "Seat",
    "SeenEvent",
    "SeenTurn",
    "Series",
    "Step",
    "Thought",
    "Turns",
    "UnreadableMove",
    "Verb",
    "Viewpoint",
    "Vocabulary",
    "_",
    "joined",
    "ngettext",
    "race",
    "read_words",
    "tidy",
]


@dataclass(frozen=True, slots=True)
class GamePhrase(Phrase):
    """A phrase that is translated by the catalogue of the package that worded it."""

    module: str = ""


def _(text: str, /, **values: object) -> Phrase:
    """A message of the calling game, with `{name}` gaps. It is translated when it is shown."""
    return GamePhrase(text, values, module=_calling_module())


def ngettext(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """A message that depends on a count, which fills the gap `{n}`."""
    return GamePhrase(one, {"n": n, **values}, many, n, _calling_module())


def _calling_module() -> str:
    return str(sys._getframe(2).f_globals.get("__name__"))
