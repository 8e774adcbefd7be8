"""Commands that work on game records."""

from pathlib import Path
from typing import Annotated

import typer

from app.engine.entries import DEADLINE
from app.engine.phrase import _
from app.engine.piles import commitment
from app.engine.refusals import Refusal
from app.engine.seat_view import SeatView
from app.games import find_rules
from app.records.format import Record
from app.records.reading import read_record_file
from app.records.state import State, state_fields


class ReplayedState(State):
    file: str


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Game records.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one state a line.")] = False,
) -> None:
    """Replay game records, with no database."""
    all_hold = True
    for path in files:
        try:
            state = _replayed(path, read_known_record(path))
        except Refusal as refusal:
            print_error(path, refusal)
            all_hold = False
        else:
            typer.echo(state.model_dump_json() if as_json else f"{path}: {_summary(state)}")
    raise typer.Exit(0 if all_hold else 1)


def read_known_record(path: Path) -> Record:
    """Read a record, and refuse a misspelt event, which the engine would let pass."""
    record = read_record_file(path)
    played = find_rules(record.game, record.rules).referee_events
    for number, entry in enumerate(record.entries, start=1):
        if entry.event not in (None, DEADLINE, *played):
            from app.service.rulings import SENTENCES  # Slow to load, and often not needed.

            if all(entry.event != kind for kind, _is_ruled in SENTENCES):
                raise Refusal(_("Entry {number} has an unknown event.", number=number))
    return record


def print_error(about: object, why: object) -> None:
    """Print an error on one line, whatever a file has put into the reason."""
    line = "".join(char if char.isprintable() else " " for char in f"{about}: {why}")
    typer.echo(line[:500], err=True)


def _replayed(path: Path, record: Record) -> ReplayedState:
    match = record.replay()
    names = dict(zip(match.turns.seats, record.players, strict=True))
    texts = {key: each.text for key, each in (record.texts or {}).items()}
    seat_view = SeatView(
        match, match.turns.to_move, texts=texts if match.rules.is_refereed else None
    )
    fields = state_fields(seat_view, names, commitment(bytes.fromhex(record.secret)))
    return ReplayedState(file=path.name, **fields)


def _summary(state: State) -> str:
    if state.result is None and state.to_move is None:
        return f"{state.game}, round {state.round}, waiting for the game master"
    if state.result is None:
        moves = ", ".join(state.legal_moves)
        return f"{state.game}, round {state.round}, {state.to_move} to move: {moves}"
    places = "; ".join(
        f"{place.rank}. {place.seat} with {place.score} ({place.points:g} league points)"
        for place in sorted(state.result, key=lambda place: place.rank)
    )
    return f"{state.game}, finished in round {state.round}: {places}"
