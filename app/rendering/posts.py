"""Ready posts for a forum: public facts only, in the game's language, whoever asks."""

from zoneinfo import ZoneInfo

from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.language import Voice
from app.rendering.markup import (
    ForumPost,
    bullets,
    heading,
    inert,
    link,
    paragraph,
    post,
    preformatted,
)
from app.rendering.story import story_of
from app.rendering.table_values import points_name
from app.rendering.templates import render
from app.service.crowds import some_of
from app.service.result_lines import forum_line
from app.service.site import Site
from app.service.table.looking import look
from app.service.table.public_turns import public_turn
from app.service.terms import changed_options, commitment_label, has_fixed_order, terms_of
from app.service.visitor_view import VisitorView
from app.service.visitors import SPECTATOR


class GamePosts:
    def __init__(self, site: Site, game_id: str, spectator: VisitorView | None = None) -> None:
        self._site = site
        self._seen = spectator or look(site, game_id, SPECTATOR)
        self._game = self._seen.game
        self._voice = Voice(self._game.language, ZoneInfo(self._game.timezone))
        self._say = self._voice.say
        self._address = site.links.game(game_id)

    @property
    def turns_played(self) -> int:
        return self._seen.turns.finished

    def opening(self) -> ForumPost:
        seen, game, say = self._seen, self._game, self._say
        rules = seen.seat_view.rules
        brief = render(f"{game.game}/brief.{game.language}.txt", self._voice, rules=rules)
        is_open = game.status == "waiting" and "open" in seen.states.values()
        is_in_order, label = game.started_at and has_fixed_order(rules), commitment_label(rules)
        return post(
            heading(game.title),
            paragraph(say(_("{game} in brief:", game=rules.title))),
            bullets(brief.splitlines()),
            link(say(_("The rules of this game")), f"{self._address}/rules"),
            heading(say(_("Order of play") if is_in_order else _("The seats"))),
            paragraph(*(f"{seat} · {say(_seated(seen, seat))}" for seat in _order(seen))),
            heading(say(_("The terms"))),
            bullets([say(term) for term in (*terms_of(game), *changed_options(game))]),
            link(say(_("Take a seat") if is_open else _("Follow the game")), self._address),
            *([paragraph(f"{say(label)}: {game.commitment}")] if label else []),
        )

    def table(self, number: int) -> ForumPost:
        """The post about the table after that turn, counted from 1."""
        seen, say = self._seen, self._say
        events, seat_view = public_turn(self._site, seen, number)
        (story,) = story_of(seen, events)
        names = seen.names_at(events[-1].entry)
        players = story.name or some_of([names[seat] for seat in seen.turns.seats_in(number - 1)])
        title = _("Round {round}: {name}", round=story.round, name=players)
        shown = {seat: inert(name) for seat, name in names.items()}
        values = {
            "sight": seat_view,
            "view": seat_view.view,
            "turns": seat_view.turns,
            "names": shown,
        }
        board = render(f"{self._game.game}/mail.txt", self._voice, **values)
        following = some_of([names[seat] for seat in seat_view.turns.awaited])
        return post(
            heading(self._game.title),
            paragraph(say(title)),
            bullets([say(line) for line in story.lines]),
            preformatted(board.strip()),
            paragraph(*([say(_("Next up: {name}.", name=following))] if following else [])),
            link(say(_("Follow the game")), self._address),
        )

    def result(self) -> ForumPost | None:
        seen, say = self._seen, self._say
        if self._game.status != "finished":
            return None
        places = [
            forum_line(
                place.rank,
                seen.name_in_result(place.seat),
                place.score if seen.seat_view.has_scores else None,
                None if self._game.is_practice else place.points,
                points_name(seen.league),
            )
            for place in seen.ranking
        ]
        return post(
            heading(self._game.title),
            paragraph(f"{say(_('The game is over.'))} {say(seen.verdict)}"),
            paragraph(*map(say, places)),
            link(say(_("Replay the game")), f"{self._address}/replay"),
            link(say(_("Download the record, to check the game")), f"{self._address}/record"),
        )


def _order(seen: VisitorView) -> tuple[Seat, ...]:
    """The seats in order of play, or before the start by letter: the cards may say who starts."""
    turns = seen.turns
    return turns.order if seen.game.started_at else turns.seats


def _seated(seen: VisitorView, seat: Seat) -> str | Phrase:
    if seen.states[seat] == "declined":
        return _("Declined")
    return _("Open seat") if seen.states[seat] == "open" else seen.names[seat]
