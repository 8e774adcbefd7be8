"""What a game supplies so that its moves can be read from plain words.

Words stand for *terms*: "mol", "molletje" and "mole" all for `mole`. The reader finds the legal
moves whose terms fit the text best. It adds up points: the name of a move's part is worth 2, a
detail 1 and a cue what the game says. A move costs 1.5, and so does a word that it leaves over.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from app.engine.moves import Move
from app.engine.phrase import Phrase
from app.engine.turns import Seat

View = TypeVar("View")

# Terms that the reader supplies. It also gives "A1" and the like as they are written.
DONE = "done"
"""The player says that the turn is over."""
SEVERAL = "several"
"""A hint under which a game lists its plurals, so that "the moles" is not read as one."""
REMARK = "remark"
"""A hint under which a game lists words that comment on the game, such as "starves"."""


def player(seat: Seat) -> str:
    """The term for a seat's letter and for its player's name."""
    return f"player {seat}"


def is_player(term: str) -> bool:
    return term.startswith(player(""))


class Verb(NamedTuple):
    """One kind of move."""

    cues: Mapping[str, float]
    """The terms that point to it: 3 for its own verb, less for a hint, below 0 against it."""
    roles: tuple[str, ...] = ()
    """What its parts are. A part that is left out is taken from the last move with that role."""
    cost: float = 0
    """How much more evidence it needs than another kind."""
    needs_cue: bool = False
    """Whether it is never read from its parts alone."""
    is_implied: bool = False
    """Whether it may go unsaid when a later move needs it."""


class Choice(NamedTuple):
    """Something that a player may say now."""

    moves: tuple[Move, ...]
    """What it plays. Nothing, if it only says what has happened by itself."""
    parts: tuple[str, ...] = ()
    """The term for each of its verb's roles."""
    details: Mapping[str, int] = MappingProxyType({})
    """Other terms that fit it, with how many it takes of each, or 0 for a mere description."""
    level: int | None = None
    """The number that it brings something to, as in "grow A1 to 3"."""
    is_needed: bool = False
    """Whether words without a count repeat it for as long as this holds, as with feeding."""
    cost: float = 0
    is_guess: bool = False
    """Whether it decides something for the player, so that it is only proposed."""
    introduces: Mapping[str, str] = MappingProxyType({})
    """What "it" means afterwards, by role, if that is none of its parts."""


class Rehearsal(ABC):
    """A turn that is being tried out from a view. A card that the view hides may be any card."""

    @abstractmethod
    def choices(self, verb: str) -> Sequence[Choice]:
        """All choices of one kind that are open now."""

    @abstractmethod
    def after(self, move: Move) -> "Rehearsal":
        """The turn after one more move. Raises `IllegalMove`."""

    @property
    @abstractmethod
    def outcome(self) -> Hashable:
        """A value that is equal for two rehearsals if the player would not mind which is played."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the turn has ended."""

    def unsaid_end(self) -> Choice | None:
        """The end of the turn, if a player who has come this far would take it for granted."""
        return None

    @property
    def effort(self) -> int:
        """About how many things are gone through to try a move. It limits the search."""
        return 1


class Vocabulary(ABC, Generic[View]):
    """A game's words, in every language at once.

    Words are listed by term, with commas between them. Capitals and accents do not count, and the
    reader finds regular inflections itself. A word that starts with ~ has other meanings too, so a
    move that rests on it is only proposed.
    """

    words: Mapping[str, str]
    """Words that a reading must account for."""
    hints: Mapping[str, str]
    """Small words that help to choose between readings, and may be left over."""
    actions: frozenset[str]
    """The terms and hints that are verbs. Two clauses with one each are mostly two moves."""
    verbs: Mapping[str, Verb]

    @abstractmethod
    def rehearse(self, view: View, seat: Seat) -> Rehearsal:
        """Start trying out a seat's turn. The view may be a spectator's."""

    @abstractmethod
    def say(self, move: Move, names: Mapping[Seat, str]) -> Phrase:
        """A move in words, whatever the position, such as "swap with Bert"."""
