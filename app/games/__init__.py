"""The list of games: the built-in ones, then those of installed packages.

The service plays a part in the refereed game. Nothing outside its own folders names any other.
"""

from app.engine.phrase import _
from app.engine.refusals import BadSetup
from app.engine.rules import AnyRules
from app.game_packages import load_packages
from app.games.dam import Dam
from app.games.evolution import Evolution
from app.games.refereed import Refereed

# A game's older rules versions stay listed, ahead of the newest, for the games that use them.
ALL_RULES: tuple[AnyRules, ...] = (Evolution(), Dam(), Refereed())

_INSTALLED, LOAD_FAILURES = load_packages(ALL_RULES)
ALL_RULES += _INSTALLED

GAMES: dict[str, AnyRules] = {rules.name: rules for rules in ALL_RULES}


def find_rules(name: str, version: int | None = None) -> AnyRules:
    """Find one version of a game's rules, by default the newest. Raises `BadSetup`."""
    if name not in GAMES:
        raise BadSetup(
            _("There is no game “{name}”. There are: {known}.", name=name[:40], known=list(GAMES))
        )
    for rules in reversed(ALL_RULES):
        if rules.name == name and version in (None, rules.version):
            return rules
    raise BadSetup(
        _(
            "This Turnpost does not have version {version} of the rules of {name}.",
            version=version,
            name=name,
        )
    )
