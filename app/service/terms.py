"""What a player agrees to by taking a seat."""

from app.engine.phrase import Phrase, _, ngettext
from app.store.games import Game


def time_terms(game: Game) -> list[Phrase]:
    """How long a turn and the game may take."""
    deadline = _("There is no deadline.")
    if game.deadline:
        deadline = _(
            "The game’s deadline is {moment}. The round that is under way then is played "
            "out, and is the last.",
            moment=game.deadline,
        )
    rounds = []
    if game.round_limit:
        rounds.append(round_limit(game.round_limit))
    return [_("You have {time} for each turn.", time=game.turn_limit), deadline, *rounds]


def terms_of(game: Game) -> list[Phrase]:
    return [
        *time_terms(game),
        ngettext(
            "A turn that runs out of time is played cautiously. The computer then stands in "
            "until you return.",
            "A turn that runs out of time is played cautiously. After {n} in a row, the computer "
            "stands in until you return.",
            game.missed_limit,
        ),
        _("Equal scores share a rank, and the mean of its league points."),
    ]


def round_limit(rounds: int) -> Phrase:
    return ngettext(
        "The game lasts at most {n} round.", "The game lasts at most {n} rounds.", rounds
    )
