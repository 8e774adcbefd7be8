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
    return _failures() + [_waiting(*missing) for missing in missing_in(tx)]


def health_in(tx: Tx) -> list[Phrase]:
    """The same for every frozen game. It reads no others: a start freezes those without rules."""
    frozen = missing_rules.in_use(tx, only_frozen=True)
    return _failures() + [
        _frozen(*row) if _are_here(*row[:2]) else _waiting(*row) for row in frozen
    ]


def _failures() -> list[Phrase]:
    return [_("Could not load {failure}", failure=str(each)) for each in LOAD_FAILURES]


def _waiting(name: str, version: int, count: int) -> Phrase:
    return ngettext(
        "{n} game waits for version {version} of “{name}”, which is not installed.",
        "{n} games wait for version {version} of “{name}”, which is not installed.",
        count,
        name=name,
        version=version,
    )


def _frozen(name: str, version: int, count: int) -> Phrase:
    return ngettext(
        "{n} game of “{name}”, version {version}, is frozen. The server’s log says why.",
        "{n} games of “{name}”, version {version}, are frozen. The server’s log says why.",
        count,
        name=name,
        version=version,
    )


def why_frozen(game: Game) -> Frozen:
    """The refusal for a game that cannot be shown or played."""
    return Frozen(_reason(game), game.id)


def _reason(game: Game) -> Phrase:
    if game.status == "cancelled":
        return _("This game was cancelled, and its table cannot be shown.")
    if _are_here(game.game, game.rules_version):
        return game_is_frozen().reason
    if game.finished_at:
        return _("The rules of this game are not installed. It can be shown again once they are.")
    return _(
        "The rules of this game are not installed at the moment, so it is frozen. Nothing is lost, "
        "and nobody can run out of time. Once the operator has put the rules back, the game goes "
        "on by itself with a whole turn."
    )


def _are_here(name: str, version: int) -> bool:
    try:
        find_rules(name, version)
    except BadSetup:
        return False
    return True
