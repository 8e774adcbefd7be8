"""Doing a request once, however often it is sent."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from typing import Any

from app.engine.phrase import _
from app.service.refusals import Conflict, Unconfirmed
from app.service.site import Site
from app.store import requests
from app.store.database import DatabaseAway

REMEMBERED = timedelta(days=7)
# No request takes this long, so the process that had it in hand has died.
_ABANDONED_AFTER = timedelta(seconds=30)


class StillInHand(Conflict):
    """The same request has come before, and has no answer yet."""


def once(site: Site, tag: str, act: Callable[[], object]) -> None:
    """Act, unless a request with this tag has done so. One that fails can be tried again.

    After a crash right behind `act` it is done again, so twice in a row must do no harm. The tag
    keeps it from coming back later, when it would undo what has happened since.
    """
    if not tag:
        act()
    elif _claim(site, tag):
        try:
            act()
        except Unconfirmed as late:
            # It may still be committed, so the request stays in hand until that is known.
            threading.Thread(target=_settle, args=(site, tag, late.outcome), daemon=True).start()
            raise
        except Exception:
            with suppress(DatabaseAway), site.database.write() as tx:
                requests.release(tx, tag)
            raise
        with site.database.write() as tx:
            requests.finish(tx, tag)


def _settle(site: Site, tag: str, outcome: Future[Any]) -> None:
    note = requests.release if outcome.exception() else requests.finish
    with suppress(DatabaseAway), site.database.write() as tx:
        note(tx, tag)


def _claim(site: Site, tag: str) -> bool:
    with site.database.write() as tx:
        now = site.clock()
        if requests.claim(tx, tag, now, now - _ABANDONED_AFTER):
            return True
        if requests.is_done(tx, tag):
            return False
    raise StillInHand(_("That request is still being carried out. Send it again shortly."))
