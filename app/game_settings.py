"""A game's settings. Both forms, the API, a league's rounds and a rematch follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Annotated, Any

from app.engine.options import Counts
from app.engine.phrase import _
from app.fields import Choice, Reserve, Seconds, WholeNumber, Zone
from app.games import GAMES
from app.language import LANGUAGE_NAMES, Language

DEFAULT_TIMEZONE = "Europe/Brussels"


@dataclass(kw_only=True)
class GameSettings:
    """What a game master chooses for a game. Each is also a column of the table `games`."""

    game: str = next(iter(GAMES))
    options: Mapping[str, Any] = field(default_factory=dict)
    """The figures that the game's own rules declare."""

    language: Annotated[Language, Choice(_("Language"), choices=LANGUAGE_NAMES)] = "en"
    timezone: Annotated[str, Zone(_("Time zone"))] = DEFAULT_TIMEZONE
    turn_limit_seconds: Annotated[
        float,
        Seconds(
            _("Time for a turn"),
            _("Like 24 hours or 3 days. When it is up, Turnpost finishes the turn."),
            name="turn_limit",
        ),
    ] = 48 * 3600
    round_limit: Annotated[
        int | None,
        WholeNumber(
            _("Number of rounds"),
            _("Leave it empty for no limit. With one, nobody gains by stalling."),
            name="rounds",
            low=1,
            high=100,
        ),
    ] = None
    missed_limit: Annotated[
        int,
        WholeNumber(
            _("Missed turns"),
            _("After this many in a row, the computer stands in until the player returns."),
            name="missed_turns",
            low=1,
            high=100,
        ),
    ] = 2
    reserve_seconds: Annotated[
        float | None,
        Reserve(
            _("Reserve of time for each player"),
            _("Like 7 days. It is spent when a turn runs over. Leave it empty for none."),
            name="reserve",
        ),
    ] = None

    @property
    def turn_limit(self) -> timedelta:
        return timedelta(seconds=max(self.turn_limit_seconds, 1e-6))

    @property
    def reserve(self) -> timedelta:
        return timedelta(seconds=self.reserve_seconds or 0)

    def settings(self) -> dict[str, Any]:
        """The settings alone, by name, without what a subclass adds."""
        return {each.name: getattr(self, each.name) for each in fields(GameSettings)}

    def for_next_game(self) -> dict[str, Any]:
        """The settings for another game, without options that the newest rules no longer have."""
        options = {}
        for option in GAMES[self.game].options if self.game in GAMES else ():
            if isinstance(value := self.options.get(option.name), dict) and type(option) is Counts:
                value = {each.name: value.get(each.name) for each in option.numbers}
            options[option.name] = value
        return self.settings() | {"options": options}
