"""The Gather step: what happens by itself when a turn starts."""

from app.engine.step import Step
from app.games.evolution.cards import FERTILE
from app.games.evolution.deck import draw_cards, take_card
from app.games.evolution.table import Table

FOOD_A_TURN = 2
CARDS_A_TURN = 3


def gather(table: Table, step: Step) -> Table:
    if table.watering_hole:
        table = _breed(table, step)
    table = table._replace(watering_hole=table.watering_hole + FOOD_A_TURN)
    table, card = take_card(table, step)
    newborn = None
    if card:
        table = table.with_newborn(step.seat, card)
        newborn = table.species[-1].name
    table, drawn = draw_cards(table, step.seat, CARDS_A_TURN, step)
    step.tell("gathered", step.seat, species=newborn, count=len(drawn), secrets={"cards": drawn})
    return table


def _breed(table: Table, step: Step) -> Table:
    for species in table.species_of(step.seat):
        if FERTILE in species.traits:
            table, card = take_card(table, step)
            if card:
                table = table.with_species(species.grown(card))
                step.tell("bred", step.seat, species=species.name)
    return table
