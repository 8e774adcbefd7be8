"""What a notice says at the moment that it is sent. All of it is what a spectator may see."""

from dataclasses import dataclass, replace

from app.engine.phrase import Phrase, _
from app.language import Voice
from app.rendering.inert import inert
from app.rendering.table_values import table_values
from app.service import quiet_hours
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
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
    seen = look(site, notice.game_id, SPECTATOR)
    if notice.kind == Kind.PUSH:
        return _push(site, notice, seen)
    seen = replace(seen, names={seat: inert(name) for seat, name in seen.names.items()})
    phrases = _chat(notice, seen)
    return _post(site, seen, seen.voice, phrases) if phrases else None


def _post(site: Site, seen: VisitorView, voice: Voice, phrases: list[Phrase]) -> Post:
    lines = [voice.say(phrase) for phrase in phrases]
    return Post(inert(seen.game.title), lines, site.links.game(seen.game.id))


def _push(site: Site, notice: Notice, seen: VisitorView) -> Post | None:
    game, turns = seen.game, seen.turns
    if not _is_still_that_turn(notice, seen) or game.turn_due is None:
        return None
    with site.database.read() as tx:
        player = seats.of_game(tx, game.id)[notice.seat or ""]
        person = people.get(tx, notice.person_id or "")
    if player.person_id != person.id:
        return None
    quiet_hours.hold_back(person, game.timezone, site.clock())
    voice = replace(seen, player=player).voice
    phrases = [_("It is your turn, until {due}.", due=voice.moment(game.turn_due))]
    if turns.last_round:
        phrases.append(_("This is your last turn."))
    return _post(site, seen, voice, phrases)


def _chat(notice: Notice, seen: VisitorView) -> list[Phrase]:
    match notice.facts["news"]:
        case "greeting":
            return [_("This game’s news will be posted here."), *_on_turn(seen)]
        case "turn" if _is_still_that_turn(notice, seen):
            return _on_turn(seen)
        case "last_round" if seen.game.status not in ENDED:
            return [_("This round is the last.")]
        case "finished":
            return _result(seen)
        case "cancelled":
            return [_("The game was cancelled.")]
    return []


def _is_still_that_turn(notice: Notice, seen: VisitorView) -> bool:
    turns = seen.turns
    awaits_a_person = seen.game.status == "playing" and turns.to_move not in seen.levels
    return awaits_a_person and turns.finished == notice.facts["turn"]


def _on_turn(seen: VisitorView) -> list[Phrase]:
    game = seen.game
    if game.status != "playing" or game.to_move is None or game.turn_due is None:
        return []
    return [
        _(
            "Round {round}: {name} is on turn, until {due}.",
            round=game.round,
            name=seen.names[game.to_move],
            due=seen.voice.moment(game.turn_due),
        )
    ]


def _result(seen: VisitorView) -> list[Phrase]:
    values = table_values(seen)
    phrases = [_("The game is over."), values["verdict"]]
    for place in values["ranking"]:
        name = seen.names[place.seat]
        has_resigned = place.seat in seen.turns.resigned
        gaps = {
            "rank": place.rank,
            "name": _("{name} (resigned)", name=name) if has_resigned else name,
            "score": place.score,
            "points": place.points,
        }
        if seen.league and seen.league.points_name:
            gaps["points_name"] = inert(seen.league.points_name)
            phrases.append(_("{rank}. {name}: score {score}, {points} {points_name}", **gaps))
        else:
            phrases.append(_("{rank}. {name}: score {score}, league points {points}", **gaps))
    return phrases
