"""The pages. They work without JavaScript, and no GET changes a game."""

from importlib import import_module
from pkgutil import walk_packages

from fastapi import APIRouter

# Every module below that has a `router` is part of the site. They come in alphabetical order,
# which puts /games/new and /leagues/new before the routes that would take "new" for an id.
router = APIRouter()
for _module in walk_packages(__path__, f"{__name__}."):
    if _part := getattr(import_module(_module.name), "router", None):
        router.include_router(_part)
