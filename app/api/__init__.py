"""The JSON API."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import APIRouter

from app.api import games, health

# Every module here that has a `router` is part of the API. Routes are tried one by one, so the
# busiest come first.
_modules = [import_module(each.name) for each in iter_modules(__path__, f"{__name__}.")]
router = APIRouter()
router.include_router(health.router)
for _module in sorted(_modules, key=lambda each: each is not games):
    if _module is not health and hasattr(_module, "router"):
        router.include_router(_module.router, prefix="/api/v1")
