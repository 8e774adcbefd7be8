"""The JSON API."""

from importlib import import_module
from pkgutil import iter_modules

# Every module here that has a `router` is part of the API.
_modules = [import_module(each.name) for each in iter_modules(__path__, f"{__name__}.")]
routes = [route for each in _modules if hasattr(each, "router") for route in each.router.routes]
