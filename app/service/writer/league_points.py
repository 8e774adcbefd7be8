"""What a change to a game means for its league, in the game's own transaction."""

from collections.abc import Sequence
from itertools import chain, count

from app.engine.scores import Placing, points_for
from app.engine.seat_view import SeatView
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
    earned = points_for([place.rank for place in result], league.points_table)
    has_scores = SeatView(changes.match, None).has_scores
    lines: list[PointsLine] = []
    for (seat, score, rank, _usual), points in zip(result, earned, strict=True):
        player = changes.players[seat]
        if player.person_id:
            member = _member_for(changes, league.id, player, [line.member_id for line in lines])
            facts = (game.title, changes.now, points, score if has_scores else None, rank)
            has_resigned = seat in changes.match.turns.resigned
            lines.append(
                PointsLine(member.id, league.season, "game", game.id, *facts, has_resigned)
            )
    league_lines.book(tx, league.id, lines)


def lock_league(changes: GameChanges) -> None:
    """Lock the game's league, if it has one. That comes before locking any person or rate."""
    if changes.game.league_id:
        leagues.find(changes.tx, changes.game.league_id, lock=True)


def follow_address(changes: GameChanges, player: Player, old_id: str | None) -> None:
    """Give a member the address that their seat was corrected to, unless another has it.

    The league must be locked.
    """
    game, tx = changes.game, changes.tx
    members = league_members.of_league(tx, game.league_id) if game.league_id else []
    member = league_members.by_person(members, game.created_at).get(old_id or "")
    if member is None or any(each.person_id == player.person_id for each in members):
        return
    # A guest's mistyped address may be a member's, who must then keep it.
    has_guests = not game.league_round or any(
        ruling.former_name for ruling in rulings.of_game(tx, game.id).values()
    )
    if name_key(member.name) == name_key(player.name) or not has_guests:
        member.pass_to(player.person_id, changes.now)
        league_members.save(tx, member)


def _member_for(
    changes: GameChanges, league_id: str, player: Player, booked: Sequence[str]
) -> Member:
    """Find or add the player's member. One who is added is not seated in the next round."""
    tx, members = changes.tx, league_members.of_league(changes.tx, league_id)
    known = league_members.by_person(members, changes.game.created_at).get(player.person_id or "")
    # After a merge, two seats can lead to one member, who earns for one of them.
    others = {each.person_id for each in changes.players.values() if each is not player} - {None}
    if known and known.id not in booked and known.person_id not in others:
        return known
    by_name = {name_key(member.name): member for member in members}
    namesake = by_name.get(name_key(player.name))
    if namesake and namesake.person_id is None and namesake.id not in booked:
        namesake.person_id = player.person_id
        league_members.save(tx, namesake)
        return namesake
    numbered = (player.name[: LONGEST_NAME - len(f" ({n})")] + f" ({n})" for n in count(2))
    name = next(new for new in chain([player.name], numbered) if name_key(new) not in by_name)
    return league_members.add(tx, league_id, name, player.person_id, is_playing=False)
