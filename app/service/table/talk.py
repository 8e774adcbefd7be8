"""Table talk, for the players and the game master, and each player's private notes."""

from datetime import timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service import rates
from app.service.refusals import NotAllowed, TooOften, no_seat
from app.service.site import Site
from app.service.table.scenes import Scene
from app.service.typed import lines
from app.store import entries, notes, remarks
from app.store.remarks import Remark

LONGEST_REMARK = 1000
LONGEST_NOTES = 5000
_ON_THE_PAGE = 100
_IN_A_MAIL = 10
_RATE = rates.Rate("talk", 60, timedelta(hours=1))


class Aside(NamedTuple):
    """What a visitor reads beside the board. None is for what they have no part in."""

    talk: list[Remark] | None
    notes: str | None


def aside(site: Site, scene: Scene) -> Aside:
    if scene.person_id is None:
        return Aside(None, None)
    with site.database.read() as tx:
        talk = remarks.latest(tx, scene.game.id, _ON_THE_PAGE)
        return Aside(talk, notes.get(tx, scene.game.id, scene.person_id) if scene.player else None)


def since_last_move(site: Site, scene: Scene) -> list[Remark]:
    """The newest that others have said since the seat's last move, for its mail."""
    seat = scene.sight.seat
    with site.database.read() as tx:
        talk = remarks.latest(tx, scene.game.id, _IN_A_MAIL)
        since = entries.last_move_time(tx, scene.game.id, seat) if seat and talk else None
    return [said for said in talk if said.seat != seat and (since is None or said.at >= since)]


def say(site: Site, scene: Scene, typed: str) -> None:
    person_id, game_id = scene.person_id, scene.game.id
    seat = scene.player.seat if scene.player else None
    if person_id is None:
        raise NotAllowed(_("Only the players and the game master can talk at this table."))
    text = lines(typed, LONGEST_REMARK)
    if not text:
        raise Refusal(_("Write something first."))
    with site.database.write() as tx:
        if not rates.allows(site, tx, _RATE, person_id):
            raise TooOften(_("You have said a lot in the last hour. Try again later."))
        last = remarks.latest(tx, game_id, 1)
        is_double_tap = any(
            (said.seat, said.text) == (seat, text) and site.clock() - said.at < timedelta(minutes=1)
            for said in last
        )
        if not is_double_tap:
            remarks.add(tx, game_id, person_id, seat, site.clock(), text)


def save_notes(site: Site, scene: Scene, typed: str) -> None:
    if scene.player is None or scene.person_id is None:
        raise no_seat()
    text = lines(typed, LONGEST_NOTES)
    with site.database.write() as tx:
        notes.save(tx, scene.game.id, scene.person_id, text)
