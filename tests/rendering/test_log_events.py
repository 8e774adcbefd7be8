"""Every log event is told by its own sentence."""

import pytest

from app.engine.events import SeenLogEvent
from app.language import LANGUAGES, Voice
from app.rendering.log_events import describe_log_event
from app.service.rulings import SENTENCES
from app.store.rulings import RulingRecord
from tests.world import START

FACTS = {"rounds": 2, "seconds": 60, "why": "mail", "missed": 2, "exposed": True, "by": "open"}
FACTS |= {"turns": 2, "agreed": ["B"]}
MOMENTS = {"until": START.isoformat(), "to": START.isoformat()}


def told(kind, is_ruled, language="en"):
    ruling = RulingRecord("Mia", "Why not", None, START) if is_ruled else None
    event = SeenLogEvent(kind, "A", FACTS | MOMENTS, 1)
    return Voice(language).say(describe_log_event(event, "An", ruling))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_fills_its_gaps(language):
    sentences = {told(kind, is_ruled, language) for kind, is_ruled in SENTENCES}
    assert len(sentences) == len(SENTENCES)
    assert not [each for each in sentences if "{" in each]


@pytest.mark.parametrize("is_ruled", [False, True])
def test_an_unknown_event_says_so(is_ruled):
    assert told("shuffled", is_ruled) == "The log has an entry of an unknown kind: “shuffled”."
