"""The JSON API."""

from fastapi import APIRouter

from app.api import deadline, games, health, league_results, leagues, plans, posts, rulings, seats

router = APIRouter()
router.include_router(health.router)
router.include_router(games.router, prefix="/api/v1")
router.include_router(deadline.router, prefix="/api/v1")
router.include_router(seats.router, prefix="/api/v1")
router.include_router(plans.router, prefix="/api/v1")
router.include_router(rulings.router, prefix="/api/v1")
router.include_router(leagues.router, prefix="/api/v1")
router.include_router(league_results.router, prefix="/api/v1")
router.include_router(posts.router, prefix="/api/v1")
