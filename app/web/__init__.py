"""The pages. They work without JavaScript, and no GET changes a game."""

from importlib import import_module
from pkgutil import walk_packages

# Every module below that has a `router` is part of the site. They come in alphabetical order,
# which puts /games/new and /leagues/new before the routes that would take "new" for an id.
_modules = [import_module(each.name) for each in walk_packages(__path__, f"{__name__}.")]
routes = [route for each in _modules if hasattr(each, "router") for route in each.router.routes]
for _route in routes:
    _route.include_in_schema = False
