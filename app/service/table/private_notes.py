"""Each player's private notes on a game."""

from app.engine.phrase import _
from app.service.refusals import Conflict, no_seat
from app.service.site import Site
from app.service.typed import lines
from app.service.visitor_view import VisitorView
from app.store import private_notes

LONGEST_NOTES = 5000


class SavedElsewhere(Conflict):
    """The notes were changed on another device. `both` holds the lines of both versions."""

    def __init__(self, stored: str, typed: str) -> None:
        super().__init__(
            _(
                "You saved other notes on another device. Both versions are in the box now: "
                "check them, and save again."
            )
        )
        known = stored.splitlines()
        self.both = "\n".join([*known, *(line for line in typed.splitlines() if line not in known)])


def read(site: Site, seen: VisitorView) -> str:
    with site.database.read() as tx:
        return private_notes.get(tx, seen.game.id, _owner(seen))


def version_of(site: Site, text: str) -> str:
    return site.links.tag("notes", text)


def save(site: Site, seen: VisitorView, typed: str, version: str | None) -> None:
    """Replace the notes that had this version, or with None whichever there are."""
    person_id, game_id = _owner(seen), seen.game.id
    text = lines(typed, LONGEST_NOTES)
    with site.database.write() as tx:
        stored = private_notes.get(tx, game_id, person_id)
        is_current = version in (None, version_of(site, stored))
        if is_current and private_notes.replace(tx, game_id, person_id, stored, text):
            return
        stored = private_notes.get(tx, game_id, person_id)
    if stored != text:
        raise SavedElsewhere(stored, text)


def _owner(seen: VisitorView) -> str:
    if seen.player is None or seen.person_id is None:
        raise no_seat()
    return seen.person_id
