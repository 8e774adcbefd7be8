"""Reading a move, in Dutch or English."""

import re

from app.engine.moves import Move, read_words, tidy
from app.engine.phrase import Phrase, _, ngettext
from app.engine.refusals import UnreadableMove
from app.games.dam.cards import MATERIAL_TITLES, title
from app.games.dam.moves import card_and_pairs, purchase

# An example shows what each verb takes.
_EXAMPLES = {
    "draw": _("draw"),
    "take": _("take"),
    "swap": _("swap B"),
    "buy": _("buy wood3 pairs=1"),
    "attach": _("attach wood3 left"),
    "end": _("end turn"),
}
_OTHER_WORDS = {
    "draw": "trek, trekken",
    "take": "neem, nemen",
    "swap": "exchange, ruil, ruilen, wissel, wisselen",
    "buy": "koop, kopen",
    "attach": "leg, leggen, aanleggen",
    "end": "end turn, done, pass, einde, eind, einde beurt, beëindig beurt, klaar, pas, passen",
    "earth": "aarde",
    "leaves": "leaf, bladeren, blad, blaren",
    "stone": "stones, stenen, steen",
    "wood": "hout",
    "pairs": "pair, paren, paar",
    "left": "links",
    "right": "rechts",
    "card": "a card, kaart, een kaart, dierkaart, een dierkaart",
    "discard": "aflegstapel, aflegkaart",
}
_SYNONYMS = {word: meaning for meaning, words in _OTHER_WORDS.items() for word in words.split(", ")}
_FILLERS = ("with", "on", "to", "at", "the", "from", "met", "aan", "de", "van")

_MATERIAL = f"(?:{'|'.join(MATERIAL_TITLES)})"
_CANONICAL = re.compile(
    f"draw|take|end|swap [A-Z]|buy {_MATERIAL}[1-9](?: pairs=[1-9])?"
    f"|attach {_MATERIAL}[1-9] (?:left|right)"
)
_CARD = f"(?P<card>{_MATERIAL} [1-9]|[1-9] {_MATERIAL})"
# What may stand beside each verb, once the words are English and the fillers are gone.
_DETAILS = {
    "draw": ["(?:card)?"],
    "take": ["(?:discard)?"],
    "end": [""],
    "swap": ["(?P<seat>[a-z])"],
    "buy": [f"{_CARD}(?: pairs (?P<pairs>[0-9]))?", f"{_CARD} (?P<pairs>[0-9]) pairs"],
    "attach": [f"{_CARD} (?P<side>left|right)", f"(?P<side>left|right) {_CARD}"],
}
_JOINT = re.compile(r"=|(?<=[a-z])(?=[0-9])|(?<=[0-9])(?=[a-z])")
_NEGATIVE = re.compile(r"[= ]-[0-9]")


def read_move(text: str) -> Move:
    """Parse a move. Every word must be known, and none is guessed. Raises `UnreadableMove`."""
    if _CANONICAL.fullmatch(text):
        verb, *details = text.split()
        return Move(verb, tuple(details))
    text = tidy(text)
    typed = read_words(_JOINT.sub(" ", text), _SYNONYMS)
    words = [word for word in typed if word not in _FILLERS]
    verb = next((word for word in words if word in _EXAMPLES), "")
    if not verb:
        raise UnreadableMove(
            _(
                "“{text}” is no move in Dam. Moves look like this: {examples}.",
                text=text[:40],
                examples=list(_EXAMPLES.values()),
            )
        )
    words.remove(verb)
    # Fillers belong to details: "Van de Pas" is a name, and "the end" no order.
    is_doubtful = _NEGATIVE.search(text) or (not words and len(typed) > 1)
    for pattern in _DETAILS[verb]:
        if (found := re.fullmatch(pattern, " ".join(words))) and not is_doubtful:
            return _move(verb, found.groupdict(""))
    raise UnreadableMove(
        _(
            "“{text}” cannot be read as one move. Write it like “{example}”.",
            text=text[:40],
            example=_EXAMPLES[verb],
        )
    )


def _move(verb: str, parts: dict[str, str]) -> Move:
    card = "".join(sorted(parts.get("card", "").split(), key=str.isdigit))
    match verb:
        case "swap":
            return Move(verb, (parts["seat"].upper(),))
        case "buy":
            return purchase(card, int(parts["pairs"] or 0))
        case "attach":
            return Move(verb, (card, parts["side"]))
    return Move(verb)


def spell(move: Move) -> Phrase:
    match move:
        case Move("swap", (seat,)):
            return _("swap {seat}", seat=seat)
        case Move("buy", (card,)):
            return _("buy {card}", card=title(card))
        case Move("buy"):
            card, pairs = card_and_pairs(move)
            return ngettext(
                "buy {card} with {n} pair", "buy {card} with {n} pairs", pairs, card=title(card)
            )
        case Move("attach", (card, "left")):
            return _("attach {card} left", card=title(card))
        case Move("attach", (card, "right")):
            return _("attach {card} right", card=title(card))
    return _EXAMPLES[move.verb]
