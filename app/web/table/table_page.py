"""Putting a game's pages together."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fastapi import Response

from app.engine.events import SeenLogEvent
from app.engine.moves import Offer
from app.engine.phrase import Phrase
from app.rendering.chart import score_chart
from app.rendering.plans import shown_plan
from app.rendering.story import story_of
from app.rendering.summary import is_first_turn
from app.rendering.table_values import table_values
from app.rendering.take_backs import request_of
from app.service.links import leading_to
from app.service.rulings.refereeing import why_no_question
from app.service.table import history, talk
from app.service.table.answers import LONGEST_ANSWER
from app.service.terms import referee_due, terms_of
from app.service.visitor_view import VisitorView
from app.store.games import ENDED
from app.store.remarks import TalkCount
from app.web.common.channel_forms import device_form
from app.web.common.pages import page, waiting_values
from app.web.common.visits import Visit


class Addresses(NamedTuple):
    """Gives the address of a game's page, or of one below it, for one seat."""

    path: str
    own_query: str

    @classmethod
    def of(cls, seen: VisitorView) -> "Addresses":
        if seen.try_out:
            return cls(f"/try/{seen.game.game}", urlencode({"at": seen.try_out}))
        return cls(f"/games/{seen.game.id}", f"seat={seen.player.seat}" if seen.player else "")

    def __call__(self, action: str = "", **query: object) -> str:
        whole = f"{self.own_query}&{urlencode(query)}".lstrip("&") if query else self.own_query
        return f"{self.path}{action}?{whole}".removesuffix("?")


def address(seen: VisitorView, action: str = "", **query: object) -> str:
    """The game's page, or one below it, for the same seat."""
    return Addresses.of(seen)(action, **query)


def game_page(
    visit: Visit, seen: VisitorView, name: str, /, *, status: int = 200, **values: Any
) -> Response:
    """A page about one game, in the seat's language. Its template links by `address(action)`."""
    game, player, addresses = seen.game, seen.player, Addresses.of(seen)
    frame = {
        "address": addresses,
        "here": addresses(),
        "language_action": addresses("/language") if player else "/language",
        **waiting_values(visit, (game.id, player.seat) if player else None),
    }
    voice = seen.voice if player else visit.voice(game.language, game.timezone)
    return page(visit, name, voice=voice, status=status, **frame | values)


def tab_page(visit: Visit, seen: VisitorView, name: str, /, **values: Any) -> Response:
    """The table, or one of the pages that are one tap from it."""
    talk_count = talk.count(visit.site, seen)
    frame: dict[str, Any] = {
        "game": seen.game,
        "player": seen.player,
        "names": seen.names,
        "levels": seen.levels,
        "stood_in_for": seen.stood_in_for,
        "away_until": seen.away_until,
        "reserves": seen.reserves,
        "on_reserve": seen.on_reserve,
        "sight": seen.seat_view,
        "turns": seen.turns,
        "is_try_out": seen.try_out is not None,
        "can_talk": seen.person_id is not None,
        "unread": talk_count.unread,
        "pulse": pulse(seen, talk_count),
        "has_streams": visit.site.settings.streams > 1,
        "has_ended": seen.game.status in ENDED,
        "notice": None,
        "fields": {},
        "problems": {},
    }
    return game_page(visit, seen, name, **frame | values)


def table_page(
    visit: Visit,
    seen: VisitorView,
    *,
    chosen: Offer | None = None,
    link: str = "",
    notice: Phrase | None = None,
    fields: Mapping[str, str] | None = None,
    problems: Mapping[str, Phrase] | None = None,
    status: int = 200,
) -> Response:
    """The table, or the lobby of a game that has not started.

    `chosen` is what a move link stands for, and `link` its tag if a receipt suggested it. `fields`
    is typed text that was refused, and `problems` says why, by field.
    """
    game, asked_for = seen.game, visit.request.query_params.get("seat")
    is_lost = seen.player is None and seen.states.get(asked_for or "") in ("taken", "invited")
    return tab_page(
        visit,
        seen,
        "table/table" if game.started_at else "starting/lobby",
        status=status,
        chosen=chosen,
        chosen_by=link,
        notice=notice,
        fields=fields or {},
        problems=problems or {},
        lost_seat=asked_for if is_lost else None,
        has_old_link=is_lost and visit.visitor.claim is not None,
        sign_in_address=leading_to(f"/games/{game.id}", "/sign-in"),
        spectator_link=visit.site.links.game(game.id),
        device=device_form(visit, seen.person_id, game.id) if _gets_turns(seen) else None,
        is_master=seen.is_master,
        has_desk=(seen.is_master or seen.person_id == game.master_id) and not game.is_practice,
        **(_playing_values(visit, seen) if game.started_at else _lobby_values(visit, seen)),
    )


def pulse(seen: VisitorView, talk_count: TalkCount) -> str:
    """A short text that changes whenever there is something new for this visitor to see."""
    seats = (seen.names, seen.states, seen.levels, seen.player and seen.player.seat)
    shown = (seen.seat_view.version, talk_count.newest, seen.game.status, seen.awaited, seats)
    own_plan = seen.player and seen.player.plan
    return sha256(
        repr((shown, seen.to_answer, sorted(seen.on_reserve), own_plan)).encode()
    ).hexdigest()[:16]


def has_open_seat(seen: VisitorView) -> bool:
    return seen.game.status == "waiting" and "open" in seen.states.values()


def _gets_turns(seen: VisitorView) -> bool:
    """Whether the visitor has turns to be told of in this game."""
    game, player = seen.game, seen.player
    is_told = game.status in ("playing", "paused") and not (game.is_practice or seen.try_out)
    gone = seen.turns.resigned + seen.turns.out
    return bool(is_told and player and player.person_id and player.seat not in gone)


def _playing_values(visit: Visit, seen: VisitorView) -> dict[str, Any]:
    seat_view = seen.seat_view
    is_playing, on_turn = seen.game.status == "playing", set(seen.seats_on_turn)
    is_for_computer = is_playing and bool(on_turn) and seen.levels.keys() >= on_turn
    referees = is_playing and seat_view.is_referee and seen.turns.awaits_referee
    computer_moves = is_for_computer and not seen.game.idle_since
    own_due = seen.due.get(seat_view.seat or "")
    has_chart = seat_view.result and not seen.try_out
    return table_values(seen) | {
        "chart": score_chart(history.scores(visit.site, seen)) if has_chart else None,
        "computer_moves": computer_moves,
        "is_my_move": referees or (seat_view.on_turn and not is_for_computer),
        "may_plan": seen.may_plan,
        "plan": shown_plan(seen),
        "may_take_back": seen.may_take_back,
        "request": request_of(seen),
        "can_still_undo": seat_view.can_undo and not (own_due and own_due <= visit.site.clock()),
        "gives_hints": is_first_turn(seen),
        "may_ask": referees and not why_no_question(seen.game, seen.turns, visit.site.clock()),
        "ends_at": referee_due(seen.game) if seen.turns.last_round else None,
        "longest_answer": LONGEST_ANSWER,
    }


def _lobby_values(visit: Visit, seen: VisitorView) -> dict[str, Any]:
    """The lobby's values. They hold no view and no story, since the cards are dealt already."""
    logged = [event for event in seen.seat_view.events if isinstance(event, SeenLogEvent)]
    return {
        "rules": seen.seat_view.rules,
        "states": seen.states,
        "has_open_seat": has_open_seat(seen),
        "terms": terms_of(seen.game),
        "rulings": story_of(seen, logged),
        "talk": talk.read(visit.site, seen) if seen.person_id else None,
        "longest_remark": talk.LONGEST_REMARK,
    }
