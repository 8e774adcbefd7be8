"""Proposing the tables of a league's next round."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from random import Random
from typing import Literal

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.service.leagues.seating import Seating, draw_tables, in_fair_order, table_sizes
from app.service.leagues.standings import SeasonView, open_season
from app.service.permissions import require_active, require_game_master, require_league_master
from app.service.site import Site
from app.service.typed import LONGEST_NAME, name_key
from app.store import league_games, league_members
from app.store.database import Tx
from app.store.league_members import Member
from app.store.people import Person

SeatingKind = Literal["meeting", "standings", "final"]
SEATING_KINDS: dict[SeatingKind, Phrase] = {
    "meeting": _("Meet everyone"),
    "standings": _("By standings"),
    "final": _("Final"),
}
_FINALISTS = 4
_MembersAt = Callable[[datetime], dict[str, Member]]


@dataclass(frozen=True)
class NextRound:
    """What a game master must know to seat the next round."""

    seen: SeasonView
    members: dict[str, Member]
    """Those who could be seated: all who have an address and have not left."""
    timed_out: set[str]
    """The members who let their last game time out."""
    earlier: Seating
    """The season's tables so far, with "" for whoever is no member."""
    seed: bytes
    master_id: str = ""

    @property
    def playing(self) -> list[str]:
        return [
            key for key, each in self.members.items() if each.is_playing and not each.skips_round
        ]

    def member_called(self, name: str) -> str:
        for member in self.members.values():
            if name_key(member.name) == name_key(name):
                return member.id
        raise Refusal(_("No member with an address is called “{name}”.", name=name[:LONGEST_NAME]))

    def propose(self, kind: SeatingKind, rules: AnyRules) -> Seating:
        """Seat the members who play. Asked again, it gives the same tables."""
        chance, playing = Random(self.seed), self.playing
        if rules.is_refereed:
            playing = [each for each in playing if self.members[each].person_id != self.master_id]
        if kind == "final":
            counts = rules.player_counts
            sizes = [max(min(_FINALISTS, counts[-1], len(playing)), counts[0])]
        else:
            playing = self._without_byes(playing, rules, chance)
            sizes = table_sizes(len(playing), rules.player_counts) or []
        if not sizes or sizes[0] > len(playing):
            raise Refusal(
                _(
                    "The members who play ({count}) cannot be split over tables of {game}.",
                    count=len(playing),
                    game=rules.title,
                )
            )
        if kind == "meeting":
            return draw_tables(playing, sizes, self.earlier, chance)
        ranks = self.seen.ranks
        best_first = iter(sorted(chance.sample(playing, len(playing)), key=ranks.__getitem__))
        tables = [[next(best_first) for _seat in range(size)] for size in sizes]
        return in_fair_order(tables, self.earlier, chance)

    def _without_byes(self, playing: list[str], rules: AnyRules, chance: Random) -> list[str]:
        """Leave out as few members as it takes to fill tables: those who have played most."""
        counts = range(len(playing), 0, -1)
        seats = next((n for n in counts if table_sizes(n, rules.player_counts)), len(playing))
        if seats == len(playing):
            return playing
        games = Counter(member for table in self.earlier for member in table)
        return sorted(chance.sample(playing, len(playing)), key=games.__getitem__)[:seats]

    def level_with_finalists(self, finalists: Collection[str]) -> list[Member]:
        """List the playing members who are left out, though they share the last finalist's rank."""
        ranks = self.seen.ranks
        worst = max((ranks[each] for each in finalists), default=0)
        return [self.members[e] for e in self.playing if e not in finalists and ranks[e] == worst]


def next_round(site: Site, master: Person, league_id: str) -> NextRound:
    require_game_master(site, master)
    with site.database.snapshot() as tx:
        league = require_active(require_league_master(tx, master, league_id))
        seen, members = open_season(tx, league), league_members.of_league(tx, league_id)
        # A round's games are made at one moment, and so share one answer.
        members_at = cache(partial(league_members.by_person, members))
        timed_out = _timed_out(tx, seen, members_at)
    return NextRound(
        seen,
        {each.id: each for each in members if each.email and not each.has_left},
        timed_out,
        _earlier_tables(seen, members_at),
        site.links.digest("seating", league_id, str(league.season), str(league.rounds)),
        master.id,
    )


def _earlier_tables(seen: SeasonView, members_at: _MembersAt) -> Seating:
    tables = []
    for game, _names in seen.games:
        if game.starter and game.status != "cancelled":
            known = members_at(game.created_at)
            people = (seat.person_id for seat in seen.order_of_play(game))
            tables.append([known[each].id if each in known else "" for each in people])
    return tables


def _timed_out(tx: Tx, seen: SeasonView, members_at: _MembersAt) -> set[str]:
    """Find who ran out of time in their latest game, and did not play on in it."""
    replaced, latest = league_games.replaced(tx, seen.league.id), {}
    for game in seen.all_games:
        known = members_at(game.created_at)
        seated = {each.person_id: each.missed > 0 for each in seen.seats[game.id]}
        for person_id, has_timed_out in (replaced.get(game.id, {}) | seated).items():
            # A game that was cancelled for another reason says nothing about them.
            if person_id in known and (has_timed_out or game.status != "cancelled"):
                latest[known[person_id].id] = has_timed_out
    return {member_id for member_id, has_timed_out in latest.items() if has_timed_out}
