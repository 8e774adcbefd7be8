"""A league's public page, and the forms of its game masters."""

from fastapi import APIRouter

from app.web.league import charter, corrections, masters, members, rounds, season

router = APIRouter(prefix="/leagues")
# The charter first, or "/new" would be taken for an id.
for _part in (charter, season, members, masters, corrections, rounds):
    router.include_router(_part.router)
