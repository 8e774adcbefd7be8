import unicodedata

import pytest

from app.engine.refusals import Refusal
from app.service.typed import name_key, one_line, read_address, read_name


@pytest.mark.parametrize(
    "typed",
    [
        " An@Example.ORG\n",
        "Peeters, An <an@example.org>;",
        "mailto:an@example.org",
        "\u200ban@example.org\xa0",
        "an@example.org.",
    ],
)
def test_an_address_is_read_however_it_was_pasted(typed):
    assert read_address(typed) == "an@example.org"


def test_a_domain_with_accents_is_kept_as_mail_servers_spell_it():
    assert read_address("an@café.be") == "an@xn--caf-dma.be"


@pytest.mark.parametrize(
    "typed",
    ["", "an", "an@", "é@example.org", "an@example.org, bo@example.org", "a=?b@example.org"],
)
def test_an_address_that_cannot_be_mailed_is_refused(typed):
    with pytest.raises(Refusal):
        read_address(typed)


def test_a_name_loses_what_cannot_be_seen_and_keeps_the_rest():
    assert read_name(" Zoe\u0308\x00\t\u202eD’Hondt\ud800 ") == "Zoë D’Hondt"
    assert read_name("👩\u200d🔬") == "👩\u200d🔬"


@pytest.mark.parametrize("typed", [" ", "\x00\u200b", "\u200d \u200c", "\ufe0f", "x" * 41])
def test_a_name_must_be_visible_and_short(typed):
    with pytest.raises(Refusal):
        read_name(typed)


def test_a_heap_of_accents_is_never_sorted_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    heap = "a" + "\u0301\u0316\uff9e" * 400
    assert len(name_key(heap)) > 1000
    with pytest.raises(Refusal, match="too long"):
        read_name(heap)
    assert max(lengths) <= 200


def test_a_long_text_keeps_every_accent_with_its_letter():
    assert one_line("x" + "e\u0301" * 300, 301) == "x" + "é" * 300
