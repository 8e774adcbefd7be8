"""The words in which people tell their turn, in Dutch and English."""

from collections.abc import Mapping

from app.engine.moves import Move
from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.engine.vocabulary import DONE, REMARK, SEVERAL, Verb, Vocabulary
from app.games.dam.cards import title
from app.games.dam.notation import spell
from app.games.dam.rehearsal import DamRehearsal
from app.games.dam.table import LEFT
from app.games.dam.view import TableView

_MATERIALS = {
    "earth": "aarde, grond, modder, earth, dirt, soil, mud",
    "leaves": "bladeren, blad, blaren, blaadjes, leaves, leaf",
    "stone": "stenen, steen, stone, stones, rock",
    "wood": "hout, wood, timber",
}
_BUILDING_CARDS = {
    f"{material}{score}": ", ".join(
        f"{word} {between} {score}"
        for word in words.split(", ")
        for between in ("", "van", "kaart van", "worth", "card worth")
    )
    for material, words in _MATERIALS.items()
    for score in range(1, 10)
}

_WORDS = {
    **_MATERIALS,
    **_BUILDING_CARDS,
    "beaver": "bever, bevers, beaver, beavers",
    "bird": "vogel, vogels, bird, birds, birdie",
    "mole": "mol, mollen, mole, moles",
    "mouse": "muis, muizen, mouse, mice",
    "animal": "dier, dieren, dierkaart, dierenkaart, beest, beesten, animal, animals, critter",
    "card": "kaart, kaarten, bouwkaart, card, cards, building card",
    "pair": "paar, paren, koppel, duo, pair, pairs",
    "draw": "trek, trekken, bijtrekken, rapen, draw, drew, pull, ~deal",
    "closed": """gedekt, gedekte stapel, gesloten, gesloten stapel, dichte stapel, blind,
        blinde stapel, trekstapel, dierenstapel, verdekt, closed, closed pile, face down, facedown,
        face down pile, deck, draw pile, animal pile, hidden, unseen, random, mystery, ~gok,
        ~lucky dip, ~my luck, ~chance, ~gamble, ~verrassing""",
    "pile": "stapel, hoop kaarten, pot, pile, stack, heap",
    "get": """neem, nemen, pak, pakken, raap, oprapen, terugnemen, terugpakken, meenemen, grijp,
        haal, halen, pik, graai, take, grab, pick, pick up, get, nab, snag, pinch, nick, steal,
        collect, fetch, scoop, snatch, help myself, ill have, will have, having, ~have, doe mij,
        geef mij, geef me, give me, gimme, is voor mij, zijn voor mij""",
    "discard": """aflegstapel, afleg, aflegkaart, afgelegde, open, open stapel, openliggende,
        discard, discards, discard pile, open pile, face up, faceup, face up pile""",
    "top": """bovenste, bovenaan, vanboven, boven, bovenop, eronder, daaronder, onder, top, topmost,
        under, underneath, beneath, below""",
    "swap": """ruil, ruilen, omruilen, wissel, wisselen, verwissel, swap, trade, exchange, switch,
        swop""",
    "swap card": "ruilkaart, ruilkaarten, wisselkaart, swap card, swap cards, swapcard",
    "buy": """koop, kopen, aankoop, aankopen, aanschaffen, bouw, bouwen, buy, purchase, build,
        acquire""",
    "pay": "betaal, betaald, betalen, kost, pay, paid, spend, cost, cash in",
    "attach": """leg, leggen, aanleggen, plaats, plaatsen, hang, attach, put, place, stick, lay,
        add, slot""",
    "beside": "naast, ernaast, tegen, next to, beside, against, alongside",
    "left": """links, linkerkant, linkse, linker, linkerzijde, left, lefthand, left end,
        left hand end, far left""",
    "right": """rechts, rechterkant, rechtse, rechter, rechterzijde, right, righthand, right end,
        right hand end""",
    "aside": """opzij, aan de kant leggen, aan de kant tot, apart, aside, park, to one side,
        to the side""",
    "pass": """ik pas, pas ik, ~pas, passen, sla over, overslaan, laat vallen, laat ik vallen, pass,
        skip, ~forfeit, forgo, ~give up, waive""",
}
_HINTS = {
    "with": "met, waarmee, daarmee, gebruik, with, using, use",
    "for": "voor, for",
    "from": "van, uit, from, off",
    "give": "geef, geven, krijg, krijgen, give, hand over",
    "yours": "uw, jouw, your",
    "dam": "dam, kant, uiteinde, rij, side, hand side, row",
    SEVERAL: """bevers, beavers, vogels, birds, mollen, moles, muizen, mice, dieren, animals,
        kaarten, cards""",
    REMARK: "past, te koop, for sale, punten, fit, fits, afford, points",
}
_VERBS = {
    "draw": Verb({"draw": 3, "closed": 3, "pile": 1, "get": 1, "top": 0, "with": -0.5}, cost=-0.75),
    "take": Verb(
        {"get": 2, "discard": 3, "top": 1.5, "pile": 0.25, "with": -2, "yours": -1.5}, cost=-0.75
    ),
    "swap": Verb(
        {"swap": 3, "swap card": 2.5, "get": 0.25, "with": 0.5, "yours": 1, "give": 0.5},
        ("player",),
        cost=1,
    ),
    "buy": Verb(
        {"buy": 3, "pay": 1, "with": 0.5, "for": 0.25, "get": 0.5, "swap card": 0, "attach": 0}
        | dict.fromkeys([*_MATERIALS, *_BUILDING_CARDS], 1),
        ("card",),
        cost=0.5,
    ),
    "attach": Verb({"attach": 1, "beside": 0.5, "buy": 0}, ("side",), -1, is_implied=True),
    "placed": Verb({"attach": 1, "beside": 1, "buy": 0}, ("side",), -0.75),
    "end": Verb({DONE: 3, "pass": 3}, needs_cue=True),
}


class DamVocabulary(Vocabulary[TableView]):
    words = _WORDS
    hints = _HINTS
    actions = frozenset(["draw", "get", "swap", "buy", "pass"])
    verbs = _VERBS

    def rehearse(self, view: TableView, seat: Seat) -> DamRehearsal:
        return DamRehearsal.of(view, seat)

    def say(self, move: Move, names: Mapping[Seat, str]) -> Phrase:
        match move:
            case Move("draw"):
                return _("draw an animal")
            case Move("take"):
                return _("take the top animal of the discard pile")
            case Move("swap", (seat,)):
                return _("swap with {name}", name=names.get(seat, seat))
            case Move("attach", (card, side)) if side == LEFT:
                return _("attach {card} on the left", card=title(card))
            case Move("attach", (card, _side)):
                return _("attach {card} on the right", card=title(card))
            case Move("end"):
                return _("end the turn")
        return spell(move)
