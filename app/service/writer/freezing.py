"""Setting aside a game whose rules are missing, fail, or no longer replay its log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from app.service.matches import Diverged, find_game
from app.service.missing_games import why_frozen
from app.service.notices.account_mails import frozen
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.writer.faults import RulesFailed
from app.store import games, news, outbox, seats
from app.store.games import ENDED
from app.store.news import NewsItem, NewsKind

logger = logging.getLogger(__name__)


@contextmanager
def freezing_if_diverged(site: Site, game_id: str) -> Iterator[None]:
    """Freeze the game if the block, a transaction that replays it, finds that it cannot go on."""
    try:
        yield
    except (Diverged, RulesFailed, Frozen) as trouble:
        raise freeze_for(site, game_id, trouble) from None


def freeze_for(site: Site, game_id: str, trouble: Diverged | RulesFailed | Frozen) -> Frozen:
    """Freeze a game after its transaction has ended in this trouble, and return the refusal."""
    if isinstance(trouble, Diverged):
        logger.error("Game %s is frozen: %s", game_id, trouble)
        freeze(site, game_id)
    elif isinstance(trouble, RulesFailed):
        logger.error("Game %s is frozen, since its rules fail: %s", game_id, trouble)
        site.faults[game_id] += freeze(site, game_id)
    with site.database.read() as tx:
        return why_frozen(find_game(tx, game_id).game)


def freeze(site: Site, game_id: str) -> bool:
    """Stop a game's clocks, and tell its players and its game master. False if that was done."""
    with site.database.write() as tx:
        stored = games.find(tx, game_id, lock=True)
        if stored is None or stored.game.status in (*ENDED, "frozen"):
            return False
        game = replace(stored.game, status="frozen", due_at=None, computer_due_at=None)
        games.save(tx, stored, replace(stored, game=game))
        news.add(tx, [NewsItem(game_id, NewsKind.UPDATE)], site.clock())
        concerned = [
            game.master_id,
            *(seat.person_id for seat in seats.of_game(tx, game_id).values()),
        ]
        notices = [frozen.to(person, game_id) for person in dict.fromkeys(concerned) if person]
        outbox.queue(tx, notices, site.clock())
    site.mail_waiting.set()
    return True
