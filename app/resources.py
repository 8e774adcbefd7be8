"""Where the files that ship with the code are."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    # A wheel has these folders in the package; a checkout has them beside it.
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


TEMPLATES = _folder("templates")
MIGRATIONS = _folder("migrations")


def game_file(game: str, name: str) -> Path:
    """Find a game's own template, or else the default, which is one file for all languages."""
    own, games = TEMPLATES / "games" / game / name, TEMPLATES / "games"
    default = games / "any_game" / f"{name.partition('.')[0]}{own.suffix}"
    # A game may also have its folder at the top of `templates/`.
    return next((path for path in (own, TEMPLATES / game / name, default) if path.is_file()), own)
