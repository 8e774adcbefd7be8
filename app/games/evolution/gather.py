"""The Gather step: what happens by itself when a turn starts."""

from app.engine.step import Step
from app.games.evolution.cards import FERTILE
from app.games.evolution.deck import take_cards
from app.games.evolution.table import Table

FOOD_A_TURN = 2
CARDS_A_TURN = 3


def gather(table: Table, step: Step) -> Table:
    seat, newborn = step.seat, None
    if table.watering_hole:
        table = _breed(table, step)
    table, cards = take_cards(table, 1 + CARDS_A_TURN, step)
    drawn = cards[1:]
    if cards:
        table = table.with_newborn(seat, cards[0]).with_cards(seat, drawn)
        newborn = table.species[-1].name
    step.tell("gathered", seat, species=newborn, count=len(drawn), secrets={"cards": drawn})
    return table.but(watering_hole=table.watering_hole + FOOD_A_TURN)


def _breed(table: Table, step: Step) -> Table:
    for species in table.species_of(step.seat):
        if FERTILE in species.traits:
            table, cards = take_cards(table, 1, step)
            if cards:
                table = table.with_species(species.grown(cards[0]))
                step.tell("bred", step.seat, species=species.name)
    return table
