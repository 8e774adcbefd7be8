"""The mails about a game."""

from app.language import Voice
from app.mail.letter import Letter, Writer
from app.rendering.scene_values import scene_values
from app.service import talk
from app.service.freezing import frozen
from app.service.refusals import Frozen
from app.service.scenes import Scene, look
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import games
from app.store.outbox import Kind, Notice
from app.store.people import Person


def _game_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    try:
        scene = look(site, notice.game_id or "", Visitor(person))
    except Frozen:
        return None
    player, sight = scene.player, scene.sight
    if player is None or player.seat != notice.seat or not _is_news(notice, scene):
        return None
    offers = [(offer, site.links.move(player, sight, offer.moves)) for offer in sight.offers]
    values = scene_values(scene) | {
        "link": site.links.seat(player),
        "offers": offers,
        "talk": talk.since_last_move(site, scene),
    }
    return Letter(player.name, player.email, scene.voice, values)


def _frozen_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    with site.database.read() as tx:
        stored = games.find(tx, notice.game_id or "")
    if stored is None or stored.game.status != "frozen":
        return None
    voice = Voice(person.language or stored.game.language)
    return Letter("", person.email, voice, {"game": stored.game, "reason": frozen().reason})


def _is_news(notice: Notice, scene: Scene) -> bool:
    turns = scene.sight.turns
    if notice.kind == Kind.TURN:
        return scene.sight.on_turn and turns.finished == notice.facts["turn"]
    return notice.kind == Kind.RESULT or not turns.over


WRITERS: dict[Kind, Writer] = {
    Kind.TURN: _game_letter,
    Kind.LAST_ROUND: _game_letter,
    Kind.RESULT: _game_letter,
    Kind.FROZEN: _frozen_letter,
}
