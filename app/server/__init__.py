"""The web application: pages, API and background work put together."""

import asyncio
import gc
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from types import FrameType

from anyio import to_thread
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from app import api, scheduler, web
from app.api.document import INTRODUCTION, add_game_types
from app.resources import TEMPLATES
from app.server.errors import add_error_handlers
from app.server.guard import RequestGuard
from app.server.memory import share_one_heap
from app.server.under_path import put_prefix_on, take_prefix_off
from app.service.site import Site, open_site
from app.settings import Settings
from app.streams.watcher import Watcher
from app.web.common.typed_text import keep_typed_text

_REQUEST_THREADS = 12
_GC_THRESHOLD = 50_000

# Routes are tried one by one. They are in one flat list, since FastAPI searches an included router
# once more for each level, and prepares its routes again.
_BUSIEST = (
    "/api/v1/games/{game_id}/moves",
    "/api/v1/games/{game_id}",
    "/games/new",  # Or the next would take it.
    "/games/{game_id}",
    "/games/{game_id}/moves",
)
_ROUTES = sorted([*api.routes, *web.routes], key=lambda route: route.path not in _BUSIEST)


def create_app(site: Site) -> FastAPI:
    app = FastAPIOffline(
        title="Turnpost",
        version=version("turnpost"),
        summary="Card games by mail.",
        description=INTRODUCTION,
        redoc_url=None,
        lifespan=_lifespan,
        # Its traces would hold the paths of mailed links, which are secrets.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    app.state.watcher = Watcher(site)
    add_game_types(app)
    # Before the routes, which are tried one by one.
    app.mount("/static", StaticFiles(directory=TEMPLATES / "static"))
    app.router.routes += _ROUTES
    if token := site.settings.metrics_token:
        from app.server.metrics import add_metrics

        add_metrics(app, site, token.get_secret_value())
    app.add_middleware(keep_typed_text)
    if prefix := site.settings.path_prefix:
        app.add_middleware(put_prefix_on, prefix)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(RequestGuard, settings=site.settings)
    if prefix:
        app.add_middleware(take_prefix_off, prefix, app)
    add_error_handlers(app)
    return app


def app_from_environment() -> FastAPI:
    """Create the app from the environment's settings, as each of uvicorn's workers does."""
    return create_app(open_site(Settings()))


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Python runs one thread at a time. More of these gain nothing, and crowd out the courier.
    to_thread.current_default_thread_limiter().total_tokens = _REQUEST_THREADS
    share_one_heap()
    gc.freeze()  # What has been loaded stays, so the collector need not go through it again.
    gc.set_threshold(_GC_THRESHOLD)  # So that most objects are gone before it looks at them.
    _close_when_told_to_stop(app.state.watcher)
    with scheduler.running(app.state.site):
        yield
    app.state.site.database.close()


def _close_when_told_to_stop(watcher: Watcher) -> None:
    """End the streams at uvicorn's signals. It waits for them before it tells the application."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    handlers = {int(each): signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(watcher.close)
        if callable(handler := handlers[number]):
            handler(number, frame)

    for number in filter(lambda each: callable(handlers[each]), handlers):
        signal.signal(number, stop)
