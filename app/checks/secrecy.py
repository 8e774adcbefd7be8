"""Checks that nobody is shown what they may not know."""

from collections.abc import Iterator
from functools import reduce
from random import Random

from app.checks.check import DoesNotApply, Failed, check
from app.checks.moments import Moment, Playout
from app.checks.outlook import differences, first_difference, outlook
from app.checks.pages import Pages
from app.checks.subject import Concealed, Subject
from app.checks.twins import Twins, twins
from app.checks.views import viewer_name, viewers_of
from app.engine.entries import Played
from app.engine.events import Event
from app.engine.moves import UNDO
from app.engine.turns import Seat
from app.language import LANGUAGES

_WRITE_CONCEALED = """\
It has secrets, but no `concealed` to say what they are. If nothing on the board or in an event is \
hidden, set `has_secrets = False`: the engine itself hides closed piles and moves made at once. \
Or else return the board without what the viewer may not know, such as:
  def concealed(self, board, viewer):
      hands = {seat: hand if seat == viewer else len(hand) for seat, hand in board.hands.items()}
      return replace(board, hands=hands)"""
_RENDERED_DRAFTS = 3
_LONG_GAME = 40
_MOST_ENTRIES = 400
_EARLY_ENTRIES = (0, 1, 2, 3, 5, 8, 13, 21)


@check("It declares its secrets")
def declared_secrets(game: Subject) -> None:
    if game.rules.has_secrets:
        if game.concealed is None and not game.rules.is_refereed:
            raise Failed(_WRITE_CONCEALED)
        return
    advice = "So set `has_secrets = True`, and write `concealed`."
    for playout in game.playouts:
        for entry, event in _secret_events(playout):
            game.at(playout.moments[entry])
            raise Failed(f"The event “{event.kind}” has `secrets`. {advice}")
    for moment in game.sample(10):
        position = moment.match.sealed
        if position.view(None) != position.view(None, cards_open=True):
            raise Failed(f"`view` hides something until the cards are open. {advice}")
    for real in _early_stretches(game):
        pair = twins(
            game, real, None, lambda m, position: (position.view(None), m.events_for(None))
        )
        one, other = (each[-1].match.sealed for each in (pair.real, pair.twin))
        for seat in game.at(real[-1]).turns.seats:
            if one.view(seat) != other.view(seat):
                raise Failed(f"`view` shows seat {seat} what a spectator cannot know. {advice}")


@check("No hidden card, die or choice reaches another seat or a spectator")
def hidden_things(game: Subject) -> None:
    game.require_listed_moves()
    if not game.rules.has_secrets:
        raise DoesNotApply("`has_secrets` is false")
    if game.concealed is None:
        raise Failed("This cannot be checked without `concealed`.")
    hides_something = False
    for real, viewer in _stretches(game):
        pair = twins_for(game, game.concealed, real, viewer)
        hides_something |= pair.differ
        _require_alike(game, pair, viewer)
    if not (hides_something or any(any(_secret_events(each)) for each in game.playouts)):
        game.forget_trail()
        raise Failed(
            "`concealed` hides no card, die or choice, so there was nothing to check. Leave out "
            "what the viewer may not know, or set `has_secrets = False`."
        )


@check("Nobody sees a move that is sealed or can still be undone")
def sealed_moves(game: Subject) -> None:
    count = 0
    for playout in game.playouts:
        drafted = [each for each in playout.moments if _is_drafted(each)]
        for after in Random(0).sample(drafted, min(len(drafted), 6)):
            _require_unseen(game, after, on_pages=count < _RENDERED_DRAFTS)
            count += 1
    if not count:
        raise DoesNotApply("each move is public at once")


def twins_for(
    game: Subject, concealed: Concealed, real: list[Moment], viewer: Seat | None
) -> Twins:
    return twins(game, real, viewer, lambda _match, position: concealed(position.board, viewer))


def first_turns(playout: Playout, turns: int) -> list[Moment]:
    """The start of a game, short of its end, which opens all cards."""
    count = sum(each.turns.finished < turns for each in playout.moments)
    return playout.moments[:-1][: min(count + 1, _MOST_ENTRIES)]


def _stretches(game: Subject) -> Iterator[tuple[list[Moment], Seat | None]]:
    """The starts of games to twist, the shortest first, each with a viewer."""
    for number, real in enumerate(_early_stretches(game)):
        yield real, (None, *real[0].turns.seats)[number % 3 % (real[0].setup.players + 1)]
        yield real, real[-1].turns.to_move
    for playout in game.tables:
        for viewer in (None, *playout.end.turns.seats[:2]):
            if real := first_turns(playout, playout.case.players + 3):
                yield real, viewer
    shortest = [each for each in game.playouts if each.case.figures == "lowest"][-1:]
    for playout in shortest:
        if real := first_turns(playout, _LONG_GAME):
            yield real, playout.end.turns.seats[:2][-1]


def _early_stretches(game: Subject) -> Iterator[list[Moment]]:
    """Stretches of many lengths, since a twist must last to the end of its stretch."""
    for entries in _EARLY_ENTRIES:
        for playout in game.tables[:2]:
            if entries < len(playout.moments) - 1:
                yield playout.moments[: entries + 1]


def _secret_events(playout: Playout) -> Iterator[tuple[int, Event]]:
    for told in playout.end.match.history:
        yield from ((told.entry, e) for e in told.events if isinstance(e, Event) and e.secrets)


def _require_alike(game: Subject, pair: Twins, viewer: Seat | None) -> None:
    logs = [*pair.real[-1].log, *pair.twin[-1].log]
    tries = sorted({entry.move for entry in logs if isinstance(entry, Played)})
    with pair.dealing():
        for real, twin in zip(pair.real, pair.twin, strict=True):
            tried = tries if viewer in game.at(real).turns.awaited else tries[:1]
            one, other = (outlook(each.match, viewer, tried) for each in (real, twin))
            if real is pair.real[-1] and pair.differ:
                one, other = (
                    one | _rendered(game, real, viewer),
                    other | _rendered(game, twin, viewer),
                )
            for part in differences(one, other):
                raise Failed(
                    f"Two games that differ only in what `concealed` hides from "
                    f"{viewer_name(viewer)} can be told apart by the {part}:\n"
                    f"{first_difference(one[part], other[part])}\n"
                    "Hide it there. Or if the rules do show it, keep it on the board, and in what "
                    "`concealed` returns."
                )


def _rendered(game: Subject, moment: Moment, viewer: Seat | None) -> dict[str, str]:
    pages = Pages(game, moment, viewer, LANGUAGES[moment.turns.finished % len(LANGUAGES)])
    return {"page": pages.table(), "text mail": pages.mail("txt"), "HTML mail": pages.mail("html")}


def _is_drafted(moment: Moment) -> bool:
    entry = moment.entry
    return isinstance(entry, Played) and bool(moment.match.draft_of(entry.seat).moves)


def _require_unseen(game: Subject, drafted: Moment, *, on_pages: bool) -> None:
    """Play the move, undo it, and play another instead. Others may only learn who has handed in."""
    before, entry = drafted.before, drafted.entry
    assert before and isinstance(entry, Played)
    moves = (Played(entry.seat, str(move)) for move in game.legal_moves(before, entry.seat))
    instead = [each for each in moves if each != entry][-1:]
    viewers = dict.fromkeys([*viewers_of(before), *before.turns.awaited[-1:]])
    for viewer in (each for each in viewers if each != entry.seat):
        # By who has handed in, and in this order, since a faulty game remembers the last move.
        shown: dict[tuple[Seat, ...], dict[str, object]] = {}
        for log in ([], [entry], [entry, Played(entry.seat, UNDO)], instead):
            moment = reduce(game.after, log, game.at(before))
            if moment.match.last_sealed != before.match.last_sealed:
                continue
            now = outlook(moment.match, viewer)
            now |= _rendered(game, moment, viewer) if on_pages else {}
            was = shown.setdefault(moment.turns.handed_in, now)
            for part in differences(was, now):
                raise Failed(
                    f"Before this move is public, it changes the {part} of {viewer_name(viewer)}:\n"
                    f"{first_difference(was[part], now[part])}\n"
                    "Keep all that a move does on the board, and nothing in `self` or a global."
                )
