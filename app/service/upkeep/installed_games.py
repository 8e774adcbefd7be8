"""What a server does at its start about packages that fail to load or have been removed."""

import logging

from app.service import missing_games
from app.service.notices.account_mails import games_missing
from app.service.site import Site
from app.service.writer.freezing import freeze
from app.store import missing_rules, outbox, people

logger = logging.getLogger(__name__)


def hold_games_without_rules(site: Site) -> None:
    """Freeze each game whose rules are missing, and tell the operator. A restart mails no more."""
    with site.database.read() as tx:
        troubles, missing = missing_games.troubles_in(tx), missing_games.missing_in(tx)
        waiting = [
            game_id
            for each in missing
            for game_id in missing_rules.games_using(tx, each.game, each.version)
        ]
    for trouble in troubles:
        logger.error("%s", trouble)
    with site.database.write() as tx:
        tag = site.links.tag("missing rules", *map(str, troubles))
        if missing_rules.is_news(tx, tag, site.clock()) and troubles:
            outbox.queue(tx, [games_missing.to(people.operator(tx).id)], site.clock())
    site.mail_waiting.set()
    # Now, and not when a clock runs out: however short the wait, it ends with a whole turn.
    for game_id in waiting:
        freeze(site, game_id)
