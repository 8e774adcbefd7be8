"""A running game with other cards in every place that one viewer cannot see."""

from sqlalchemy import select

from app.engine.events import Event
from app.mail.letters import compose
from app.store import outbox, tables
from tests.world import MASTER, START, address, html, plain_text

_ANY_CARD = {"evolution": "horns", "dam": "mole"}


def with_other_cards(game, viewer, get):
    """Assert that `get`, and the viewer's waiting mails, are the same with those other cards."""
    cache = game.world.site.matches._cache
    real = get(), _waiting_mails(game, viewer)
    match, digest = cache[game.id]
    cache[game.id] = _match(match, viewer), digest
    try:
        assert (get(), _waiting_mails(game, viewer)) == real
    finally:
        cache[game.id] = match, digest


def _waiting_mails(game, viewer):
    site, person = game.world.site, game.world.person(address(viewer) if viewer else MASTER)
    mail = tables.outbox.c
    theirs = (mail.person_id == person.id, mail.game_id == game.id, mail.state == "waiting")
    with site.database.read() as tx:
        rows = tx.execute(select(tables.outbox).where(*theirs, mail.channel == "mail")).all()
    leased = (
        outbox.LeasedNotice(0, "", 1, START, START, outbox.as_notice(row), False) for row in rows
    )
    return [each and (plain_text(each), html(each)) for each in (compose(site, n) for n in leased)]


def _match(match, viewer):
    def frames(course):
        return tuple(each._replace(position=_position(each.position, viewer)) for each in course)

    def told(history):
        return tuple(
            each._replace(events=tuple(_event(event, viewer) for event in each.events))
            for each in history
        )

    return match._replace(
        sealed=_position(match.sealed, viewer),
        history=told(match.history),
        rewinds=tuple(each._replace(undone=told(each.undone)) for each in match.rewinds),
        recent=frames(match.recent),
        turn_starts=frames(match.turn_starts),
        drafts={s: d if s == viewer else d._replace(moves=()) for s, d in match.drafts.items()},
    )


def _event(event, viewer):
    is_hidden = isinstance(event, Event) and event.secrets and event.seat != viewer
    return event._replace(secrets=dict.fromkeys(event.secrets)) if is_hidden else event


def _position(position, viewer):
    board, piles, card = position.board, position.piles, _ANY_CARD.get(position.rules.name)
    for player in board.players if card else ():
        if player.seat != viewer:
            board = board.with_player(player._replace(hand=(card,) * len(player.hand)))
    turned = {name: pile._replace(cards=pile.cards[::-1]) for name, pile in piles.by_name.items()}
    return position._replace(
        board=board,
        piles=piles._replace(by_name=turned),
        handed_over=position.handed_over and _position(position.handed_over, viewer),
    )
