"""All that a game's package imports from Turnpost. These names stay in every later release."""

from app.engine.events import SeenEvent, SeenTurn
from app.engine.moves import Move, Offer, read_words, tidy
from app.engine.options import Counts, Number, Options, Preset, Series
from app.engine.phrase import Phrase, _, joined, ngettext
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
