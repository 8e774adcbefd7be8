"""One thread that watches the news for all of a process's streams, and wakes those concerned.

It asks the database a few times a second. LISTEN would not survive a connection pooler, and SQLite
has nothing like it.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from app.engine.phrase import _
from app.service import news
from app.service.accounts import api_tokens
from app.service.refusals import ServiceUnavailable, TooOften
from app.service.site import Site
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

MOST_FOR_ONE = 10
_SECONDS_A_LOOK = 0.2
_LOOKS_A_TOKEN_CHECK = 5


@dataclass(frozen=True, eq=False)
class Listener:
    subject: str
    """The id of the person or the game whose news it waits for."""
    owner: str
    """Whose limit it counts towards: a person's id, or a network."""
    wake: Callable[[], None]
    token: str | None = field(default=None, repr=False)
    """A program's. It is woken too when that ends. A page has none."""


class Watcher:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._listeners: set[Listener] = set()
        self._lock = threading.Lock()
        self._is_watching = False
        self.is_closed = False

    @contextmanager
    def waking(self, listener: Listener) -> Iterator[None]:
        """Wake the listener at each piece of its news. Refuses one that is over a limit."""
        with self._lock:
            self._require_room(listener)
            if not self._is_watching:
                threading.Thread(target=self._watch, name="news", daemon=True).start()
                self._is_watching = True
            self._listeners.add(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)

    def close(self) -> None:
        """Have every stream end, since the server is stopping."""
        self.is_closed = True
        self._wake(lambda _each: True)

    def _require_room(self, new: Listener) -> None:
        alike = [each for each in self._listeners if bool(each.token) == bool(new.token)]
        if sum(each.owner == new.owner for each in alike) >= MOST_FOR_ONE:
            raise TooOften(
                _("You can have {most} streams open at once. Close one first.", most=MOST_FOR_ONE)
            )
        most = self._site.settings.streams
        # Anyone can open a page, and a page can poll. So pages leave half for programs.
        if len(self._listeners) >= most or (not new.token and len(alike) >= most // 2):
            raise ServiceUnavailable(_("This server has no room for another stream just now."))

    def _watch(self) -> None:
        number, is_failing = None, False
        for looks in count(1):
            with self._lock:
                if not self._listeners:
                    self._is_watching = False
                    return
            try:
                number = self._look(number)
                if looks % _LOOKS_A_TOKEN_CHECK == 0:
                    self._check_tokens()
                is_failing = False
            except Exception as error:
                if not (is_failing or isinstance(error, DatabaseAway)):
                    logger.exception("The news could not be read, and will be tried again")
                is_failing = True
            time.sleep(_SECONDS_A_LOOK)

    def _look(self, after: int | None) -> int:
        latest = news.latest(self._site)
        if after is None or latest < after:
            self._wake(lambda _each: True)
        elif latest > after:
            concerned = news.concerned_since(self._site, after)
            self._wake(lambda each: each.subject in concerned)
        return latest

    def _check_tokens(self) -> None:
        with self._lock:
            tokens = {each.token for each in self._listeners if each.token}
        if tokens and (ended := api_tokens.ended_among(self._site, tokens)):
            self._wake(lambda each: each.token in ended)

    def _wake(self, is_concerned: Callable[[Listener], bool]) -> None:
        with self._lock:
            for listener in filter(is_concerned, self._listeners):
                listener.wake()
