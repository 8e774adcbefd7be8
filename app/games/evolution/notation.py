"""Reading a move, in Dutch or English."""

import re
from functools import lru_cache

from app.engine.moves import Move, read_words, tidy
from app.engine.phrase import Phrase, _
from app.engine.refusals import UnreadableMove
from app.games.evolution.cards import TITLES

# An example shows what each verb takes.
_EXAMPLES = {
    "species": _("species speed"),
    "grow": _("grow A1 speed"),
    "trait": _("trait A1 speed"),
    "drop": _("drop A1 speed"),
    "eat": _("eat"),
    "feed": _("feed A1"),
    "attack": _("attack A1 B1"),
    "end": _("end"),
}
_OTHER_WORDS = {
    "species": "new species, soort, nieuwe soort, diersoort",
    "grow": "population, groei, groeien, vergroot, populatie",
    "trait": "eigenschap, kenmerk",
    "drop": "discard, remove, drop trait, verwijder, schrap, afleggen",
    "eat": "eet, eten",
    "feed": "voed, voeden, voer, voeren, voeder, voederen",
    "attack": "attacks, aanval, aanvallen, val, valt",
    "end": "end turn, done, einde, eind, einde beurt, beëindig beurt, klaar",
    "carnivore": "carnivoor, vleeseter",
    "burrowing": "burrow, hol graven, holgraven, graven",
    "flight": "flying, vliegen",
    "nocturnal": "nachtdier, nacht dier",
    "speed": "snelheid",
    "horns": "horn, hoorns, hoorn, horens",
    "longneck": "long neck, lange nek, langenek",
    "scavenger": "aaseter, aas eter",
    "fat": "fat tissue, vetweefsel, vet weefsel, vet",
    "fertile": "vruchtbaar",
    "with": "met",
}
_SYNONYMS = {word: meaning for meaning, words in _OTHER_WORDS.items() for word in words.split(", ")}
_FILLERS = ("with", "on", "to", "from", "op", "aan", "van")

_NAME = "[A-Z][1-9][0-9]{0,3}"
_CARD = f"(?:{'|'.join(TITLES)})"
_CANONICAL = re.compile(
    f"eat|end|feed {_NAME}|attack {_NAME} {_NAME}|species {_CARD}"
    f"|(?:grow|trait|drop) {_NAME} {_CARD}"
)
_SPECIES = re.compile(_NAME)
_SPACED_SPECIES = re.compile(r"\b([a-z])[ -]([0-9]+)\b")


@lru_cache(maxsize=1024)  # A log holds the same few moves over and over.
def read_move(text: str) -> Move:
    """Parse a move whose words, all known, may come in any order. Raises `UnreadableMove`."""
    if not _CANONICAL.fullmatch(text):
        text = _canonical(text)
    verb, *details = text.split()
    return Move(verb, tuple(details))


def _canonical(text: str) -> str:
    words = read_words(_SPACED_SPECIES.sub(r"\1\2", tidy(text)), _SYNONYMS)
    verbs = [word for word in words if word in _EXAMPLES]
    if not verbs:
        raise UnreadableMove(
            _(
                "“{text}” is no move in Evolution. Moves look like this: {examples}.",
                text=tidy(text)[:40],
                examples=list(_EXAMPLES.values()),
            )
        )
    species, cards = _species_and_cards(words)
    canonical = " ".join([*verbs, *species, *cards])
    # Fillers belong to details: "Van Eten" is a name, and "to end" no order.
    has_stray_filler = not species and not cards and words[0] in _FILLERS
    if has_stray_filler or not _CANONICAL.fullmatch(canonical):
        raise UnreadableMove(
            _(
                "“{text}” is not one whole move. Write it like “{example}”.",
                text=tidy(text)[:40],
                example=_EXAMPLES[verbs[0]],
            )
        )
    return canonical


def _species_and_cards(words: list[str]) -> tuple[list[str], list[str]]:
    species: list[str] = []
    cards = []
    for before, word in zip(["", *words], words, strict=False):
        if _SPECIES.fullmatch(word.upper()):
            # "attack B1 with A2" names the hunter last.
            species.insert(0 if before in ("with", "from", "van") else len(species), word.upper())
        elif word in TITLES:
            cards.append(word)
        elif word not in _EXAMPLES and word not in _FILLERS:
            raise UnreadableMove(
                _(
                    "“{word}” is neither a species, such as A1, nor a card. The cards are {cards}.",
                    word=word[:40],
                    cards=list(TITLES.values()),
                )
            )
    return species, cards


def spell(move: Move) -> Phrase:
    first, last = (TITLES.get(part, part) for part in ("", "", *move.details)[-2:])
    return {
        "species": _("species {card}", card=last),
        "grow": _("grow {species} {card}", species=first, card=last),
        "trait": _("trait {species} {card}", species=first, card=last),
        "drop": _("drop {species} {card}", species=first, card=last),
        "feed": _("feed {species}", species=last),
        "attack": _("attack {species} {prey}", species=first, prey=last),
    }.get(move.verb, _EXAMPLES[move.verb])
