"""What one button can do. No offer names a card, so none gives a hand away."""

from app.engine.moves import AUTO, Move, Offer
from app.engine.phrase import Phrase, _
from app.games.evolution.cautious import cautious_move, urgency
from app.games.evolution.choice import is_real_choice
from app.games.evolution.foresight import Trial
from app.games.evolution.legality import EAT, END
from app.games.evolution.table import Table
from app.games.evolution.view import TableView

_MOST_MEALS = 5


def offers(view: TableView) -> list[Offer]:
    trial = Trial.of(view)
    if not trial.table.eating:
        trial = trial.after(EAT)
        if not is_real_choice(trial):
            return [_finish(trial, _("Feed and end the turn"), str(EAT), AUTO)]
        return [
            Offer(_("Go on to feeding"), (str(EAT),)),
            _finish(trial, _("Feed cautiously and end the turn"), str(EAT), AUTO),
        ]
    moves, choice = trial.legal_moves(), is_real_choice(trial)
    if END in moves:
        finish = _finish(trial, _("Score and end the turn"), str(END))
    elif choice:
        finish = _finish(trial, _("Feed cautiously and end the turn"), AUTO)
    else:
        finish = _finish(trial, _("Feed and end the turn"), AUTO)
    meals = [move for move in moves if choice and move != END]
    meals.sort(key=lambda meal: urgency(trial.table, meal))
    return [*(_meal(trial.table, meal) for meal in meals[:_MOST_MEALS]), finish]


def _finish(trial: Trial, label: Phrase, *moves: str) -> Offer:
    """An offer that ends in the cautious way, and warns of what that costs."""
    before = trial.population()
    while trial.table.eating:
        trial = trial.after(cautious_move(trial.table, trial.seat))
    if lost := before - trial.population():
        label = _("{action} (you lose {count} population)", action=label, count=lost)
    return Offer(label, moves)


def _meal(table: Table, meal: Move) -> Offer:
    name = meal.details[0]
    if meal.verb == "attack":
        label = _("Attack {prey} with {species}", species=name, prey=meal.details[1])
    elif table.named(name).hunger:
        label = _("Feed {species}", species=name)
    else:
        label = _("Store 1 food in {species}", species=name)
    return Offer(label, (str(meal),))
