"""The Adapt step: playing cards. Each function expects a legal move."""

from app.engine.piles import Card
from app.engine.step import Step
from app.games.evolution.cards import FAT
from app.games.evolution.table import Table


def start_species(table: Table, step: Step, card: Card) -> Table:
    table = table.without_card(step.seat, card).with_newborn(step.seat, card)
    step.tell("founded", step.seat, species=table.species[-1].name, secrets={"card": card})
    return table


def grow(table: Table, step: Step, name: str, card: Card) -> Table:
    species = table.named(name).grown(card)
    step.tell(
        "grew", step.seat, species=name, population=species.population, secrets={"card": card}
    )
    return table.without_card(step.seat, card).with_species(species)


def add_trait(table: Table, step: Step, name: str, card: Card) -> Table:
    species = table.named(name)
    step.tell("evolved", step.seat, species=name, trait=card)
    table = table.without_card(step.seat, card)
    return table.with_species(species._replace(traits=(*species.traits, card)))


def drop_trait(table: Table, step: Step, name: str, card: Card) -> Table:
    species = table.named(name)
    traits = tuple(trait for trait in species.traits if trait != card)
    stored = 0 if card == FAT else species.stored
    step.tell("dropped", step.seat, species=name, trait=card)
    return table.with_species(species._replace(traits=traits, stored=stored)).discarded((card,))
