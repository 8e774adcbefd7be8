"""The real pages and mails of a game that is not stored. They need no settings and no database."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import cast

from fastapi import Request, Response

from app.checks.moments import Moment
from app.checks.subject import Subject
from app.engine.history import PastView, frames
from app.engine.plans import PlanView, try_plan
from app.engine.turns import Seat
from app.language import Language
from app.rendering.story import sentence, story_of
from app.rendering.table_values import table_values
from app.rendering.templates import render
from app.service.links import Links, SeatClaim
from app.service.notices.welcome import welcome_to
from app.service.site import Site, Sweeps
from app.service.starting.creation import as_game
from app.service.starting.new_games import NewGame
from app.service.table.history import ReplayStep
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.settings import Settings
from app.store.database import Database
from app.store.remarks import Excerpt
from app.store.seats import Player
from app.web.common.visits import Visit
from app.web.rules import rules_page
from app.web.table.history import log_page, recap_page, replay_page
from app.web.table.table_page import table_page

MARKUP = "x-name"
"""Every player's name holds this as a tag and as an attribute, which a page must escape."""

_NOW = datetime(2030, 1, 7, 12, tzinfo=UTC)
_LINK = "https://turnpost.example"
_SITE = Site(
    Settings.model_construct(), cast(Database, None), lambda: _NOW, Links(_LINK, ""), Sweeps(_NOW)
)


class Pages:
    """What one viewer is shown at one moment, in one language."""

    def __init__(
        self, game: Subject, moment: Moment, viewer: Seat | None, language: Language
    ) -> None:
        self._moment, self._rules = moment, game.rules
        self._seen = _visitor_view(game, moment, viewer, language)
        self._voice = self._seen.voice
        request = Request({"type": "http", "path": "/", "query_string": b"", "headers": []})
        self._visit = Visit(request, _SITE, session="")

    def as_referee(self) -> "Pages":
        self._seen = replace(self._seen, seat_view=replace(self._seen.seat_view, is_referee=True))
        return self

    def table(self) -> str:
        return _text(table_page(self._visit, self._seen))

    def log(self) -> str:
        return _text(log_page(self._visit, self._seen))

    def rules(self) -> str:
        return _text(rules_page(self._visit, self._seen))

    def recap(self, step: int) -> str:
        return _text(recap_page(self._visit, self._seen, step, is_playing=False))

    def replay(self, share: float) -> str:
        """The step that is this far into the game so far, from 0 to 1."""
        course, present = frames(self._moment.setup, self._moment.log), self._seen.seat_view
        last = len(course) - 1
        frame = course[number := round(share * last)]
        past = PastView.of(frame, present, course[number - 1].position if number else None)
        events = [event for event in present.events if event.entry == frame.entry]
        step = ReplayStep(number, last, [0], past, past.turns, events)
        return _text(replay_page(self._visit, self._seen, step))

    def plan(self) -> str:
        """The board on which a waiting seat tries its next turn, if it can."""
        own = self._seen.seat_view
        if not (own.seat and self._seen.may_plan and own.foreseen):
            return ""
        tried = PlanView.of(try_plan(own, []), own.seat)
        values = table_values(self._seen) | {"sight": tried, "view": tried.view}
        return self.own("board.html", **values | {"turns": tried.turns, "is_plan": True})

    def mail(self, suffix: str) -> str:
        """The mail of a first turn or of the result, or else the table as other mails have it."""
        seen, player = self._seen, self._seen.player
        is_turn = seen.seat_view.on_turn and not self._rules.is_refereed
        kind = "turn" if is_turn else "result" if player and seen.turns.over else "position"
        values = table_values(seen) | {
            "subject": "",
            "link": _LINK,
            "unsubscribe": _LINK,
            "standings": None,
            "takes_replies": True,
            "replies_wait": False,
            "sentence": partial(sentence, seen),
            "story_of": partial(story_of, seen),
            "offers": [(offer, _LINK) for offer in seen.seat_view.offers],
            "talk": Excerpt([], 0),
            "welcome": player and is_turn and welcome_to(seen, player, _SITE.links),
        }
        return render(f"mail/{kind}.{suffix}", self._voice, **values)

    def post(self) -> str:
        """The table in a forum post, whose template gets the fewest values."""
        sight, names = self._seen.seat_view, self._seen.names
        return self.own("mail.txt", sight=sight, view=sight.view, turns=sight.turns, names=names)

    def own(self, template: str, **values: object) -> str:
        """One of the game's own templates, or its default."""
        name = f"{self._rules.name}/{template}"
        return render(name, self._voice, **{"rules": self._rules, "is_checked": True} | values)


def _visitor_view(
    game: Subject, moment: Moment, viewer: Seat | None, language: Language
) -> VisitorView:
    new = NewGame(game=game.rules.name, options=dict(moment.setup.options), title="A check")
    new.language = language
    unstored = as_game(new, "", "", b"", _NOW)
    unstored.rules_version, unstored.started_at = game.rules.version, _NOW
    unstored.status = "finished" if moment.turns.over else "playing"
    players = {
        seat: Player("", seat, f"{seat}'\" {MARKUP}=<{MARKUP}>", language, link_key=seat)
        for seat in moment.turns.seats
    }
    for seat in moment.turns.awaited:
        players[seat].turn_due = _NOW + unstored.turn_limit
    visitor = Visitor(claim=SeatClaim("", viewer, viewer) if viewer else None)
    seen = VisitorView.of(unstored, players, moment.match, visitor, _NOW)
    sight = replace(seen.seat_view, texts=game.sight(moment, viewer).texts)
    return replace(seen, seat_view=sight, try_out="check")


def _text(response: Response) -> str:
    return bytes(response.body).decode()
