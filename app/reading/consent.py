"""Reading a yes or a no to a question, such as whether a turn may be taken back."""

import re

from app.engine.moves import tidy
from app.reading import common_words as common
from app.reading.lexicon import Lexicon
from app.reading.message import Message
from app.reading.sentences import sentence_of

# These agree, although some begin with a no.
_AGREES = re.compile(
    r"\b(?:(?:geen|no|not a) (?:enkel )?(?:probleem|problem|bezwaar|objections?|worries)"
    r"|(?:fine|ok|okay) (?:by|with) me|voor mij (?:is het |is dat )?(?:goed|ok|ok[eé]|prima)"
    r"|van mij mag (?:het|dat)|mij goed|(?:ik ga|ik ben|ga) akkoord|i agree"
    r"|natuurlijk|uiteraard|tuurlijk|of course)\b(?! niet\b| not\b)"
)
_REFUSES = re.compile(
    r"\b(?:(?:ik ga |ik ben )?niet akkoord|liever niet|(?:i['’]?d |i would )?rather not"
    r"|i (?:disagree|do not agree|don['’]?t agree)"
    r"|(?:neen?|no),? (?:(?:doe )?(?:toch |maar |natuurlijk )+niet|laat maar|of course not"
    r"|i(?:['’]?ve| have)? changed my mind|don['’]?t|cancel (?:that|it))"
    r"|(?:het|de beurt) blijft staan|it stands|no way|neen?|nope|no)\b"
)
_ASIDE = re.compile(r"\b(?:sorry|hoor|zeker|(?:dat )?kan gebeuren|it happens)\b")
_CONDITION = re.compile(r"\b(?:als|mits|tenzij|maar|voorwaarde|if|unless|but|provided|as long)\b")
_LONGEST_CONDITION = 15
"""In words. A firm's footer has an "if" in a longer sentence."""


def consent_in(message: Message, lexicon: Lexicon) -> bool | None:
    """Whether the writer agrees. None unless they say just that, or just the opposite."""
    said: set[bool] = set()
    for sentence in (each for each in message.sentences if not each.is_signature):
        text = tidy(sentence.text)
        if (answers := _answers_in(text, lexicon)) is not None:
            said |= answers
        elif not said or sentence.is_second_thought or (True in said and _is_condition(text)):
            return None
    return said.pop() if len(said) == 1 else None


def holds_an_answer(message: Message) -> bool:
    """Whether it opens with yes or no, or agrees in other words, whatever else it says."""
    said = (tidy(each.text) for each in message.sentences if not each.is_signature)
    return bool(message.opens_with) or any(map(_AGREES.search, said))


def _answers_in(text: str, lexicon: Lexicon) -> set[bool] | None:
    """The answers in a sentence, or None if it holds more than answers and courtesies."""
    rest, noes = _REFUSES.subn("", _AGREES.sub("yes", text))
    plain = sentence_of(_ASIDE.sub("", rest), lexicon)
    if plain.terms or not plain.is_plain:
        return None
    return {
        answer for answer, is_said in ((True, common.YES in plain.hints), (False, noes)) if is_said
    }


def _is_condition(text: str) -> bool:
    return len(text.split()) <= _LONGEST_CONDITION and bool(_CONDITION.search(text))
