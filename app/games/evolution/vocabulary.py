"""The words in which people tell their turn, in Dutch and English."""

from collections.abc import Mapping

from app.engine.moves import Move
from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.engine.vocabulary import DONE, REMARK, SEVERAL, Verb, Vocabulary
from app.games.evolution.cards import TITLES
from app.games.evolution.rehearsal import EvolutionRehearsal
from app.games.evolution.view import TableView

_WORDS = {
    "carnivore": """carnivoor, carnivoren, vleeseter, roofdier, carnivore, carnivores, carnivorous,
        carni, carn, meat eater, predator""",
    "burrowing": """hol graven, holgraven, holen graven, graven, graver, hol, burrowing, burrow,
        burrower""",
    "flight": "vliegen, vleugels, vlieger, flight, flying, fly, wings",
    "nocturnal": "nachtdier, nacht dier, nachtdieren, nocturnal, noct",
    "speed": "snelheid, speed, ~snel, ~fast, ~speedy",
    "horns": "hoorns, hoorn, horens, horns, horn",
    "longneck": """lange nek, langenek, langnek, lange nekken, lange hals, nek, long neck, longneck,
        long necks, neck""",
    "scavenger": "aaseter, aas eter, aaseters, scavenger, scavengers, scav",
    "fat": "vetweefsel, vet weefsel, vet, fat tissue, fat",
    "fertile": "vruchtbaar, vruchtbare, vruchtbaarheid, fertile, fertility",
    "card": "kaart, kaarten, card, cards",
    "species": """soort, diersoort, dino, dinosaurus, beest, dier, species, dinosaur, creature,
        animal, beast, critter, herd, kudde, planteneter, herbivoor, vegetariër, plant eater,
        herbivore, vegetarian, grazer, beestje""",
    "new": "nieuw, nieuwe, nieuwste, nieuweling, nieuwkomer, new, newest, newcomer, newborn",
    "oldest": "eerste soort, oude, oudste, oud, first species, old, oldest, original",
    "second": "tweede soort, second species",
    "third": "derde soort, third species",
    "another": "extra soort, nog een soort, soort bij, soort erbij, extra species, another species",
    "start": "begin, beginnen, start, sticht, stichten, found, create, hatch, launch",
    "population": "populatie, pop, bevolking, population",
    "grow": """groei, groeien, vergroot, vergroten, groter, aangroeien, bijgroeien, verhoog,
        verhogen, uitbreiden, grow, grown, growth, enlarge, increase, expand, bigger, larger, boost,
        bump, pump, raise, bulk, beef, swell""",
    "face down": "gedekt, verdekt, omgekeerd, eronder, onder, face down, facedown, under, tuck",
    "trait": "eigenschap, eigenschappen, kenmerk, open, trait, face up, faceup, ability",
    "drop": """verwijder, verwijderen, schrap, afleggen, weg, weggooien, wegdoen, gooi, eraf,
        verliest, laat vallen, vallen weg, drop, discard, remove, ditch, dump, lose, shed, scrap,
        bin, rid, give up, gives up, throw, comes off, take off""",
    "replace": "vervang, vervangen, ruil, wissel, replace, swap, trade, exchange",
    "eat": """eet, eten, opeten, opvreten, verorber, polish off, tuck in, snack, vreet, vreten, eat,
        dine, ~dinner, ~lunch, munch, scoff, gobble, smul, smullen""",
    "feeding": "feeding, eetfase, etenstijd, eat step, eat phase, mealtime",
    "feed": """voed, voeden, voer, voeren, voeder, voederen, drink, drinken, graas, grazen, feed,
        graze, top up, tops up, fill, fills up, bijvullen""",
    "food": "voedsel, voedsels, eten, portie, hap, hapje, food, helping, portion, meal, water",
    "hole": """drinkplaats, drinkplek, waterplaats, poel, vijver, watering hole, waterhole,
        water hole, hole, pond, pool""",
    "store": """sla op, opslaan, slaat, sla, voorraad, vetvoorraad, vetreserve, reserve, als vet,
        in het vet, in zijn vet, in haar vet, store, stores, storage, stash, put by, puts by,
        put away, puts away, bank, fat store, as fat""",
    "attack": """aanval, aanvallen, val, valt, vallen, bijt, bijten, jaag, jaagt, jagen, grijpt,
        verslind, peuzel, opeten, doodt, attack, hunt, bite, kill, hit, devour, prey, chomp, maul,
        pounce, goes after, go after, goes for, go for, go at, finishes off, finish off, strike,
        te lijf, oppeuzelen, verscheur, overval, prooi, slachtoffer, snap, ambush, savage, nibble,
        chew, slaughter, victim, target""",
}
_HINTS = {
    "on": "op, erop, daarop, on, onto",
    "to": "aan, naar, voor, to, for",
    "at": "bij, erbij, into, extra, by",
    "with": "met, gebruik, gebruiken, offer, betaal, via, with, using, use, used, spend, pay, paid",
    "as": "als, as",
    "give": """geef, geven, geeft, krijg, krijgt, krijgen, wordt, worden, maak, maken, leer, give,
        get, gain, receive, become, make, make it, turn into, turns, evolve, learn, sprout,
        grows a""",
    "instead": "in de plaats, in plaats, ipv, instead, in its place, in their place",
    "let": "laat, let",
    "put": """leg, leggen, zet, plaats, steek, voeg, toevoegen, breng, put, place, add, stick, lay,
        bring""",
    "take": "neem, nemen, pak, pakken, haal, halen, take, grab, have, has",
    "off": "af, off",
    "from": "van, from",
    SEVERAL: "carnivoren, carnivores, scavengers, aaseters, kaarten, cards",
    REMARK: """verhonger, verhongeren, honger, sterf, sterft, sterven, uitsterven, pech, vol,
        verzadigd, gevoed, restjes, starve, hungry, die out, dies, extinct, full, fed, satisfied,
        scavenges, scavenging, scraps, leftovers, out of luck, covers, covered, komt toe, komen toe,
        which feeds, that feeds, looked after, for free, gratis""",
}
_VERBS = {
    "species": Verb(
        {"new": 2.5, "species": 1, "start": 1.5, "face down": 1.5, "population": 0}
        | dict.fromkeys(["second", "third", "another"], 3.5)
        | {"with": 0.5, "as": 0.5, "on": -1.5, "to": -0.5},
        ("card",),
        cost=2,
    ),
    "trait": Verb(
        {
            "trait": 3,
            "give": 1.5,
            "instead": 1.5,
            "let": 0.5,
            "on": 1,
            "to": 0.5,
            "put": 0.25,
            "take": 0.5,
            "with": -1,
        },
        ("species", "card"),
        cost=0.25,
    ),
    "grow": Verb(
        {"grow": 3, "population": 2, "face down": 2.5, "plus": 1.5, "with": 1, "at": 0.75}
        | {"as": 0.25, "give": -0.5, "put": 0.25},
        ("species", "card"),
        cost=1.5,
    ),
    "drop": Verb(
        {"drop": 3, "replace": 2.5, "off": 2.75, "from": 0.5, "trait": 1, "species": 0},
        ("species", "card"),
        cost=2.75,
    ),
    "replace": Verb(
        {"replace": 3, "instead": 3}, ("species", "old card", "card"), cost=2.25, needs_cue=True
    ),
    "eat": Verb({"eat": 2.5, "food": 2, "feeding": 3, "start": 0}, needs_cue=True, is_implied=True),
    "feed": Verb(
        {
            "eat": 2,
            "feed": 3,
            "hole": 2.5,
            "feeding": 1,
            "store": 2,
            "food": 1.25,
            "take": 0.5,
            "give": 0.5,
            "to": 0.5,
        },
        ("species",),
        cost=0.75,
    ),
    "attack": Verb(
        {"attack": 3, "eat": 1.5, "take": 0.5, "food": 0}, ("species", "prey"), cost=0.5
    ),
    "end": Verb({DONE: 3}, needs_cue=True),
}


class EvolutionVocabulary(Vocabulary[TableView]):
    words = _WORDS
    hints = _HINTS
    actions = frozenset(
        [
            "start",
            "grow",
            "drop",
            "replace",
            "eat",
            "feed",
            "store",
            "attack",
            "give",
            "put",
            "take",
        ]
    )
    verbs = _VERBS

    def rehearse(self, view: TableView, seat: Seat) -> EvolutionRehearsal:
        return EvolutionRehearsal.of(view, seat)

    def say(self, move: Move, names: Mapping[Seat, str]) -> Phrase:
        first, last = (TITLES.get(part, part) for part in ("", "", *move.details)[-2:])
        return {
            "species": _("start a new species with the card {card}", card=last),
            "grow": _("grow {species} with the card {card}", species=first, card=last),
            "trait": _("give {species} the trait {card}", species=first, card=last),
            "drop": _("drop the trait {card} from {species}", species=first, card=last),
            "eat": _("go on to feeding"),
            "feed": _("feed {species}", species=last),
            "attack": _("attack {prey} with {species}", species=first, prey=last),
            "end": _("end the turn"),
        }[move.verb]
