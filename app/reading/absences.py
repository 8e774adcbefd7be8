"""Finding the news that the writer is away, and until when."""

import re
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.deadlines import BadDeadline, read_deadline

_AWAY = re.compile(
    r"\b(?:(?:ik|we|wij) (?:ben|zijn|zit|zitten|ga|gaan|vertrek|vertrekken)"
    r"|(?:ben|zit|ga|vertrek) ik|i['’]?m|i am|i['’]?ll be|i will be|we['’]re|we are|^(?:ben|am)?)"
    r"(?P<between>(?: [^\s,;]+){0,7}?)(?: |^)"
    r"(?:(?:op|met|in) (?:vakantie|verlof|reis|congé)|afwezig|onbereikbaar|in het buitenland"
    r"|(?:even|een tijdje|een week|een paar dagen) weg|weg(?= tot| van| t[./])|er niet(?= tot| van)"
    r"|on (?:holiday|vacation|leave|a trip)|(?<!right )(?<!straight )away|absent|abroad"
    r"|travell?ing|out of town|offline)\b",
    re.I,
)
_UNTIL = re.compile(
    r"\b(?:tot|t\.?e\.?m|t/m|until|till|through|to|for|voor|back|terug)\b(?=\W+\w)", re.I
)
_END_OF_TIME = re.compile(r",(?! \d)|[;(]| (?:en(?! met)|and|dus|so|maar|but) |[.!]?$", re.I)
_MOST_WORDS_BEFORE = 3


class Absence(NamedTuple):
    typed_until: str
    """Empty if the writer does not say."""
    rest: str
    """What else the sentence says."""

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


def absence_in(sentence: str) -> Absence | None:
    away = _AWAY.search(sentence[:300])
    if away is None:
        return None
    before, after = sentence[: away.start()], sentence[away.end() :]
    if len(away["between"].split()) > _MOST_WORDS_BEFORE and not _UNTIL.search(away["between"]):
        return None
    # Dutch may put it first: "ik ben tot zondag afwezig".
    if until := _UNTIL.search(away["between"]):
        return Absence(away["between"][until.start() :].strip(), f"{before} {after}".strip())
    if until := _UNTIL.search(after):
        end = _END_OF_TIME.search(after, until.end())
        assert end
        rest = f"{before} {after[: until.start()]} {after[end.start() :]}"
        return Absence(after[until.start() : end.start()], " ".join(rest.split()))
    return Absence("", f"{before} {after}".strip())
