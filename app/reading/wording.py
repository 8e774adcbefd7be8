"""Saying a reading back in words, and quoting what was not understood."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from app.engine.moves import AUTO, UNDO
from app.engine.phrase import Phrase, _
from app.engine.rules import AnyRules
from app.engine.turns import Seat
from app.reading.sentences import Sentence
from app.reading.turns import Reading

_LONGEST_QUOTE = 120
_MOST_QUOTES = 4


def in_words(moves: Iterable[str], rules: AnyRules, names: Mapping[Seat, str]) -> list[object]:
    """Say each move. One that is played several times in a row is said once, with its count."""
    said: list[object] = []
    for move, run in groupby(moves):
        words, count = _say(move, rules, names), len(list(run))
        said.append(_("{sentence} ({count}×)", sentence=words, count=count) if count > 1 else words)
    return said


def _say(move: str, rules: AnyRules, names: Mapping[Seat, str]) -> Phrase | str:
    if move == AUTO:
        return _("finish the turn cautiously")
    if move == UNDO:
        return _("take back the last move")
    parsed = rules.read_move(move)
    return rules.vocabulary.say(parsed, names) if rules.vocabulary else rules.spell(parsed)


def doubts(reading: Reading) -> list[Phrase]:
    """Say what a likely reading has not accounted for."""
    said = [reading.refusal] if reading.refusal else []
    unused = {each.text for each in reading.unused}
    if unsure := [each for each in reading.unclear if each.text not in unused]:
        said.append(
            _("{words} can be read in more than one way.", words=_quoted(unsure))
            if all(each.is_plain for each in unsure)
            else _("Turnpost is not sure of {words}.", words=_quoted(unsure))
        )
    if reading.unused:
        said.append(_("No move was found in {words}.", words=_quoted(reading.unused)))
    return said


def question(reading: Reading) -> list[Phrase]:
    """Say why there is no likely reading."""
    words = _quoted(reading.unclear)
    if reading.refusal:
        return [_("{words} cannot be played.", words=words), reading.refusal]
    return [_("What is meant by {words}?", words=words)]


def _quoted(sentences: Sequence[Sentence]) -> list[Phrase]:
    """Quote the first sentences, shortened, and count the others."""
    texts = list(dict.fromkeys(each.text for each in sentences))
    short = [t if len(t) <= _LONGEST_QUOTE else f"{t[: _LONGEST_QUOTE - 1]}…" for t in texts]
    quotes = [_("“{text}”", text=text) for text in short[:_MOST_QUOTES]]
    more = len(texts) - len(quotes)
    return [*quotes, _("{count} more", count=more)] if more else quotes
