"""Checks of how a game's moves are written and read."""

from collections.abc import Iterator
from contextlib import suppress

from app.checks.check import Failed, brief, check
from app.checks.moments import Moment
from app.checks.moves import require_refused, some_of
from app.checks.subject import Subject
from app.engine.moves import Move, read_command, split_moves
from app.engine.refusals import Refusal
from app.language import LANGUAGES, Voice
from app.service.table.play import LONGEST_MOVE

_ODD_TEXTS = ("", " ", ".", "?", "0", "-", "x y z", "{0} %s", "<b>", "é", "🎲", "\\", "x" * 100)
_ODD_WORDS = ("x", "0", "99", "-1", "1.5", "²", "٣", "①", "½", "Z", "Z9", "é", "9" * 60)
_FORMS_A_VERB = 3


@check("Every move can be sent, and reads back however it is typed")
def written_moves(game: Subject) -> None:
    game.require_listed_moves()
    for move, moment in _legal_moves(game).items():
        game.at(moment)
        spelled = [Voice(language).say(game.rules.spell(move)) for language in LANGUAGES]
        for text in dict.fromkeys([str(move), *spelled]):
            _require_sendable(text)
            for typed in (text, text.upper(), f" {text.replace(' ', '   ')}\t"):
                if (read := _read(game, typed)) != move:
                    hint = "Use `tidy` or `read_words`." if typed != text else ""
                    raise Failed(
                        f"`read_move({typed!r})` must give {move!r}, but "
                        f"{f'gives {read!r}' if read else 'refuses it'}. {hint}".strip()
                    )
    if game.rules.example_moves and not game.rules.vocabulary:
        game.forget_trail()
        for language in LANGUAGES:
            for text in split_moves(Voice(language).say(game.rules.example_moves)):
                if not (read_command(text) or _read(game, text)):
                    raise Failed(f"`read_move` refuses “{text}” of `example_moves` ({language}).")


@check("Odd text is refused without a crash")
def odd_text(game: Subject) -> None:
    game.require_listed_moves()
    for text in _ODD_TEXTS:
        _read(game, text)
    by_verb: dict[str, list[tuple[Move, Moment]]] = {}
    for move, moment in _legal_moves(game).items():
        by_verb.setdefault(move.verb, []).append((move, moment))
    for forms in by_verb.values():
        for move, moment in forms[:_FORMS_A_VERB]:
            game.at(moment)
            read = [each for text in _mistyped(move) if (each := _read(game, text))]
            require_refused(game, moment, moment.turns.awaited[0], read)


def _legal_moves(game: Subject) -> dict[Move, Moment]:
    """Many of the moves that are legal somewhere, each with the first such moment."""
    found: dict[Move, Moment] = {}
    for moment in game.sample(30):
        for move in some_of(game.legal_moves(moment, moment.turns.awaited[0])):
            found.setdefault(move, moment)
    return found


def _require_sendable(text: str) -> None:
    if split_moves(text) != [text]:
        raise Failed(f"The move {text!r} cannot be sent: “,”, “;” and a line break separate moves.")
    if len(text) > LONGEST_MOVE:
        raise Failed(f"The move {brief(text, 40)} is longer than {LONGEST_MOVE} characters.")
    if command := read_command(text):
        raise Failed(f"The move “{text}” is Turnpost's own word for “{command}”. Rename it.")


def _read(game: Subject, text: str) -> Move | None:
    game.doing = f"On the text {brief(text, 70)}, for which it may raise `UnreadableMove`."
    move = None
    with suppress(Refusal):
        if not isinstance(move := game.rules.read_move(text), Move):
            raise Failed(f"`read_move` gives {brief(move)}, which is no `Move`.")
    game.doing = ""
    return move


def _mistyped(move: Move) -> Iterator[str]:
    words = str(move).split()
    for place in range(1, len(words) + 1):
        yield " ".join(words[:place])
        for odd in _ODD_WORDS:
            yield " ".join([*words[:place], odd, *words[place + 1 :]])
