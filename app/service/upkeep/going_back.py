"""Going on from a backup after which more has happened. Nothing here replays a game."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from app.service.notices import account_mails, destinations, game_mails, posts
from app.service.writer import turn_clocks
from app.store import outbox, people, restored, seats
from app.store.credentials import TokenKind
from app.store.database import Tx
from app.store.games import Game
from app.store.outbox import Notice
from app.store.seats import Player


class WentBack(NamedTuple):
    dropped: int
    """The notices that were waiting in the backup."""
    people_told: int
    past_deadline: list[Game]
    """The unfinished games whose deadline has passed since the backup."""


def go_back(tx: Tx, to: datetime, now: datetime, *, revoke: bool) -> WentBack:
    """Give everyone who is awaited a whole turn, and tell all whom it concerns."""
    # They may have been sent since, and the mail about the restore says how things stand.
    dropped = outbox.drop_all_waiting(tx, now)
    masters, with_tokens = restored.masters(tx), restored.holders(tx, TokenKind.API, now)
    with_access = restored.holders(tx, TokenKind.SESSION, now)
    if revoke:
        restored.revoke_everything(tx)
    facts = {"to": to.isoformat(), "is_revoked": revoke}
    games, notices, voices = restored.unfinished_games(tx), [], {}
    for game in games:
        players = _start_clocks_afresh(tx, game, now)
        if not game.is_practice:
            notices += destinations.addressed(tx, [(game, _notices(game, players, facts))])[0]
            with_access |= {each.person.id for each in players if each.person and each.is_used}
            voices[game.master_id] = (game.language, game.timezone)
            voices |= {p.person.id: (p.language, game.timezone) for p in players if p.person}
    told = {notice.person_id for notice in notices if notice.queue == "mail"}
    for person_id in sorted(masters | with_tokens | (with_access - told)):
        if people.get(tx, person_id).email:
            language, zone = voices.get(person_id, ("en", "UTC"))
            own = {"language": language, "zone": zone, "is_master": person_id in masters}
            notices.append(account_mails.account_restored.to(person_id, **own, **facts))
            told.add(person_id)
    outbox.queue(tx, notices, now)
    past_deadline = [game for game in games if game.deadline and to < game.deadline <= now]
    return WentBack(dropped, len(told), past_deadline)


def _start_clocks_afresh(tx: Tx, game: Game, now: datetime) -> list[Player]:
    """Start a game's clocks again, each of them once its player is told. Returns the players."""
    players = seats.of_game(tx, game.id)
    if game.status not in ("playing", "paused"):
        return list(players.values())
    before = seats.rows_of(players)
    for player in (each for each in players.values() if each.turn_due):
        granted = timedelta(seconds=player.seconds_added)
        turn_clocks.start(game, player, now)
        turn_clocks.add_time(game, player, granted, now)
        if _is_awaited(game, player) and player.gets_mail and not game.is_practice:
            turn_clocks.wait_for_mail(player, now)
    seats.save(tx, before, players)
    if game.referee_since:
        game.referee_since = now
        game.referee_remind_at = now + turn_clocks.until_reminder(game.turn_limit)
    game.due_at = now
    restored.save_waits(tx, game)
    return list(players.values())


def _notices(game: Game, players: list[Player], facts: dict[str, Any]) -> list[Notice]:
    if game.status == "frozen":  # It cannot be shown, and mails its players when it thaws.
        return []
    notices = [posts.game_restored.to(None, game.id, **facts)]
    for player in players:
        about = (player.person_id, game.id, player.seat)
        if player.gets_mail and player.state != "declined":
            notices.append(game_mails.restored.to(*about, **facts))
        if player.person and _is_awaited(game, player):
            notices.append(posts.game_restored.to(*about, **facts))
    if game.referee_since and all(each.person_id != game.master_id for each in players):
        notices.append(game_mails.restored.to(game.master_id, game.id, **facts))
    return notices


def _is_awaited(game: Game, player: Player) -> bool:
    return bool(game.is_running and player.turn_due and not (player.handed_in_at or player.level))
