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
    r"|mij goed|(?:ik ga|ik ben|ga) akkoord|i agree|agree|natuurlijk|uiteraard|tuurlijk"
    r"|of course)\b"
)
_REFUSES = re.compile(
    r"\b(?:(?:ik ga |ik ben )?niet akkoord|liever niet|(?:i['’]?d |i would )?rather not"
    r"|i (?:disagree|do not agree|don['’]?t agree))\b"
)
_ASIDE = re.compile(r"\b(?:sorry|hoor|zeker)\b")


def consent_in(message: Message, lexicon: Lexicon) -> bool | None:
    """Whether the writer agrees. None unless they say just that, or just the opposite."""
    said: set[str] = set()
    for sentence in (each for each in message.sentences if not each.is_signature):
        text = _REFUSES.sub("no", tidy(sentence.text))
        plain = sentence_of(_ASIDE.sub("", _AGREES.sub("yes", text)), lexicon)
        answers = plain.hints & {common.YES, common.NO}
        if plain.is_plain and not plain.terms:
            said |= answers
        elif answers or not said or plain.is_second_thought:
            # Further text after the answer is mostly a reason or a footer.
            return None
    return common.YES in said if len(said) == 1 else None
