"""What a player agrees to by taking a seat."""

from datetime import datetime, timedelta

from app.engine.options import by_number, preset_of
from app.engine.phrase import Phrase, _, ngettext
from app.engine.refusals import BadSetup
from app.engine.rules import AnyRules
from app.games import GAMES, find_rules
from app.store.games import Game

LONGEST_IDLE = timedelta(days=30)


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
    limits = [_("You have {time} for each turn.", time=game.turn_limit)]
    if game.reserve:
        limits.append(
            _(
                "Each player has a reserve of {time}, which is spent when a turn runs over.",
                time=game.reserve,
            )
        )
    return [*limits, deadline, *rounds]


def terms_of(game: Game) -> list[Phrase]:
    return [
        *time_terms(game),
        _time_outs(game),
        *([] if game.is_practice else [_while_all_are_away(game)]),
        _("Players who tie share a rank, and the mean of its league points."),
    ]


def changed_options(game: Game) -> list[Phrase]:
    """Name a game's options that differ from the usual ones, or the preset that they make."""
    try:
        rules = find_rules(game.game, game.rules_version)
    except BadSetup:  # Its rules are no longer installed.
        return []
    if preset := preset_of(rules.options, rules.presets, game.options):
        return [_("{label}.", label=preset.label)]
    return [
        _(
            "{label}: {value}, instead of {usual}.",
            label=each.label,
            value=value,
            usual=each.default,
        )
        for _path, each, value in by_number(rules.options, game.options)
        if value != each.default
    ]


def commitment_label(rules: AnyRules) -> Phrase | None:
    """Name the game's commitment by what the secret decides. None if it decides nothing."""
    if rules.has_cards and rules.has_dice:
        return _("Commitment to the shuffle and the dice")
    if rules.has_dice:
        return _("Commitment to the dice")
    return _("Commitment to the shuffle") if rules.has_cards else None


def has_fixed_order(rules: AnyRules) -> bool:
    """Whether the seats play one after another, in the same order each round."""
    return not (rules.simultaneous or rules.own_order)


def referee_due(game: Game) -> datetime | None:
    """When a game that waits for its game master ends: two turn limits after its deadline."""
    if game.deadline is None or game.referee_since is None:
        return None
    return max(game.deadline, game.referee_since) + 2 * game.turn_limit


def ends_unless_back(moment: object) -> Phrase:
    return _("If nobody is back by {moment}, it ends.", moment=moment)


def _time_outs(game: Game) -> Phrase:
    if game.game in GAMES and GAMES[game.game].is_refereed:
        return ngettext(
            "If your time runs out, you have no answer. Nobody then waits for you until you "
            "return.",
            "If your time runs out, you have no answer. After {n} times in a row, nobody waits for "
            "you until you return.",
            game.missed_limit,
        )
    return ngettext(
        "A turn that runs out of time is played cautiously. The computer then stands in "
        "until you return.",
        "A turn that runs out of time is played cautiously. After {n} in a row, the computer "
        "stands in until you return.",
        game.missed_limit,
    )


def _while_all_are_away(game: Game) -> Phrase:
    if game.deadline:
        return _("While everyone is away, the game waits, but not beyond its deadline.")
    return _(
        "While everyone is away, the game waits for {time}, or until a return that has been "
        "announced. Then it ends.",
        time=LONGEST_IDLE,
    )


def round_limit(rounds: int) -> Phrase:
    return ngettext(
        "The game lasts at most {n} round.", "The game lasts at most {n} rounds.", rounds
    )
