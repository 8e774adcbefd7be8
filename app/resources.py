"""Where the files that ship with the code are."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    # A wheel has these folders in the package; a checkout has them beside it.
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


TEMPLATES = _folder("templates")
MIGRATIONS = _folder("migrations")


def game_file(game: str, name: str) -> Path:
    """A game's own template, or else the default, which is one file for all languages."""
    own = TEMPLATES / game / name
    if own.is_file():
        return own
    default = TEMPLATES / "any_game" / f"{name.partition('.')[0]}{own.suffix}"
    return default if default.is_file() else own
