"""Games that cannot be played here: their package does not load, or has been removed."""

from typing import NamedTuple

from app.engine.phrase import Phrase, _, ngettext
from app.engine.refusals import BadSetup
from app.games import LOAD_FAILURES, find_rules
from app.service.refusals import Frozen, game_is_frozen
from app.store import missing_rules
from app.store.database import Tx
from app.store.games import Game


class MissingRules(NamedTuple):
    game: str
    version: int
    games_waiting: int


def missing_in(tx: Tx) -> list[MissingRules]:
    """List the rules that unfinished games need and this process lacks."""
    return [MissingRules(*row) for row in missing_rules.in_use(tx) if not _are_here(*row[:2])]


def troubles_in(tx: Tx) -> list[Phrase]:
    """A sentence for the operator on each package that fails, and on the games that wait."""
    failures = [_("Could not load {failure}", failure=str(each)) for each in LOAD_FAILURES]
    return failures + [
        ngettext(
            "{n} game waits for version {version} of “{name}”, which is not installed.",
            "{n} games wait for version {version} of “{name}”, which is not installed.",
            missing.games_waiting,
            name=missing.game,
            version=missing.version,
        )
        for missing in missing_in(tx)
    ]


def why_frozen(game: Game) -> Frozen:
    """The refusal for a game that cannot be replayed."""
    if _are_here(game.game, game.rules_version):
        return game_is_frozen()
    cause = _(
        "Version {version} of the rules of “{name}” is not installed at the moment.",
        name=game.game,
        version=game.rules_version,
    )
    if game.finished_at:
        return Frozen(_("{cause} This game can be shown again once it is back.", cause=cause))
    return Frozen(
        _(
            "{cause} So this game is frozen: nothing is lost, and nobody can run out of time. Once "
            "the operator has put the rules back, the game goes on by itself with a whole turn.",
            cause=cause,
        )
    )


def _are_here(name: str, version: int) -> bool:
    try:
        find_rules(name, version)
    except BadSetup:
        return False
    return True
