"""Checks that turns and games end, and that every end has a result."""

from collections.abc import Mapping
from random import Random

from app.checks.check import Failed, brief, check
from app.checks.moments import Moment
from app.checks.subject import LONGEST_TURN, Subject, endless_turn
from app.engine.batch import play_batch
from app.engine.entries import DEADLINE, RESIGNED, LogEvent, Played
from app.engine.moves import AUTO
from app.engine.refusals import Refusal
from app.engine.scores import ScorePart

_LONGEST_GAME = 5000
_MOST_FAVOURITES = 6
_PATIENCE = 200


@check("The cautious turn always ends", is_basic=True)
def cautious_turn(game: Subject) -> None:
    for start, seat in game.on_turn(15):
        moment, turn = start, start.turns.finished
        # By hand first, since `auto` would never return from a turn that does not end.
        while moment.turns.finished == turn and seat in moment.turns.awaited:
            if moment.match.length > start.match.length + LONGEST_TURN:
                raise endless_turn("`cautious_move`")
            entry = game.cautious_entry(moment, seat)
            try:
                moment = game.after(moment, entry)
            except Refusal as refusal:
                raise Failed(
                    f"`cautious_move` gives “{entry.move}”, which is refused: {refusal}"
                ) from refusal
        if play_batch(start.match, seat, [AUTO]).match != moment.match:
            raise Failed("`cautious_move` gives different moves for the same view.")


@check("It ends by itself")
def own_end(game: Subject) -> str | None:
    if not (cut_short := sum(not each.ended_by_itself for each in game.playouts)):
        return None
    if cut_short == len(game.playouts) and not _ends_with_stubborn_players(game):
        raise Failed(
            f"No game ended within {_LONGEST_GAME} moves. Call `step.call_last_round()` or "
            "`step.end_game()`. If only good play ends it, write `easy_moves` that get there."
        )
    return f"but {cut_short} of {len(game.playouts)} games went on until a deadline"


@check("Every game has scores or ranks")
def results(game: Subject) -> None:
    for moment in game.sample(10):
        _check_scores(moment)
    for playout in game.playouts:
        _check_result(game, playout.end)


@check("A deadline ends it with the round, and leaves a result")
def deadline(game: Subject) -> None:
    for playout in game.playouts:
        for moment in [*playout.moments[:-1][:1], *playout.sample(8)]:
            ruled = game.after(moment, LogEvent(DEADLINE))
            end = game.play_out(ruled, Random(moment.match.length), _PATIENCE)[-1]
            if end.turns.round != moment.turns.round:
                raise Failed(
                    f"The deadline passed in round {moment.turns.round}, but the game did not end "
                    "with that round. Change `step.turns` only through the methods of `Step`."
                )
            _check_result(game, end)


@check("A seat can resign")
def resigning(game: Subject) -> None:
    for moment in game.sample(4, game.tables):
        chance = Random(moment.match.length)
        moment = game.after(moment, LogEvent(RESIGNED, chance.choice(moment.turns.seats)))
        _check_result(game, game.play_out(moment, chance, _PATIENCE // 4)[-1])


def _ends_with_stubborn_players(game: Subject) -> bool:
    """Play long games, at random and then with one verb whenever it is legal."""
    played = (entry for each in game.playouts for entry in each.end.log)
    verbs = sorted({entry.move.split()[0] for entry in played if isinstance(entry, Played)})
    setups = [each.setup for each in game.playouts[:2]]
    for favourite in ["", *verbs[:_MOST_FAVOURITES]]:
        for setup in setups:
            chance, moment = Random(favourite), game.start(setup)
            for _move in range(_LONGEST_GAME // (5 if favourite else 1)):
                entry = game.random_entry(moment, chance, favourite)
                # Without the way to it, which would keep every match in memory.
                moment = game.at(Moment(setup, moment.match.append(entry)))
                if moment.turns.over:
                    return True
    game.at(game.playouts[0].end.before or game.playouts[0].end)
    return False


def _check_scores(moment: Moment) -> None:
    for seat in moment.turns.seats:
        parts = moment.match.position.score_parts(seat)
        if not isinstance(parts, list | tuple) or not all(
            isinstance(part, ScorePart) and isinstance(part.amount, int) for part in parts
        ):
            raise Failed(
                f"`score` gives {brief(parts)}. It must give a list with whole numbers, such as "
                '`[ScorePart(_("Points"), 3)]`.'
            )


def _check_result(game: Subject, end: Moment) -> None:
    _check_scores(game.at(end))
    ranks, seats = game.rules.ranks(end.match.sealed.board, end.turns), end.turns.seats
    if ranks is None and game.has("score"):
        return
    if not (isinstance(ranks, Mapping) and all(isinstance(ranks.get(s), int) for s in seats)):
        raise Failed(
            f"`ranks` gives {brief(ranks)}. It must give a number for every seat, also when a "
            "deadline or a resignation has ended the game early."
        )
