"""What one button can do. No offer names a card, so none gives a hand away."""

from functools import partial

from app.engine.events import SeenTurn
from app.engine.moves import AUTO, Move, Offer
from app.engine.phrase import Phrase, _
from app.games.evolution.cautious import urgency
from app.games.evolution.choice import is_real_choice
from app.games.evolution.legality import EAT, END, may_end
from app.games.evolution.outlook import outlook
from app.games.evolution.simulation import Trial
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
    meals = [move for move in trial.legal_moves() if move != END] if choice else []
    meals.sort(key=partial(urgency, trial.table.by_name()))
    on_board = [_meal(trial, meal) for meal in meals[:_MOST_MEALS]]
    return [*on_board, _finish(trial, choice=choice)]


def ask_before(offer: Offer, view: TableView, turn: SeenTurn) -> Phrase | None:
    """Ask before a turn ends in which the player has chosen nothing."""
    ends_turn = offer.moves[-1] in (AUTO, str(END))
    has_chosen = turn.facts_of("founded", "grew", "evolved", "dropped", "fed", "stored", "attacked")
    if ends_turn and not has_chosen and view.own and view.own.hand:
        return _("You have not played a card. End your turn anyway?")
    return None


def _finish(trial: Trial, *first: Move, choice: bool) -> Offer:
    """The offer that ends the turn cautiously. `first` are the moves that led to the trial."""
    only_ends = not first and may_end(trial.table, trial.seat)
    # The short label has to fit on a phone beside "Choose meals" and Undo.
    label = _("End turn") if choice or only_ends else _("Feed and end the turn")
    moves = (*map(str, first), str(END) if only_ends else AUTO)
    return Offer(label, moves, outlook(trial), is_final=True)


def _meal(trial: Trial, meal: Move) -> Offer:
    name = meal.details[0]
    if meal.verb == "attack":
        label = _("Attack {prey} with {species}", species=name, prey=meal.details[1])
    elif trial.table.named(name).hunger:
        label = _("Feed {species}", species=name)
    else:
        label = _("Store 1 food in {species}", species=name)
    draws = any(event.kind == "drew" for event in trial.after(meal).events)
    return Offer(label, (str(meal),), on_board=True, is_final=draws)
