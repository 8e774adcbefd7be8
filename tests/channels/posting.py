from app.channels.courier import deliver_posts
from tests.world import MASTER


def posted(world, chat):
    """Empty the outbox, and return the posts that this brought."""
    before = len(chat.posts)
    deliver_posts(world.site)
    return chat.posts[before:]


def connect(game, url):
    """Returns the game master's browser."""
    master = game.world.signed_in(MASTER)
    response = master.post(f"/games/{game.id}/webhook", data={"webhook": url})
    assert (response.status_code, response.url.path) == (200, f"/games/{game.id}/desk")
    return master
