"""A game master's choice of a chat for the game's news."""

from datetime import timedelta
from urllib.parse import urlsplit

from app.service import rates
from app.service.channels.destinations import read_webhook
from app.service.channels.post_trouble import Standing, Trouble, standing_of
from app.service.rulings.desk import Desk
from app.service.site import Site
from app.store import games, outbox, posts, webhooks
from app.store.outbox import Kind, Notice
from app.store.webhooks import Webhook

_CHANGES = rates.Rate("webhook", 20, timedelta(hours=1))


def connect(site: Site, desk: Desk, typed: str) -> None:
    """A first post proves that it works."""
    game, destination = desk.seen.game, read_webhook(site.settings, typed)
    with site.database.write() as tx:
        rates.require(site, tx, _CHANGES, game.master_id)
        webhooks.put(tx, game.id, Webhook(destination.url))
        posts.drop_troubled(tx, _greeting(game.id), site.clock())
        outbox.drop_waiting(tx, game.id, Kind.CHAT, site.clock())
        outbox.queue(tx, [_greeting(game.id)], site.clock())
    site.posts_waiting.set()


def disconnect(site: Site, desk: Desk) -> None:
    game_id = desk.seen.game.id
    with site.database.write() as tx:
        webhooks.put(tx, game_id, None)
        posts.drop_troubled(tx, _greeting(game_id), site.clock())


def url_of(site: Site, game_id: str) -> str | None:
    with site.database.read() as tx:
        webhook = webhooks.of_game(tx, game_id)
    return webhook.url if webhook and not webhook.problem else None


def stop(site: Site, game_id: str, url: str, trouble: Trouble) -> bool:
    """False if the game has been given another address meanwhile."""
    with site.database.write() as tx:
        games.find(tx, game_id, lock=True)
        if is_current := webhooks.of_game(tx, game_id) == Webhook(url):
            webhooks.put(tx, game_id, Webhook(url, trouble))
    return is_current


def standing(site: Site, desk: Desk) -> Standing:
    game_id = desk.seen.game.id
    with site.database.read() as tx:
        webhook = webhooks.of_game(tx, game_id)
        if webhook is None:
            return Standing(None, None)
        if webhook.problem:
            return Standing(None, Trouble(webhook.problem))
        return standing_of(tx, _greeting(game_id), urlsplit(webhook.url).netloc)


def _greeting(game_id: str) -> Notice:
    return Notice(Kind.CHAT, None, game_id, facts={"news": "greeting"})
