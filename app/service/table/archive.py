"""Stored games as records: to download, and to check."""

from app.engine.match import BadEntry, Match
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.seat_view import SeatView
from app.engine.texts import hashes_in
from app.games import find_rules
from app.games.refereed import Refereed
from app.records.format import FORMAT, Record, RecordText
from app.records.verifying import verify
from app.service.matches import find_game
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.writer.faults import RulesFailed, blaming
from app.store import archive, game_texts
from app.store.archive import ArchivedGame
from app.store.database import Tx
from app.store.game_texts import GameText


def record_of(site: Site, game_id: str) -> Record:
    """The record of a finished game, with its secret. Anyone with the address may have it."""
    with site.database.read() as tx:
        stored = find_game(tx, game_id)
        if stored.game.status != "finished":
            raise Conflict(_("The record shows every card, so it comes when the game is over."))
        record = _as_record(archive.get(tx, game_id))
        if record.game == Refereed.name:
            match = site.matches.load(tx, stored, len(record.players))
            record.texts = _public_texts(match, game_texts.of_game(tx, game_id))
        return record


def fault_in(tx: Tx, game_id: str) -> str | None:
    """What is wrong with a stored game, in words that name no card: it may still be running."""
    try:
        stored = archive.get(tx, game_id)
        record = _as_record(stored)
        with blaming(find_rules(record.game, record.rules)):
            match = verify(record)
            reached = (match.length, match.digest())
    except BadEntry as bad:
        return f"Entry {bad.number} is refused."
    except Refusal as refusal:
        return str(refusal)
    except RulesFailed as failure:
        return f"Its rules fail: {failure}."
    except ValueError:
        return "It holds data that this release cannot read."
    if reached != (stored.log_length, stored.digest):
        return "Its log leads to another position than the one that was played."
    return None


def _public_texts(match: Match, texts: list[GameText]) -> dict[str, RecordText]:
    """The texts that a spectator sees. Private ones, and replaced answers, stay mere hashes."""
    spectator = SeatView(match, None)
    public = set(hashes_in((spectator.view, *(event.facts for event in spectator.events))))
    return {
        each.hash: RecordText(salt=each.salt, text=each.text)
        for each in texts
        if each.salt and each.hash in public
    }


def _as_record(stored: ArchivedGame) -> Record:
    results = [seat._asdict() for seat in stored.seats if seat.score is not None]
    return Record.model_validate(
        {
            "format": FORMAT,
            "game": stored.game,
            "rules": stored.rules_version,
            "title": stored.title,
            "options": stored.options,
            "players": [seat.name for seat in stored.seats],
            "secret": stored.secret,
            "commitment": stored.commitment,
            "result": results or None,
            "entries": [entry._asdict() | {"by": entry.author} for entry in stored.entries],
        }
    )
