"""Turning a notice into the mail that is right for it at this moment."""

from email.message import EmailMessage
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import css_inline

from app.language import Voice
from app.mail.message import build_message
from app.rendering.scene_values import scene_values
from app.rendering.templates import render
from app.service import sign_in
from app.service.freezing import frozen
from app.service.refusals import Frozen
from app.service.scenes import Scene, look
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import games, people
from app.store.outbox import Kind, Leased, Notice
from app.store.people import Person

_INLINER = css_inline.CSSInliner(keep_at_rules=True, load_remote_stylesheets=False)


class Letter(NamedTuple):
    name: str
    voice: Voice
    values: dict[str, Any]


def compose(site: Site, leased: Leased) -> EmailMessage | None:
    """None if there is no longer anything to tell, or anyone to tell it to."""
    notice = leased.notice
    with site.database.read() as tx:
        person = people.get(tx, notice.person_id) if notice.person_id else None
    if person is None or person.email is None:
        return None
    letter = _WRITERS.get(notice.kind, _game_letter)(site, notice, person)
    if letter is None:
        return None
    template = f"mail/{notice.kind}"
    subject = render(f"{template}.subject.txt", letter.voice, **letter.values).strip()
    html = render(f"{template}.html", letter.voice, subject=subject, **letter.values)
    return build_message(
        sender=site.settings.mail_from,
        to_name=letter.name,
        to_address=person.email,
        subject=subject,
        text=render(f"{template}.txt", letter.voice, **letter.values),
        html=_INLINER.inline(html),
        message_id=f"<{leased.key}@{_host(site)}>",
        date=site.clock(),
    )


def _sign_in_letter(site: Site, notice: Notice, person: Person) -> Letter:
    values = {"link": sign_in.new_link(site, person.id), "link_life": sign_in.LINK_LIFE}
    return Letter("", Voice(person.language or notice.facts["language"]), values)


def _game_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    try:
        scene = look(site, notice.game_id or "", Visitor(person))
    except Frozen:
        return None
    player, sight = scene.player, scene.sight
    if player is None or player.seat != notice.seat or not _is_news(notice, scene):
        return None
    offers = [(offer.label, site.links.move(player, sight, offer.moves)) for offer in sight.offers]
    values = scene_values(scene) | {"link": site.links.seat(player), "offers": offers}
    return Letter(player.name, scene.voice, values)


def _frozen_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    with site.database.read() as tx:
        stored = games.find(tx, notice.game_id or "")
    if stored is None or stored.game.status != "frozen":
        return None
    voice = Voice(person.language or stored.game.language)
    return Letter("", voice, {"game": stored.game, "reason": frozen().reason})


_WRITERS = {Kind.SIGN_IN: _sign_in_letter, Kind.FROZEN: _frozen_letter}


def _is_news(notice: Notice, scene: Scene) -> bool:
    turns = scene.sight.turns
    if notice.kind == Kind.TURN:
        return scene.sight.on_turn and turns.finished == notice.facts["turn"]
    return notice.kind == Kind.RESULT or not turns.over


def _host(site: Site) -> str:
    host = urlsplit(site.settings.base_url).hostname or ""
    return f"[{host}]" if ":" in host else host.encode("idna").decode()
