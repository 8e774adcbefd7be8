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
from app.rendering.scene_values import scene_values
from app.rendering.story import sentence, story_of
from app.rendering.terms import terms_of
from app.rendering.welcome import welcome_to
from app.service.logbook.freezing import frozen
from app.service.notices import reply_addresses
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.table import talk
from app.service.table.scenes import Scene, look
from app.service.timing import quiet_hours
from app.service.visitors import SPECTATOR, Visitor
from app.store import games, outbox
from app.store.games import ENDED
from app.store.outbox import Kind, Notice
from app.store.people import Person

# Answers with the template's values, or None if there is nothing to tell any more.
Content = Callable[[Site, Notice, Scene], dict[str, Any] | None]

_MOST_LISTED = 150
_ANSWERABLE = (Kind.TURN, Kind.REMINDER, Kind.RECEIPT, Kind.LAST_ROUND, Kind.NEWS, Kind.WELCOME)


def _about_game(content: Content) -> Writer:
    def write(site: Site, notice: Notice, person: Person) -> Letter | None:
        with suppress(Frozen):
            return _letter(site, notice, person, content)
        return None

    return write


def _letter(site: Site, notice: Notice, person: Person, content: Content) -> Letter | None:
    scene = look(site, notice.game_id or "", Visitor(person))
    game, player = scene.game, scene.player
    if notice.seat and (player is None or player.seat != notice.seat):
        return None
    if player and player.is_corrected and not player.is_used:
        # Or a game master could read a hand by "correcting" an address and changing it back.
        scene = replace(scene, sight=look(site, game.id, SPECTATOR).sight)
    values = content(site, notice, scene)
    if values is None:
        return None
    if notice.kind != Kind.RECEIPT and not notice.facts.get("is_needed_now"):
        if not person.wants_mail:
            return None
        quiet_hours.hold_back(person, game.timezone, site.clock())
    reply_to = None
    if player and notice.kind in _ANSWERABLE and game.status not in ENDED:
        reply_to = reply_addresses.for_position(site, player, scene.sight.version)
    frame = {
        "link": _link(site, scene),
        "unsubscribe": site.links.unsubscribe(person),
        "takes_replies": reply_to is not None,
    }
    return Letter(
        player.name if player else "",
        # The seat's own address, read together with its link key.
        (player or person).email,
        scene.voice_of(person),
        scene_values(scene) | frame | values,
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


def _link(site: Site, scene: Scene) -> str | None:
    if scene.player:
        return site.links.seat(scene.player)
    return site.links.desk(scene.game.id) if scene.is_master else None


def _turn(site: Site, notice: Notice, scene: Scene) -> dict[str, Any] | None:
    player, sight = scene.player, scene.sight
    if player is None or player.level or scene.game.status != "playing":
        return None
    if (sight.turns.to_move, sight.turns.finished) != (player.seat, notice.facts["turn"]):
        return None
    is_new = notice.kind == Kind.TURN and not _was_welcomed(site, scene)
    return {
        "offers": _offers(site, scene),
        "talk": talk.for_mail(site, scene),
        "welcome": welcome_to(scene, player, site.links) if is_new else None,
    }


def _welcome(site: Site, notice: Notice, scene: Scene) -> dict[str, Any] | None:
    player, game, turns = scene.player, scene.game, scene.sight.turns
    if player is None or game.status in ENDED:
        return None
    is_on_turn = (game.status, game.to_move) == ("playing", player.seat) and not player.level
    if is_on_turn or player.seat in map(turns.seat_in, range(notice.facts["turn"], turns.finished)):
        return None  # The turn has come meanwhile, and its mail does the welcoming.
    return {"welcome": welcome_to(scene, player, site.links)}


def _was_welcomed(site: Site, scene: Scene) -> bool:
    with site.database.read() as tx:
        return bool(outbox.last_sent(tx, scene.game.id, scene.person_id, (Kind.WELCOME, Kind.TURN)))


def _receipt(site: Site, notice: Notice, scene: Scene) -> dict[str, Any]:
    rules = scene.sight.rules
    moves = [rules.spell(rules.read_move(move)) for move in scene.sight.legal_moves[:_MOST_LISTED]]
    own_turns = [turn for turn in scene.sight.seen_turns if turn.seat == scene.sight.seat]
    return {
        "offers": _offers(site, scene),
        "own_turn": story_of(scene, own_turns[-1].events if own_turns else []),
        "answer": notice.facts["text"],
        "playable": [*moves, AUTO],
    }


def _offers(site: Site, scene: Scene) -> list[tuple[Offer, str]]:
    player, sight = scene.player, scene.sight
    return [
        (offer, site.links.move(player, sight, offer.moves)) for offer in sight.offers if player
    ]


def _last_round(_site: Site, _notice: Notice, scene: Scene) -> dict[str, Any] | None:
    return None if scene.game.status in ENDED else {}


def _result(site: Site, _notice: Notice, scene: Scene) -> dict[str, Any]:
    standings = f"{site.links.base_url}/leagues/{scene.league.id}" if scene.league else None
    return {"talk": talk.for_mail(site, scene), "standings": standings}


def _invitation(_site: Site, _notice: Notice, scene: Scene) -> dict[str, Any] | None:
    is_awaited = scene.player and scene.player.state == "invited"
    return (
        {"terms": terms_of(scene.game)} if is_awaited and scene.game.status == "waiting" else None
    )


def _news(_site: Site, notice: Notice, scene: Scene) -> dict[str, Any]:
    entry = notice.facts["entry"]
    event = next(event for event in scene.sight.events if event.entry == entry)
    ruling = scene.rulings.get(entry)
    if ruling and event.kind == NoteKind.NUDGED:
        told = _("Game master {name} gives you a nudge.", name=ruling.master)
    else:
        told = sentence(scene, event)
    return {"sentence": told, "reason": ruling.reason if ruling else None}


def _mail_failed(site: Site, notice: Notice, scene: Scene) -> dict[str, Any] | None:
    if scene.game.status in ENDED:
        return None
    return {"name": scene.names[notice.facts["seat"]], "link": site.links.desk(scene.game.id)}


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
