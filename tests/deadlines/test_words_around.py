import pytest

from tests.deadlines.typing_times import reading, reason

TYPED = {
    "2022-03-20 20:00": [
        *["“zondag 20u”", "'20 maart 20u'", "zondag (20/3): 20u", "zondag om stipt 20u!"],
        *["ten laatste zondag, 20u a.u.b. 🙂", "till Sunday 8 p.m. sharp", "zondag 20u. Bedankt"],
        *["zondag 20 maart a.s. om 20u", "Deadline: 2022-03-20T20:00, please"],
        *["5 days from now at 8pm", "Deadline - vóór zondag 20u", "uiterlijk voor 20 zondag"],
    ],
    "2022-03-21 00:00": ["tot en met zondag", "t/m zondag", "terug op zondag", "away till 20/3"],
    "2022-03-22 09:00": ["I'm back on Tuesday 9am", "dinsdag 9u a.s."],
    "2022-03-22 14:10": ["voor 1 week", "for a week", "in a week's time", "7 dagen vanaf nu"],
    "2022-03-17 14:10": ["voor 48 uur", "terug over 2 dagen", "tot binnen de 48 uur aub"],
    "2022-03-19 00:00": ["tot over 3 dagen", "uiterlijk over 3 dagen"],
    "2023-01-04 00:00": ["tot 3 januari"],
}


@pytest.mark.parametrize(("text", "meant"), [(t, meant) for meant in TYPED for t in TYPED[meant]])
def test_filler_changes_nothing(text, meant):
    assert reading(text) == meant


def test_a_coming_day_is_not_today():
    assert reading("a.s. dinsdag 20u") == "2022-03-22 20:00"


def test_before_a_day_needs_a_time():
    assert "Add the time" in reason("Deadline: vóór zondag")


def test_voor_an_hour_is_no_length():
    assert "Add the day" in reason("voor 20 uur")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("zondag 20u (na de Koers, in het café)", "na de Koers, in het café"),
        ("misschien zondag rond 20u", "misschien … rond"),
        ("over 48 uur of zo", "of zo"),
        ("2022-04-02T20:00 or so", "or so"),
        ("niet op zondag", "niet"),
        ("zondag tot", "tot"),
        ("van 2 tot 4 april", "van 2"),
        ("2 april 3 april", "3 april"),
        ("voor een maand", "maand"),
        ("2 dagen", "2 dagen"),
        ("zondag 20u Mars time", "Mars time"),
        ("zondag <b>\0\ud800", "<b>\ufffd\ufffd"),
        ("zondag " + "x" * 190, "x" * 59 + "…"),
    ],
    ids=ascii,
)
def test_unknown_words_are_quoted(text, words):
    assert reason(text).startswith(f"“{words}” was not understood.")


@pytest.mark.parametrize("word", ["tot en met ", "a.u.b. ", "at the latest, ", "cet ", "a ", "- "])
def test_a_long_repetition_is_refused(word):
    assert "not understood" in reason((word * 100)[:198] + " x")
