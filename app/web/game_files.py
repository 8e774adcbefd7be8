"""A game's pictures, fonts and styles, from among its templates."""

import re
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from app.engine.refusals import BadSetup
from app.games import find_rules
from app.resources import DEFAULT_TEMPLATES, game_file, template_folders
from app.service.refusals import no_such_game

router = APIRouter()

_TYPES = {
    "css": "text/css",
    "gif": "image/gif",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webp": "image/webp",
    "woff2": "font/woff2",
}
# No part starts with a dot, so the name stays inside the folder.
_ADDRESS = re.compile(
    r"(?:v(?P<version>\d{1,9})/)?(?P<name>(?:\w[\w.-]{0,99}/){0,5}\w[\w.-]{0,99}\.(?P<suffix>\w+))",
    re.ASCII,
)


@router.get("/boards/{game}/{file:path}")
def game_picture(game: str, file: str) -> Response:
    """Serve `FILE` of a game's newest rules, or `vN/FILE` of version N."""
    asked = _ADDRESS.fullmatch(file)
    if asked is None or asked["suffix"] not in _TYPES:
        raise no_such_game()
    try:
        rules = find_rules(game, int(asked["version"]) if asked["version"] else None)
    except BadSetup:
        raise no_such_game() from None
    path = game_file(rules, asked["name"])
    if not _is_public(path, [*template_folders(rules), DEFAULT_TEMPLATES]):
        raise no_such_game()
    headers = {"Cache-Control": "no-cache"}
    return FileResponse(path, media_type=_TYPES[asked["suffix"]], headers=headers)


def _is_public(path: Path, folders: list[Path]) -> bool:
    is_inside = any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)
    if not (is_inside and path.is_file()):
        return False
    # A drawing may be a template, for a board to include.
    return path.suffix != ".svg" or not re.search(rb"\{[{%#]", path.read_bytes())
