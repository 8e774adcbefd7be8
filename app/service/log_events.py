"""The kinds of log event, each with its sentence. A ruling declares its own beside itself.

A sentence can have the gaps `{name}` and `{seat}` of the event's seat, `{moment}` for a fact
`until` or `to`, and in a ruling `{master}`.
"""

from collections.abc import Callable
from datetime import timedelta

from app.engine import entries
from app.engine.events import Facts
from app.engine.phrase import Phrase, _, ngettext
from app.service.resigning_terms import RESIGNING
from app.service.terms import round_limit

Sentence = Phrase | Callable[[Facts], Phrase]

SENTENCES: dict[tuple[str, bool], Sentence] = {}
"""By kind of event, and by whether a game master's ruling made it."""


def log_event(kind: str, sentence: Sentence, *, is_ruled: bool = False) -> str:
    """Declare a kind of log event, and return its name. Logs store the name: never change one."""
    SENTENCES[kind, is_ruled] = sentence
    return kind


def _time_given(facts: Facts) -> Phrase:
    time = timedelta(seconds=facts["seconds"])
    if facts["why"] == "mail":
        return _("The turn mail was held up, so {name} got {time} back.", time=time)
    if facts["why"] == "address":
        return _("The turn mail did not arrive, so {name} got {time} more.", time=time)
    if facts["why"] == "mailbox":
        return _("Replies could not be read, so {name} got {time} back.", time=time)
    return _("Turnpost was down, so {name} got {time} back.", time=time)


def _timed_out(facts: Facts) -> Phrase:
    if facts.get("passes"):
        return _("{name} ran out of time.")
    return _("{name} ran out of time, so the turn was finished cautiously.")


def _away(facts: Facts) -> Phrase:
    if facts.get("waits"):
        return _("{name} is away until {moment}; the table waits while their time lasts.")
    if facts.get("level") == "strong":
        return _("{name} is away until {moment}; the strong computer stands in.")
    if "until" in facts:
        return _("{name} is away until {moment}; the computer stands in.")
    return _("{name} is away; the computer stands in.")


def _stand_in(facts: Facts) -> Phrase:
    return ngettext(
        "{name} missed a turn, so the computer stands in.",
        "{name} missed {n} turns in a row, so the computer stands in.",
        facts["missed"],
    )


def _rewound(facts: Facts) -> Phrase:
    if facts["agreed"]:
        return ngettext(
            "The last turn was taken back, as the table agreed.",
            "The last {n} turns were taken back, as the table agreed.",
            facts["turns"],
        )
    return _("{name} took their last turn back.")


DEADLINE = log_event(entries.DEADLINE, _("The deadline passed."))
ROUND_LIMIT = log_event(entries.ROUND_LIMIT, lambda facts: round_limit(facts["rounds"]))
RESIGNED = log_event(
    entries.RESIGNED, lambda facts: RESIGNING[facts.get("resigning", "plays_on")].logged
)
TIMEOUT = log_event(entries.TIMEOUT, _timed_out)
TIME_GIVEN = log_event("time_given", _time_given)
AWAY = log_event("away", _away)
STAND_IN = log_event("stand_in", _stand_in)
RETURNED = log_event("returned", _("{name} is back."))
IDLE = log_event("idle", _("Everyone is away, so the game waits."))
IDLE_TOO_LONG = log_event(entries.LAST_ROUND_CALLED, _("Nobody has come back in time."))
TAKE_BACK_ASKED = log_event("take_back_asked", _("{name} asked for their last turn back."))
TAKE_BACK_REFUSED = log_event("take_back_refused", _("{name} said no to the take-back."))
TAKE_BACK_WITHDRAWN = log_event("take_back_withdrawn", _("{name} withdrew the take-back."))
TAKE_BACK_LAPSED = log_event(
    "take_back_lapsed",
    _("The take-back has lapsed: a turn ended or a player left before all agreed."),
)
REWOUND = log_event(entries.REWOUND, _rewound)
LEFT = log_event("left", _("The player of seat {seat} has left Turnpost."))
DECLINED = log_event("declined", _("The invitation for seat {seat} was declined."))
ACCEPTED = log_event("accepted", _("The invitation for seat {seat} was accepted after all."))
LINKS_REVOKED = log_event(
    "links_revoked", _("{name} asked for a new link; the old ones no longer work.")
)
PAUSED = "paused"  # Only a ruling pauses, and declares the sentence.
RESUMED = log_event("resumed", _("The pause is over."))
CANCELLED = log_event("cancelled", _("The game was cancelled: it had not started in time."))
