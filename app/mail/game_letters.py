"""The mails about a game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.engine.entries import NoteKind
from app.engine.moves import AUTO, Offer
from app.engine.phrase import _
from app.language import Voice
from app.mail.letter import Letter, Writer
from app.rendering.story import sentence, story_of
from app.rendering.table_values import table_values
from app.rendering.terms import terms_of
from app.rendering.welcome import welcome_to
from app.service import quiet_hours
from app.service.notices import reply_addresses
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.table import talk
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import SPECTATOR, Visitor
from app.service.writer.freezing import frozen
from app.store import games, outbox
from app.store.games import ENDED
from app.store.outbox import Kind, Notice
from app.store.people import Person

# Answers with the template's values, or None if there is nothing to tell any more.
Content = Callable[[Site, Notice, VisitorView], dict[str, Any] | None]

_MOST_LISTED = 150
_ANSWERABLE = (Kind.TURN, Kind.REMINDER, Kind.RECEIPT, Kind.LAST_ROUND, Kind.NEWS, Kind.WELCOME)


def _about_game(content: Content) -> Writer:
    def write(site: Site, notice: Notice, person: Person) -> Letter | None:
        with suppress(Frozen):
            return _letter(site, notice, person, content)
        return None

    return write


def _letter(site: Site, notice: Notice, person: Person, content: Content) -> Letter | None:
    seen = look(site, notice.game_id or "", Visitor(person))
    game, player = seen.game, seen.player
    if notice.seat and (player is None or player.seat != notice.seat):
        return None
    if player and player.is_corrected and not player.is_used:
        # Or a game master could read a hand by "correcting" an address and changing it back.
        seen = replace(seen, seat_view=look(site, game.id, SPECTATOR).seat_view)
    values = content(site, notice, seen)
    if values is None:
        return None
    if notice.kind != Kind.RECEIPT and not notice.facts.get("is_needed_now"):
        if not person.wants_mail:
            return None
        quiet_hours.hold_back(person, game.timezone, site.clock())
    reply_to = None
    if player and notice.kind in _ANSWERABLE and game.status not in ENDED:
        reply_to = reply_addresses.for_position(site, player, seen.seat_view.version)
    frame = {
        "link": _link(site, seen),
        "unsubscribe": site.links.unsubscribe(person),
        "takes_replies": reply_to is not None,
    }
    return Letter(
        player.name if player else "",
        # The seat's own address, read together with its link key.
        (player or person).email,
        seen.voice_of(person),
        table_values(seen) | frame | values,
        _headers(site, notice, person, reply_to),
    )


def _headers(site: Site, notice: Notice, person: Person, reply_to: str | None) -> dict[str, str]:
    # All of a game's mails refer to one that was never sent, and so form a thread.
    thread = [site.links.message_id(f"game.{notice.game_id}")]
    if answered := notice.facts.get("answers"):
        thread.append(answered)
    return {
        "In-Reply-To": thread[-1],
        "References": " ".join(thread),
        "List-Unsubscribe": f"<{site.links.unsubscribe(person)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        **({"Reply-To": reply_to} if reply_to else {}),
        **({"Auto-Submitted": "auto-replied"} if notice.kind == Kind.RECEIPT else {}),
    }


def _link(site: Site, seen: VisitorView) -> str | None:
    if seen.player:
        return site.links.seat(seen.player)
    return site.links.desk(seen.game.id) if seen.is_master else None


def _turn(site: Site, notice: Notice, seen: VisitorView) -> dict[str, Any] | None:
    player, seat_view = seen.player, seen.seat_view
    if player is None or player.level or seen.game.status != "playing":
        return None
    if (seat_view.turns.to_move, seat_view.turns.finished) != (player.seat, notice.facts["turn"]):
        return None
    is_new = notice.kind == Kind.TURN and not _was_welcomed(site, seen)
    return {
        "offers": _offers(site, seen),
        "talk": talk.for_mail(site, seen),
        "welcome": welcome_to(seen, player, site.links) if is_new else None,
    }


def _welcome(site: Site, notice: Notice, seen: VisitorView) -> dict[str, Any] | None:
    player, game, turns = seen.player, seen.game, seen.turns
    if player is None or game.status in ENDED:
        return None
    is_on_turn = (game.status, game.to_move) == ("playing", player.seat) and not player.level
    if is_on_turn or player.seat in map(turns.seat_in, range(notice.facts["turn"], turns.finished)):
        return None  # The turn has come meanwhile, and its mail does the welcoming.
    return {"welcome": welcome_to(seen, player, site.links)}


def _was_welcomed(site: Site, seen: VisitorView) -> bool:
    with site.database.read() as tx:
        return bool(outbox.last_sent(tx, seen.game.id, seen.person_id, (Kind.WELCOME, Kind.TURN)))


def _receipt(site: Site, notice: Notice, seen: VisitorView) -> dict[str, Any]:
    rules = seen.seat_view.rules
    moves = [
        rules.spell(rules.read_move(move)) for move in seen.seat_view.legal_moves[:_MOST_LISTED]
    ]
    own_turns = [turn for turn in seen.seat_view.seen_turns if turn.seat == seen.seat_view.seat]
    return {
        "offers": _offers(site, seen),
        "own_turn": story_of(seen, own_turns[-1].events if own_turns else []),
        "answer": notice.facts["text"],
        "playable": [*moves, AUTO],
    }


def _offers(site: Site, seen: VisitorView) -> list[tuple[Offer, str]]:
    player, seat_view = seen.player, seen.seat_view
    return [
        (offer, site.links.move(player, seat_view, offer.moves))
        for offer in seat_view.offers
        if player
    ]


def _last_round(_site: Site, _notice: Notice, seen: VisitorView) -> dict[str, Any] | None:
    return None if seen.game.status in ENDED else {}


def _result(site: Site, _notice: Notice, seen: VisitorView) -> dict[str, Any]:
    standings = f"{site.links.base_url}/leagues/{seen.league.id}" if seen.league else None
    return {"talk": talk.for_mail(site, seen), "standings": standings}


def _invitation(_site: Site, _notice: Notice, seen: VisitorView) -> dict[str, Any] | None:
    is_awaited = seen.player and seen.player.state == "invited"
    return {"terms": terms_of(seen.game)} if is_awaited and seen.game.status == "waiting" else None


def _news(_site: Site, notice: Notice, seen: VisitorView) -> dict[str, Any]:
    entry = notice.facts["entry"]
    event = next(event for event in seen.seat_view.events if event.entry == entry)
    ruling = seen.rulings.get(entry)
    if ruling and event.kind == NoteKind.NUDGED:
        told = _("Game master {name} gives you a nudge.", name=ruling.master)
    else:
        told = sentence(seen, event)
    return {"sentence": told, "reason": ruling.reason if ruling else None}


def _mail_failed(site: Site, notice: Notice, seen: VisitorView) -> dict[str, Any] | None:
    if seen.game.status in ENDED:
        return None
    return {"name": seen.names[notice.facts["seat"]], "link": site.links.desk(seen.game.id)}


def _frozen_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    with site.database.read() as tx:
        stored = games.find(tx, notice.game_id or "")
    if stored is None or stored.game.status != "frozen":
        return None
    voice = Voice(person.language or stored.game.language)
    return Letter("", person.email, voice, {"game": stored.game, "reason": frozen().reason})


WRITERS: dict[Kind, Writer] = {
    Kind.INVITATION: _about_game(_invitation),
    Kind.WELCOME: _about_game(_welcome),
    Kind.TURN: _about_game(_turn),
    Kind.REMINDER: _about_game(_turn),
    Kind.RECEIPT: _about_game(_receipt),
    Kind.LAST_ROUND: _about_game(_last_round),
    Kind.RESULT: _about_game(_result),
    Kind.NEWS: _about_game(_news),
    Kind.MAIL_FAILED: _about_game(_mail_failed),
    Kind.FROZEN: _frozen_letter,
}
