"""Booking a game that was played here, in the transaction that ends it."""

from collections.abc import Sequence
from itertools import chain, count

from app.engine.scores import Placing, points_for
from app.service.typed import LONGEST_NAME, name_key
from app.service.writer.changes import GameChanges
from app.store import league_lines, league_members, leagues, rulings
from app.store.league_lines import PointsLine
from app.store.league_members import Member
from app.store.seats import Player


def book_game(changes: GameChanges, result: Sequence[Placing]) -> None:
    """Book a game's league points for whoever has each seat at the end, but not the computer."""
    game, tx = changes.game, changes.tx
    league = leagues.find(tx, game.league_id, lock=True) if game.league_id else None
    if league is None or league_lines.is_booked(tx, league.id, game.id):
        return
    game.points_table = league.points_table
    earned, lines = points_for([place.rank for place in result], league.points_table), []
    for (seat, score, rank, _usual), points in zip(result, earned, strict=True):
        player = changes.players[seat]
        if player.person_id:
            member = _member_for(changes, league.id, player)
            lines.append(
                PointsLine(
                    member.id,
                    league.season,
                    "game",
                    game.id,
                    game.title,
                    changes.now,
                    points,
                    score,
                    rank,
                )
            )
    league_lines.book(tx, league.id, lines)


def _member_for(changes: GameChanges, league_id: str, player: Player) -> Member:
    """Find or add the player's member. One who is added is not seated in the next round."""
    tx, members = changes.tx, league_members.of_league(changes.tx, league_id)
    if known := next((each for each in members if each.person_id == player.person_id), None):
        return known
    by_name = {name_key(member.name): member for member in members}
    namesake = by_name.get(name_key(player.name))
    seated = {each.person_id for each in changes.players.values() if each.person_id}
    if namesake and namesake.person_id not in seated:
        if namesake.person_id is None or player.is_corrected:
            namesake.person_id = player.person_id
            league_members.save(tx, namesake)
            return namesake
        if _seats_only_members(changes):  # So the member's address was changed during the game.
            return namesake
    numbered = (player.name[: LONGEST_NAME - len(f" ({n})")] + f" ({n})" for n in count(2))
    name = next(new for new in chain([player.name], numbered) if name_key(new) not in by_name)
    return league_members.add(tx, league_id, name, player.person_id, is_playing=False)


def _seats_only_members(changes: GameChanges) -> bool:
    made = rulings.of_game(changes.tx, changes.game.id).values()
    return bool(changes.game.league_round) and not any(ruling.former_name for ruling in made)
