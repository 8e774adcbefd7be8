"""Ready posts for a forum: public facts only, in the game's language, whoever asks."""

from zoneinfo import ZoneInfo

from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.language import Voice
from app.rendering.markup import Post, bullets, heading, inert, link, paragraph, post, preformatted
from app.rendering.scene_values import scene_values
from app.rendering.story import story_of
from app.rendering.templates import render
from app.rendering.terms import terms_of
from app.service.site import Site
from app.service.table.public_turns import public_turn
from app.service.table.scenes import Scene, look
from app.service.visitors import SPECTATOR


class GamePosts:
    def __init__(self, site: Site, game_id: str) -> None:
        self._site = site
        self._scene = look(site, game_id, SPECTATOR)
        self._game = self._scene.game
        self._voice = Voice(self._game.language, ZoneInfo(self._game.timezone))
        self._say = self._voice.say
        self._address = site.links.game(game_id)

    @property
    def turns_played(self) -> int:
        return self._scene.sight.turns.finished

    def opening(self) -> Post:
        scene, game, say = self._scene, self._game, self._say
        rules = scene.sight.rules
        brief = render(f"{game.game}/brief.{game.language}.txt", self._voice, rules=rules)
        is_open = game.status == "waiting" and "open" in scene.states.values()
        return post(
            heading(game.title),
            paragraph(say(_("{game} in brief:", game=rules.title))),
            bullets(brief.splitlines()),
            link(say(_("The rules of this game")), f"{self._address}/rules"),
            heading(say(_("Order of play") if game.started_at else _("The seats"))),
            paragraph(*(f"{seat} · {say(_seated(scene, seat))}" for seat in _order(scene))),
            heading(say(_("The terms"))),
            bullets([say(term) for term in terms_of(game)]),
            link(say(_("Take a seat") if is_open else _("Follow the game")), self._address),
            paragraph(f"{say(_('Commitment to the shuffle'))}: {game.commitment}"),
        )

    def table(self, number: int) -> Post:
        """After that turn, counted from 1."""
        scene, say = self._scene, self._say
        events, sight = public_turn(self._site, scene, number)
        (story,) = story_of(scene, events)
        names = scene.names_at(events[-1].entry)
        shown = {seat: inert(name) for seat, name in names.items()}
        values = {"sight": sight, "view": sight.view, "turns": sight.turns, "names": shown}
        board = render(f"{self._game.game}/mail.txt", self._voice, **values)
        following = sight.turns.to_move
        return post(
            heading(self._game.title),
            paragraph(say(_("Round {round}: {name}", round=story.round, name=story.name))),
            bullets([say(line) for line in story.lines]),
            preformatted(board.strip()),
            paragraph(*([say(_("Next up: {name}.", name=names[following]))] if following else [])),
            link(say(_("Follow the game")), self._address),
        )

    def result(self) -> Post | None:
        scene, say = self._scene, self._say
        if self._game.status != "finished":
            return None
        values = scene_values(scene)
        places = [
            _(
                "{rank}. {name}: score {score}, {points_name}: {points}",
                rank=place.rank,
                name=_named(scene, place.seat),
                score=place.score,
                points=round(place.points, 2),
                points_name=values["points_name"],
            )
            if not self._game.is_practice
            else _(
                "{rank}. {name}: score {score}",
                rank=place.rank,
                name=_named(scene, place.seat),
                score=place.score,
            )
            for place in values["ranking"]
        ]
        return post(
            heading(self._game.title),
            paragraph(f"{say(_('The game is over.'))} {say(values['verdict'])}"),
            paragraph(*map(say, places)),
            link(say(_("Replay the game")), f"{self._address}/replay"),
            link(say(_("Download the record, to check the game")), f"{self._address}/record"),
        )


def _order(scene: Scene) -> tuple[Seat, ...]:
    """Who starts may depend on the cards, which nobody sees before the start."""
    turns = scene.sight.turns
    return turns.order if scene.game.started_at else turns.seats


def _seated(scene: Scene, seat: Seat) -> str | Phrase:
    if scene.states[seat] == "declined":
        return _("Declined")
    return _("Open seat") if scene.states[seat] == "open" else scene.names[seat]


def _named(scene: Scene, seat: Seat) -> str | Phrase:
    name = scene.names[seat]
    return _("{name} (resigned)", name=name) if seat in scene.sight.turns.resigned else name
