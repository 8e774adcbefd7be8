"""What a notice says at the moment that it is sent. All of it is what a spectator may see."""

from dataclasses import dataclass, replace

from app.channels.inert import inert
from app.engine.phrase import Phrase, _
from app.language import Voice
from app.rendering.scene_values import scene_values
from app.service.site import Site
from app.service.table.scenes import Scene, look
from app.service.timing import quiet_hours
from app.service.visitors import SPECTATOR
from app.store import people, seats
from app.store.games import ENDED
from app.store.outbox import Kind, Notice


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    lines: list[str]
    link: str


def compose(site: Site, notice: Notice) -> Post | None:
    """None if there is nothing to tell any more. Raises `NotYet` in quiet hours, and `Frozen`."""
    if notice.game_id is None:
        line = Voice(notice.facts["language"]).say(_("You will be told here when it is your turn."))
        return Post("Turnpost", [line], site.links.base_url)
    scene = look(site, notice.game_id, SPECTATOR)
    if notice.kind == Kind.PUSH:
        return _push(site, notice, scene)
    scene = replace(scene, names={seat: inert(name) for seat, name in scene.names.items()})
    phrases = _chat(notice, scene)
    return _post(site, scene, scene.voice, phrases) if phrases else None


def _post(site: Site, scene: Scene, voice: Voice, phrases: list[Phrase]) -> Post:
    lines = [voice.say(phrase) for phrase in phrases]
    return Post(inert(scene.game.title), lines, site.links.game(scene.game.id))


def _push(site: Site, notice: Notice, scene: Scene) -> Post | None:
    game, turns = scene.game, scene.sight.turns
    if not _is_still_that_turn(notice, scene) or game.turn_due is None:
        return None
    with site.database.read() as tx:
        player = seats.of_game(tx, game.id)[notice.seat or ""]
        person = people.get(tx, notice.person_id or "")
    if player.person_id != person.id:
        return None
    quiet_hours.hold_back(person, game.timezone, site.clock())
    voice = replace(scene, player=player).voice
    phrases = [_("It is your turn, until {due}.", due=voice.moment(game.turn_due))]
    if turns.last_round:
        phrases.append(_("This is your last turn."))
    return _post(site, scene, voice, phrases)


def _chat(notice: Notice, scene: Scene) -> list[Phrase]:
    match notice.facts["news"]:
        case "greeting":
            return [_("This game’s news will be posted here."), *_on_turn(scene)]
        case "turn" if _is_still_that_turn(notice, scene):
            return _on_turn(scene)
        case "last_round" if scene.game.status not in ENDED:
            return [_("This round is the last.")]
        case "finished":
            return _result(scene)
        case "cancelled":
            return [_("The game was cancelled.")]
    return []


def _is_still_that_turn(notice: Notice, scene: Scene) -> bool:
    turns = scene.sight.turns
    awaits_a_person = scene.game.status == "playing" and turns.to_move not in scene.levels
    return awaits_a_person and turns.finished == notice.facts["turn"]


def _on_turn(scene: Scene) -> list[Phrase]:
    game = scene.game
    if game.status != "playing" or game.to_move is None or game.turn_due is None:
        return []
    return [
        _(
            "Round {round}: {name} is on turn, until {due}.",
            round=game.round,
            name=scene.names[game.to_move],
            due=scene.voice.moment(game.turn_due),
        )
    ]


def _result(scene: Scene) -> list[Phrase]:
    values = scene_values(scene)
    phrases = [_("The game is over."), values["verdict"]]
    for place in values["ranking"]:
        name = scene.names[place.seat]
        has_resigned = place.seat in scene.sight.turns.resigned
        gaps = {
            "rank": place.rank,
            "name": _("{name} (resigned)", name=name) if has_resigned else name,
            "score": place.score,
            "points": place.points,
        }
        if scene.league and scene.league.points_name:
            gaps["points_name"] = inert(scene.league.points_name)
            phrases.append(_("{rank}. {name}: score {score}, {points} {points_name}", **gaps))
        else:
            phrases.append(_("{rank}. {name}: score {score}, league points {points}", **gaps))
    return phrases
