"""The form of any ruling, made from its declaration."""

import secrets
from contextlib import suppress
from datetime import datetime

from fastapi import APIRouter, Response

from app.engine.moves import split_moves
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.fields import Hidden, Moment, Moves, declared_in
from app.service.refusals import BadFields, Busy, Conflict, FieldProblems, NotFound, PartlyDone
from app.service.rulings import RULINGS
from app.service.rulings.desk import Desk
from app.service.rulings.pasted_moves import Echo, echo_of, read_pasted
from app.service.rulings.ruling import Ruling, Situation, read_when, rule
from app.web.common.forms import Fields, SentFields, read_declared
from app.web.common.pages import page, see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.desk.desk import TheDesk, desk_voice

router = APIRouter(prefix="/games/{game_id}/desk/{kind}")


@router.get("")
def form(visit: TheVisit, desk: TheDesk, kind: str, seat: str = "") -> Response:
    ruling, now = _ruling(desk, kind, seat), desk.situation._replace(seat=seat)
    try:
        ruling.require(now)
    except Conflict:
        # As after going back from a ruling. The desk says how things stand now.
        return see_other(f"/games/{now.game.id}/desk")
    return _page(visit, desk, ruling, seat, ruling.prefilled(now) | _new_form_id())


@router.post("")
def send(visit: TheVisit, desk: TheDesk, kind: str, fields: SentFields, seat: str = "") -> Response:
    ruling, game, problems = _ruling(desk, kind, seat), desk.seen.game, FieldProblems()
    try:
        if _moment_field(ruling) and not _confirmed(visit, desk, fields):
            ruling.require(desk.situation._replace(seat=seat))
            typed = fields.get("when", "")
            moment = read_when(typed, game, visit.site.clock()).isoformat(timespec="seconds")
            echoed = {**fields, "echoed_for": typed, "echoed_at": moment}
            return _page(visit, desk, ruling, seat, echoed)
        if _asks_moves(ruling) and not _confirmed_moves(fields):
            ruling.require(desk.situation._replace(seat=seat))
            return _page(visit, desk, ruling, seat, {**fields, **_read_moves(desk, seat, fields)})
        # What was confirmed counts: reading "in 2 hours" again would give another moment.
        confirmed = {"when": fields.get("echoed_at", ""), "moves": fields.get("read_as", "")}
        answers = read_declared(ruling, {**fields, **confirmed}, problems)
        problems.raise_any()
        if _asks_moves(ruling):
            answers["were_words"] = bool(fields.get("in_words"))
        asked = ruling(**answers, seat=seat, occupant=fields.get("occupant", ""))
        if _is_previewed(ruling) and fields.get("previewed") != _asked_key(ruling, fields):
            ruling.require(desk.situation._replace(seat=seat))
            asked.preview(desk.situation)
            return _page(visit, desk, ruling, seat, fields)
        rule(visit.site, visit.signed_in(), game.id, asked, fields.get("request", ""))
    except Busy as busy:
        # It may still be carried out, so the next try has to be the very same request.
        return _page(visit, desk, ruling, seat, fields, busy)
    except Refusal as refusal:
        # A refused move is in the log too, so the next try must not pass for a double tap.
        again = _new_form_id() | (refusal.remaining if isinstance(refusal, PartlyDone) else {})
        return _page(visit, desk, ruling, seat, {**fields, **again}, refusal)
    return see_other(f"/games/{game.id}/desk?ruled=1")


def _page(
    visit: Visit,
    desk: Desk,
    ruling: type[Ruling],
    seat: str,
    fields: Fields,
    refusal: Refusal | None = None,
) -> Response:
    game, now = desk.seen.game, desk.situation._replace(seat=seat)
    problems = refusal.problems if isinstance(refusal, BadFields) else {}
    echo, (title, explanation) = _confirmed(visit, desk, fields), ruling.wording(now)
    reason, *asked = declared_in(ruling)
    preview = _preview(ruling, now, fields)
    if preview and not isinstance(refusal, Busy):
        # What is confirmed is what this page shows.
        shown = {"previewed": _asked_key(ruling, fields), "version": str(now.table.version)}
        fields = {**fields, **shown}
    return page(
        visit,
        "desk/ruling",
        voice=desk_voice(visit, game),
        status=status_of(refusal) if refusal else 200,
        game=game,
        seat=desk.seats[seat] if ruling.is_on_seat else None,
        occupant_name=now.occupant if ruling.is_on_seat else "",
        title=title,
        explanation=explanation,
        asked=[*asked, reason],
        moment_field=_moment_field(ruling),
        echo=echo,
        asks_moves=_asks_moves(ruling),
        reading=_reading(desk, seat, fields) if _asks_moves(ruling) else None,
        preview=preview,
        warning=ruling.warning(now, echo),
        fields=fields,
        problems=problems,
        refusal=refusal.reason if refusal and not problems else None,
        here=f"/games/{game.id}/desk/{ruling.kind}"
        + (f"?seat={seat}" if ruling.is_on_seat else ""),
    )


def _ruling(desk: Desk, kind: str, seat: str) -> type[Ruling]:
    if kind not in RULINGS or RULINGS[kind].is_part_of_play:
        raise NotFound(_("There is nothing at this address."))
    if RULINGS[kind].is_on_seat and seat not in desk.seats:
        raise NotFound(_("There is no seat {seat}.", seat=seat[:10]))
    return RULINGS[kind]


def _moment_field(ruling: type[Ruling]) -> Moment | None:
    return next(
        (each.field for each in declared_in(ruling) if isinstance(each.field, Moment)), None
    )


def _confirmed(visit: Visit, desk: Desk, fields: Fields) -> datetime | None:
    """The moment that was shown for what is typed, unless it has passed since."""
    if fields.get("echoed_for") == fields.get("when"):
        with suppress(BadFields):
            return read_when(fields.get("echoed_at", ""), desk.seen.game, visit.site.clock())
    return None


def _is_previewed(ruling: type[Ruling]) -> bool:
    return ruling.preview is not Ruling.preview


def _asked_key(ruling: type[Ruling], fields: Fields) -> str:
    """What was typed for a ruling, apart from its reason."""
    typed = (each for each in declared_in(ruling)[1:] if not isinstance(each.field, Hidden))
    return "|".join(fields.get(each.name, "").strip() for each in typed)


def _preview(ruling: type[Ruling], now: Situation, fields: Fields) -> list[Phrase]:
    if _is_previewed(ruling):
        with suppress(Refusal):
            ruling.require(now)
            return ruling(**read_declared(ruling, fields, FieldProblems())).preview(now)
    return []


def _asks_moves(ruling: type[Ruling]) -> bool:
    return any(isinstance(each.field, Moves) for each in declared_in(ruling))


def _read_moves(desk: Desk, seat: str, fields: Fields) -> dict[str, str]:
    typed = fields.get("moves", "")
    reading = read_pasted(desk.seen, seat, typed)
    in_words = "yes" if reading.used else ""
    return {"read_for": typed, "read_as": "\n".join(reading.moves), "in_words": in_words}


def _confirmed_moves(fields: Fields) -> bool:
    """Whether a reading was shown for what is typed. Browsers differ in their line breaks."""
    is_same = fields.get("read_for", "").split() == fields.get("moves", "").split()
    return is_same and bool(fields.get("read_as"))


def _reading(desk: Desk, seat: str, fields: Fields) -> Echo | None:
    if _confirmed_moves(fields):
        with suppress(Refusal):
            return echo_of(desk.seen, seat, fields["moves"], split_moves(fields["read_as"]))
    return None


def _new_form_id() -> dict[str, str]:
    return {"request": secrets.token_hex(8)}
