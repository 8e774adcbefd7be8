"""What the previews of results and of members share: the choices that their forms carry."""

from collections.abc import Collection, Mapping

from app.engine.phrase import Phrase, _
from app.spreadsheets import Role
from app.web.common.forms import Fields

ROLE_NAMES: Mapping[Role, Phrase] = {
    Role.GAME: _("Which game"),
    Role.PLAYER: _("Name"),
    Role.FIRST_NAME: _("First name"),
    Role.LAST_NAME: _("Last name"),
    Role.SCORE: _("Score"),
    Role.PLACE: _("Place"),
    Role.FINISHER: _("Name, by place"),
    Role.WINNER: _("Who won"),
    Role.PLAYER_SCORES: _("This player’s results"),
    Role.GAME_SCORES: _("This game’s results"),
    Role.EMAIL: _("E-mail address"),
    Role.IGNORED: _("Not used"),
}


def with_tapped(fields: Fields) -> dict[str, str]:
    """Add the field that a button sets in one tap. Such a button sends `set=NAME<tab>VALUE`."""
    name, _tab, value = fields.get("set", "").partition("\t")
    return {**fields, name: value} if name else dict(fields)


def named(fields: Fields, kind: str) -> dict[str, str]:
    """Collect the fields such as `column:Date` that are filled in, by what follows the colon."""
    prefix = f"{kind}:"
    return {k.removeprefix(prefix): v for k, v in fields.items() if v and k.startswith(prefix)}


def chosen_roles(fields: Fields, roles: Collection[Role]) -> dict[str, Role]:
    return {name: Role(role) for name, role in named(fields, "column").items() if role in roles}
