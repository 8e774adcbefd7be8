"""A yes or a no to a take-back, as people write it."""

import pytest

from app.games import GAMES
from app.reading.consent import consent_in
from app.reading.lexicon import Lexicon
from app.reading.message import read_message

YES = [
    *("Van mij mag het", "Ja hoor, kan gebeuren!"),
    *(
        "ja",
        "Ja hoor!",
        "OK",
        "👍",
        "Akkoord",
        "Ik ga akkoord.",
        "Voor mij is het goed",
        "Tuurlijk",
    ),
    *("No problem", "Geen probleem, An", "Fine by me", "I agree", "Hoi,\nja\nGroetjes,\nBert"),
    "Ja.\nDenk aan het milieu: druk deze mail niet af.",
]
NO = [
    "Nee, het blijft staan",
    "No, it stands",
    "No way",
    "nee",
    "Neen, sorry",
    "No.",
    "Niet akkoord",
    "Liever niet",
    "I don't agree",
]
UNCLEAR = [
    *("", "Hmm", "ja?", "Ja, maar alleen als ik ook mag", "ja of nee", "Ja. Nee.", "Zeker niet"),
    *("Natuurlijk niet", "Of course not", "Wat is er gebeurd?", "Ja. Laat maar."),
    *("Ja. Maar alleen als ik ook mag.", "Ok. Only if Carla agrees."),
]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        *((each, True) for each in YES),
        *((each, False) for each in NO),
        *((each, None) for each in UNCLEAR),
    ],
)
def test_only_a_plain_answer_counts(words, meant):
    lexicon = Lexicon(GAMES["dam"], {"A": "An", "B": "Bert", "C": "Carla"})
    assert consent_in(read_message(words.splitlines(), lexicon, {"bert"}), lexicon) is meant
