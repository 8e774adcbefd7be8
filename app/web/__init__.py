"""The pages. They work without JavaScript, and no GET changes anything."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import APIRouter

# Every module here that has a `router` is part of the site.
router = APIRouter()
for _module in iter_modules(__path__):
    if _part := getattr(import_module(f"{__name__}.{_module.name}"), "router", None):
        router.include_router(_part)
