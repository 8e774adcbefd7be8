"""Finding the news that the writer is away, and until when."""

import re
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.deadlines import BadDeadline, read_deadline
from app.reading import common_words as common
from app.reading.lexicon import Lexicon
from app.reading.sentences import sentence_of

_AWAY = re.compile(
    r"\b(?:(?:ik|we|wij) (?:ben|zijn|zit|zitten|ga|gaan|vertrek|vertrekken)"
    r"|(?:ben|zit|ga|vertrek) ik|i['’]?m|i am|i['’]?ll be|i will be|we['’]re|we are|^(?:ben|am)?)"
    r"(?P<between>(?: [^\s,;]+){0,7}?)(?: |^)"
    r"(?:(?:op|met|in) (?:vakantie|verlof|reis|congé)|afwezig|onbereikbaar|in het buitenland"
    r"|(?:(?<=dagen )|(?<=week )|(?<=weken )|(?<=maand )|even |een tijdje )weg"
    r"|weg(?= tot| van| t[./])|er niet(?= tot| van)"
    r"|on (?:holiday|vacation|leave|a trip)|(?<!right )(?<!straight )away|absent|abroad"
    r"|travell?ing|out of town|offline)\b",
    re.I,
)
_UNTIL = re.compile(
    r"\b(?:tot|t\.?e\.?m|t/m|until|till|through|to|for|voor|back|terug)\b(?=\W+\w)", re.I
)
_END_OF_TIME = re.compile(r",(?! \d)|[;(]| (?:en(?! met)|and|dus|so|maar|but) |[.!]?$", re.I)
_LATER_START = re.compile(r"\b(?:van|vanaf|from|as of|starting|volgende?|next)\b", re.I)
_LENGTH = re.compile(r"\b(?:\d+|[^\W\d]+) (?:dagen|week|weken)\b", re.I)
_BACK = re.compile(
    r"(?:i am|i['’]?m|ik ben) (?:weer )?(?:back|terug)(?: (?:from|van|uit)(?: \w+){1,2})?"
)
_MOST_WORDS_BEFORE = 3


class Absence(NamedTuple):
    typed_until: str
    """Empty if the writer does not say."""
    rest: str
    """What else the sentence says."""
    names_a_start: bool

    def until(self, zone: ZoneInfo, now: datetime) -> datetime | None:
        """The end of the absence, if it is given. Raises `BadDeadline`."""
        if not self.typed_until:
            return None
        try:
            return read_deadline(self.typed_until, zone, now)
        except BadDeadline:
            if not self.typed_until.lower().startswith("to "):
                raise
            return read_deadline(self.typed_until[3:], zone, now)


def is_back(tidied: str) -> bool:
    return bool(_BACK.fullmatch(tidied))


def absence_in(sentence: str, lexicon: Lexicon) -> Absence | None:
    away = _AWAY.search(sentence[:300])
    if away is None:
        return None
    before, between, after = sentence[: away.start()], away["between"], sentence[away.end() :]
    until = _UNTIL.search(between)
    lead = sentence_of(between[: until.start() if until else None], lexicon)
    is_denied = common.NOT in lead.hints or "terug" in between or "back" in between
    if is_denied or lead.terms or (len(between.split()) > _MOST_WORDS_BEFORE and not until):
        return None
    names_a_start = bool(_LATER_START.search(sentence))
    # Dutch may put it first: "ik ben tot zondag afwezig".
    if until:
        return Absence(between[until.start() :].strip(), f"{before} {after}".strip(), names_a_start)
    if until := _UNTIL.search(after):
        end = _END_OF_TIME.search(after, until.end())
        assert end
        rest = f"{before} {after[: until.start()]} {after[end.start() :]}"
        return Absence(after[until.start() : end.start()], " ".join(rest.split()), names_a_start)
    length = None if names_a_start else _LENGTH.search(between)
    return Absence(
        f"over {length[0]}" if length else "", f"{before} {after}".strip(), names_a_start
    )
