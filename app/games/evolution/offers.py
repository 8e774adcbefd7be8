"""What one button can do. No offer names a card, so none gives a hand away."""

from app.engine.moves import AUTO, Move, Offer
from app.engine.phrase import _
from app.games.evolution.cautious import urgency
from app.games.evolution.choice import is_real_choice
from app.games.evolution.foresight import Trial
from app.games.evolution.legality import EAT, END
from app.games.evolution.outlook import outlook
from app.games.evolution.table import Table
from app.games.evolution.view import TableView

_MOST_MEALS = 5


def offers(view: TableView) -> list[Offer]:
    trial = Trial.of(view)
    if not trial.table.eating:
        trial = trial.after(EAT)
        if is_real_choice(trial):
            return [Offer(_("Choose meals"), (str(EAT),)), _finish(trial, EAT, choice=True)]
        return [_finish(trial, EAT, choice=False)]
    choice = is_real_choice(trial)
    meals = [move for move in trial.legal_moves() if choice and move != END]
    meals.sort(key=lambda meal: urgency(trial.table, meal))
    on_board = [_meal(trial.table, meal) for meal in meals[:_MOST_MEALS]]
    return [*on_board, _finish(trial, choice=choice)]


def _finish(trial: Trial, *first: Move, choice: bool) -> Offer:
    """The offer that ends the turn in the cautious way. `first` has led to the trial."""
    only_ends = not first and END in trial.legal_moves()
    # The short label has to fit on a phone beside "Choose meals" and Undo.
    label = _("End turn") if choice or only_ends else _("Feed and end the turn")
    moves = (*map(str, first), str(END) if only_ends else AUTO)
    return Offer(label, moves, outlook(trial, choice=choice))


def _meal(table: Table, meal: Move) -> Offer:
    name = meal.details[0]
    if meal.verb == "attack":
        label = _("Attack {prey} with {species}", species=name, prey=meal.details[1])
    elif table.named(name).hunger:
        label = _("Feed {species}", species=name)
    else:
        label = _("Store 1 food in {species}", species=name)
    return Offer(label, (str(meal),), on_board=True)
