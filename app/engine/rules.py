"""The contract between the engine and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from app.engine.entries import LogEvent
from app.engine.events import SeenEvent, SeenTurn
from app.engine.moves import Move, Offer
from app.engine.options import Option, Options, Preset
from app.engine.phrase import Phrase
from app.engine.planner import Planner
from app.engine.scores import ScorePart
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.engine.vocabulary import Vocabulary

if TYPE_CHECKING:
    from random import Random

Board = TypeVar("Board")
View = TypeVar("View")
Level = Literal["easy", "strong"]
Resigning = Literal["plays_on", "eliminates", "ends_game"]


class Viewpoint(NamedTuple):
    """Who is looking (no seat for a spectator), and what the engine lets everyone know."""

    seat: Seat | None
    turns: Turns
    pile_sizes: Mapping[str, int]
    cards_open: bool
    is_referee: bool = False

    def sees_cards_of(self, owner: Seat) -> bool:
        return self.cards_open or owner == self.seat


class Thought(NamedTuple):
    """The chance and the clock that a searching computer player is given."""

    chance: "Random"
    """Has nothing to do with the game's secret."""
    seconds_spent: Callable[[], float]
    """Processor time since this question was put. All of a turn's questions share one second."""


class Rules(ABC, Generic[Board, View]):
    """One version of one game, as pure functions over an immutable board.

    The board holds all but the closed piles and the turn order, which the engine keeps.
    A view is a frozen dataclass; the API shows it as JSON, so its fields are public interface.
    """

    name: str
    version: int
    title: Phrase
    player_counts: range
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    example_moves: Phrase | None = None
    """A turn as a player could type it in a reply."""
    vocabulary: Vocabulary[View] | None = None
    """The game's words, for moves in plain language. Without them, only its notation is read."""
    simultaneous: bool = False
    """Whether all seats play each round at once, instead of in order.

    Each seat plays up to `end_turn` on its own copy of the board, which nobody else sees, and can
    undo until the last seat is done. The engine then applies all moves to one board, seat by seat.
    So no move may become illegal by another seat's, and only `start_turn`, which runs once a round,
    or the move that finds every seat done may draw cards.
    """
    own_order: bool = False
    """Whether the game changes the order of turns, with `Step.add_turn` and the methods after it.

    A round then lasts until no turn is in line, and so does the last. Turns cannot be planned.
    """
    last_round_rule: Phrase | None = None
    """What the last round means, if not that everyone has then had as many turns."""
    has_cards: bool = True
    """Whether the game shuffles and draws."""
    has_dice: bool = False
    has_secrets: bool = True
    """Whether the board or an event holds anything that some viewer may not see.

    The engine hides the closed piles, and moves that are played at once, in any game.
    """
    lowest_wins: bool = False
    resigning: Resigning = "plays_on"
    """What becomes of a resigned seat, which always ranks last. The computer plays it on; or it
    gets no more turns, which needs `own_order`, and the last seat left wins; or the game ends.
    """
    languages: tuple[str, ...] = ("en", "nl")
    """The languages that the game has. A reader of another gets its texts in the first."""
    referee_events: frozenset[str] = frozenset()
    """The kinds of log event that go to `referee`. Only the built-in refereed game has any."""
    shows_between_turns: bool = False
    """Whether `view`, `score` and the templates also work on a board whose turn has passed, before
    `start_turn` has run. What a turn's start brings by itself then counts as that turn's news.
    """
    card_events: frozenset[str] | None = None
    """The kinds of event that show a card which was hidden: to the event's seat if the event has
    secrets, and else to everyone. Without them, a take-back warns that anyone may have seen one.
    """
    planner: Planner[Board, View] | None = None
    """Lets a waiting player try a turn on the board. Without it, plans are typed in notation."""
    passing: Phrase | None = None
    """When `idle_move` passes, as the player's wish: "When I cannot buy, pass for me"."""

    @property
    def is_refereed(self) -> bool:
        return bool(self.referee_events)

    @property
    def decided_by(self) -> Literal["highest", "lowest", "ranks"]:
        """Which score wins, unless the game's own `ranks` decide."""
        if getattr(self.ranks, "__func__", None) is not Rules.ranks:
            return "ranks"
        return "lowest" if self.lowest_wins else "highest"

    @abstractmethod
    def set_up(self, options: Options, step: Step) -> Board:
        """The board before the first turn starts. Every option is given."""

    def start_turn(self, board: Board, step: Step) -> Board:
        """What happens by itself when `step.seat` comes on turn. Only a move can end the turn."""
        return board

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """Read a move in Dutch or English, whatever the position. Raises `UnreadableMove`."""

    @abstractmethod
    def legal_moves(self, board: Board, seat: Seat) -> Sequence[Move]:
        """All that an awaited seat may play: at least one move, and none twice."""

    @abstractmethod
    def apply(self, board: Board, move: Move, step: Step) -> Board:
        """Play a move for `step.seat`. Raises `IllegalMove`, with the rule that forbids it."""

    def score(self, board: Board, seat: Seat) -> Sequence[ScorePart]:
        """The seat's score if the game ended now, by source. Scores are public.

        A game without scores leaves this out, and gives `ranks`.
        """
        return ()

    def ranks(self, board: Board, turns: Turns) -> Mapping[Seat, int] | None:
        """Each seat's place in a game that is over, if scores do not decide. The lowest is best.

        Seats with the same number share a place; if all do, it is a draw.
        """
        return None

    @abstractmethod
    def fingerprint(self, board: Board) -> object:
        """The whole board as JSON values. Stored games are checked by it: it may never change."""

    @abstractmethod
    def view(self, board: Board, viewpoint: Viewpoint) -> View:
        """What may be seen from the viewpoint, and nothing else."""

    @abstractmethod
    def cautious_move(self, view: View) -> Move:
        """The next move of the turn that `auto` and a time-out play, for the view's seat."""

    @abstractmethod
    def offers(self, view: View) -> Sequence[Offer]:
        """What the view's seat can do with one button, the most likely first."""

    @abstractmethod
    def describe(self, event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
        """One of the game's own events as a sentence."""

    def concealed(self, board: Board, viewer: Seat | None) -> object:
        """The board without what the viewer may not know, written from the rulebook.

        Only `turnpost check-game` uses it, to test `view`, so it must share no code with that.
        """
        raise NotImplementedError

    def referee(self, board: Board, event: LogEvent, step: Step) -> Board:
        """Carry out one of the `referee_events`. Raises `IllegalMove`."""
        raise NotImplementedError

    def summarise_turn(self, turn: SeenTurn, reader: Seat | None) -> Sequence[Phrase] | None:
        """What a turn's player did, in up to three short clauses that follow their name.

        Such as "attacked C2" and "ate 5 food". With None, the turn's last sentences are shown.
        """
        return None

    def summarise_for(
        self, reader: Seat, events: Sequence[SeenEvent], names: Mapping[Seat, str]
    ) -> Sequence[Phrase] | None:
        """What the others did to the reader since the reader's last turn, in a sentence or two.

        With None, the events that name the reader's seat are shown.
        """
        return None

    def ask_before(self, offer: Offer, view: View, turn: SeenTurn) -> Phrase | None:
        """What a page asks before an offer that ends the turn with something left unused."""
        return None

    def turns_to_last_round(self, view: View) -> int | None:
        """Within how many turns the game is sure to call its last round, if it is."""
        return None

    def idle_move(self, view: View) -> Move | None:
        """The move that passes a turn which has not begun, if there is nothing worth doing."""
        return None

    def spell(self, move: Move) -> Phrase | str:
        """The move as a player would type it. `read_move` must read that in every language."""
        return str(move)

    def easy_moves(self, view: View, turns: Turns) -> Sequence[Move]:
        """A sensible, greedy computer player's next moves.

        At least one, and none after a move that reveals a card: it is then asked again.
        """
        return [self.cautious_move(view)]

    def strong_moves(self, view: View, turns: Turns, thought: Thought) -> Sequence[Move]:
        """The same, for a computer player that searches over the deals that the view allows."""
        return self.easy_moves(view, turns)


AnyRules = Rules[Any, Any]


def has_own(rules: AnyRules, method: str) -> bool:
    """Whether the game has its own version of a method that it could leave out."""
    return getattr(type(rules), method) is not getattr(Rules, method)
