"""What the templates of a game's page and of its mails are given."""

from functools import cache, partial
from typing import Any

from app.engine.phrase import Phrase, _
from app.rendering.summary import summary_of
from app.service.crowds import some_of
from app.service.resigning_terms import why_out
from app.service.result_lines import result_lines
from app.service.terms import commitment_label, has_fixed_order
from app.service.visitor_view import VisitorView
from app.store.leagues import League


def table_values(seen: VisitorView) -> dict[str, Any]:
    seat_view = seen.seat_view
    return {
        "game": seen.game,
        "names": seen.names,
        "levels": seen.levels,
        "player": seen.player,
        "sight": seat_view,
        "turns": seat_view.turns,
        "undo_limit": seen.undo_limit,
        "turn_due": seen.turn_due,
        "clock_is_stopped": not seen.clocks_stopped.isdisjoint(seen.seats_on_turn),
        "idle_until": seen.game.idle_until,
        "plan_outcome": seen.player and seen.player.plan and seen.player.plan.get("outcome"),
        "whose_turn": seen.whose_turn,
        "seats_on_turn": seen.seats_on_turn,
        "view": seat_view.view,
        "summarised": cache(partial(summary_of, seen)),
        "still_to_play": some_of([seen.names[seat] for seat in seat_view.turns.left_in_round()]),
        "why_out": why_out(seat_view, seen.player.seat if seen.player else None),
        "has_fixed_order": has_fixed_order(seat_view.rules),
        "commitment_label": commitment_label(seat_view.rules),
        "result_lines": partial(result_lines, seen),
        "ranking": seen.ranking,
        "league": seen.league,
        "points_name": points_name(seen.league),
        "verdict": seen.verdict,
    }


def points_name(league: League | None) -> str | Phrase:
    return league.points_name if league and league.points_name else _("League points")
