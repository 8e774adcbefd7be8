"""Which moves are legal. The list of moves and the reason for a refusal both come from here."""

from collections.abc import Callable, Iterable, Iterator

from app.engine.moves import Move
from app.engine.phrase import Phrase, _
from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, TITLES
from app.games.evolution.notation import spell
from app.games.evolution.species import Species
from app.games.evolution.table import Table

MOST_TRAITS = 3
EAT = Move("eat")
END = Move("end")
_EATING_VERBS = ("feed", "attack", "end")


def legal_moves(table: Table, seat: Seat) -> list[Move]:
    if not table.eating:
        # These name own species and cards in hand, so only a trait can be refused.
        species = table.by_name()
        return [
            move
            for move in (*_adaptations(table, seat), EAT)
            if move.verb != "trait" or not _against_trait(species[move.details[0]], move.details[1])
        ]
    meals = [meal for each in table.species_of(seat) for meal in open_meals(table, each)]
    return [*meals, END] if may_end(table, seat) else meals


def objections(table: Table, seat: Seat) -> dict[str, Phrase]:
    """The moves that a player might well try now but may not play, each with its reason."""
    find = table.by_name().get
    reasons = ((move, _objection(table, seat, move, find)) for move in _candidates(table, seat))
    return {str(move): reason for move, reason in reasons if reason}


def open_meals(
    table: Table, eater: Species, among: Iterable[Species] | None = None
) -> Iterator[Move]:
    """The legal meals of a species that is feeding, with any prey or with the prey `among` some."""
    if not eater.room(table.fat_store):
        return
    if CARNIVORE in eater.traits:
        for prey in table.species if among is None else among:
            if prey is not eater and not (prey.traits and eater.lacks_for(prey)):
                yield Move("attack", (eater.name, prey.name))
    elif table.watering_hole:
        yield Move("feed", (eater.name,))


def may_end(table: Table, seat: Seat) -> bool:
    return _needed_meal(table, seat) is None


def objection(table: Table, seat: Seat, move: Move) -> Phrase | None:
    """The rule that forbids a well-formed move, if one does."""
    return _objection(table, seat, move, table.find)


def _objection(
    table: Table, seat: Seat, move: Move, find: Callable[[str], Species | None]
) -> Phrase | None:
    verb, details = move
    if table.eating and verb not in _EATING_VERBS:
        return _("Feeding has begun: you can now only feed, attack or end the turn.")
    if not table.eating and verb in _EATING_VERBS:
        return _("You are still playing cards: go on to feeding first, with “eat”.")
    if verb == "eat":
        return None
    if verb == "end":
        return _against_ending(table, seat)
    if verb == "species":
        return _against_card(table, seat, details[0])
    species = find(details[0])
    if species is None:
        return _no_such_species(details[0])
    if species.owner != seat:
        return _("{species} is not your species.", species=species.name)
    match verb:
        case "grow":
            return _against_card(table, seat, details[1])
        case "trait":
            return _against_card(table, seat, details[1]) or _against_trait(species, details[1])
        case "drop":
            return _against_dropping(species, details[1])
        case "feed":
            return _against_feeding(table, species)
    return _against_attack(table, species, details[1], find(details[1]))


def _candidates(table: Table, seat: Seat) -> list[Move]:
    return [*_meals(table, seat), END] if table.eating else [*_adaptations(table, seat), EAT]


def _adaptations(table: Table, seat: Seat) -> Iterator[Move]:
    cards = dict.fromkeys(table.player(seat).hand)
    for card in cards:
        yield Move("species", (card,))
    for species in table.species_of(seat):
        for card in cards:
            yield Move("grow", (species.name, card))
            yield Move("trait", (species.name, card))
        for trait in species.traits:
            yield Move("drop", (species.name, trait))


def _meals(table: Table, seat: Seat) -> Iterator[Move]:
    for species in table.species_of(seat):
        yield from _meals_of(table, species)


def _meals_of(table: Table, species: Species) -> Iterator[Move]:
    if CARNIVORE in species.traits:
        for prey in table.species:
            yield Move("attack", (species.name, prey.name))
    else:
        yield Move("feed", (species.name,))


def _against_card(table: Table, seat: Seat, card: Card) -> Phrase | None:
    if card not in table.player(seat).hand:
        return _("You have no {card} card in your hand.", card=TITLES[card])
    return None


def _against_trait(species: Species, card: Card) -> Phrase | None:
    if card in species.traits:
        return _(
            "{species} already has {card}: a species has no trait twice.",
            species=species.name,
            card=TITLES[card],
        )
    if len(species.traits) >= MOST_TRAITS:
        return _(
            "{species} has {most} traits, the most that a species can have: drop one first.",
            species=species.name,
            most=MOST_TRAITS,
        )
    return None


def _against_dropping(species: Species, card: Card) -> Phrase | None:
    if card not in species.traits:
        return _("{species} has no {card} to drop.", species=species.name, card=TITLES[card])
    return None


def _against_feeding(table: Table, species: Species) -> Phrase | None:
    if CARNIVORE in species.traits:
        return _(
            "{species} is a carnivore: it eats by attacking, never from the watering hole.",
            species=species.name,
        )
    if not table.watering_hole:
        return _("The watering hole is empty.")
    return _against_eating(table, species)


def _against_attack(
    table: Table, hunter: Species, prey_name: str, prey: Species | None
) -> Phrase | None:
    if CARNIVORE not in hunter.traits:
        return _("{species} cannot attack: only a carnivore can.", species=hunter.name)
    if prey is None:
        return _no_such_species(prey_name)
    if prey is hunter:
        return _("{species} cannot attack itself.", species=hunter.name)
    if lacking := hunter.lacks_for(prey):
        return _(
            "{species} cannot attack {prey}: it lacks {defences}.",
            species=hunter.name,
            prey=prey.name,
            defences=[TITLES[card] for card in lacking],
        )
    return _against_eating(table, hunter)


def _against_eating(table: Table, species: Species) -> Phrase | None:
    if not species.room(table.fat_store):
        return _("{species} is full: it has no room for more food.", species=species.name)
    return None


def _against_ending(table: Table, seat: Seat) -> Phrase | None:
    if meal := _needed_meal(table, seat):
        return _(
            "You cannot end the turn while a hungry species can eat: {species} can, with “{move}”.",
            species=meal.details[0],
            move=spell(meal),
        )
    return None


def _needed_meal(table: Table, seat: Seat) -> Move | None:
    """The first meal that a hungry species can have."""
    for species in table.species_of(seat):
        if species.hunger and (meal := next(open_meals(table, species), None)):
            return meal
    return None


def _no_such_species(name: str) -> Phrase:
    return _("There is no species {species} on the table.", species=name)
