"""Recognising a game in a sheet as one that is booked, or as one that may be a mend of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from app.service.leagues.booked_games import BookedGame
from app.service.leagues.look_alikes import are_alike
from app.service.leagues.sent_games import Results, SentGame, has_scores, is_ranked_by_score
from app.spreadsheets.dates import date_key
from app.spreadsheets.titles import title_key

Decision = Literal["mend", "another", "skip"]
Verdict = Literal["new", "booked", "earlier_season", "mended", "withdrawn", "doubt"]

_COUNTER = re.compile(r" \(\d+\)$")


class Match(NamedTuple):
    verdict: Verdict
    earlier: BookedGame | None = None
    options: tuple[Decision, ...] = ()
    """What the game master may decide. In case of doubt, they must."""


def recognise(
    sent: Sequence[SentGame], booked: Collection[BookedGame], season: int, members: Collection[str]
) -> list[Match]:
    """Match each game with the books. A booked game is the same as one sent game at most."""
    same = _same_games(sent, booked, season)
    taken = {game.latest for game in same.values()}
    rest = [game for game in booked if game.latest not in taken]
    titles = _Titles(rest)
    by_result = {_outcome(game.results): game for game in rest if _can_be_mended(game, season)}
    return [
        _as_booked(game, same[at], season, is_alone=len(same) == 1)
        if at in same
        else _as_altered(game, titles.like(game), season, members, is_resent=bool(same))
        or _as_renamed(game, by_result.get(_outcome(game.results)))
        for at, game in enumerate(sent)
    ]


def names_booked_short(sent: Sequence[SentGame], booked: Collection[BookedGame]) -> dict[str, str]:
    """Map full names to the members that they were booked as, when one column of names was read.

    If “Peeters” stood for two people, it maps neither: their games are then asked about.
    """
    shortened = [game for game in sent if any(n != s for n, s in game.short_names.items())]
    short_games = [
        game._replace(results={game.short_names.get(n, n): r for n, r in game.results.items()})
        for game in shortened
    ]
    same = _same_games(short_games, booked, 0)
    pairs = {pair for at in same for pair in shortened[at].short_names.items()}
    uses = Counter(short for _name, short in pairs)
    return {name: short for name, short in pairs if uses[short] == 1 and name != short}


class _Titles:
    """Finds the booked games that a sent game's title may be of, newest first."""

    def __init__(self, games: Iterable[BookedGame]) -> None:
        games = list(games)
        self._as_booked = _TitleIndex({game: game.title for game in games})
        self._uncounted = _TitleIndex({game: _COUNTER.sub("", game.title) for game in games})
        self._untitled = [game for game in reversed(games) if game.title.isdecimal()]

    def like(self, game: SentGame) -> list[BookedGame]:
        title, short = game.first_row.uncounted_game, game.first_row.short_game
        if title is None:
            return self._as_booked.like(game.title, short)
        # A row's counter changes when rows are added or sorted.
        uncounted = title if game.title.startswith(title) else game.title  # A long one is cut.
        return self._uncounted.like(uncounted, short) if title else self._untitled


class _TitleIndex:
    """Finds the booked games whose title has the parts of another, or some more or fewer."""

    def __init__(self, titles: Mapping[BookedGame, str]) -> None:
        self._parts = {game: frozenset(title_key(title)) for game, title in titles.items()}
        self._age = {game: at for at, game in enumerate(self._parts)}
        self._with_part: dict[str, list[BookedGame]] = defaultdict(list)
        for game, parts in self._parts.items():
            for part in parts:
                self._with_part[part].append(game)
        self._by_rarest: dict[str, list[BookedGame]] = defaultdict(list)
        for game, parts in self._parts.items():
            self._by_rarest[self._rarest(parts)].append(game)

    def like(self, title: str, short_title: str) -> list[BookedGame]:
        parts = frozenset(title_key(title))
        known = parts.union(title_key(short_title))
        found = {it for it in self._with_part[self._rarest(parts)] if parts <= self._parts[it]}
        found |= {it for part in known for it in self._by_rarest[part] if self._parts[it] <= known}
        return sorted(found, key=self._age.__getitem__, reverse=True)

    def _rarest(self, parts: Iterable[str]) -> str:
        return min(parts, key=lambda part: len(self._with_part[part]))


def _same_games(
    sent: Sequence[SentGame], booked: Collection[BookedGame], season: int
) -> dict[int, BookedGame]:
    """Find the games that are booked with these results: first by the very title, then by part."""
    same: dict[int, BookedGame] = {}
    taken: set[BookedGame] = set()

    def take(at: int, candidates: Iterable[BookedGame]) -> None:
        free = [it for it in candidates if it not in taken and _is_same(sent[at], it)]
        if free:
            same[at] = min(free, key=lambda it: (it.season != season, it.mend is not None))
            taken.add(same[at])

    by_title = defaultdict(list)
    for earlier in reversed(list(booked)):
        by_title[title_key(earlier.title)].append(earlier)
    for at, game in enumerate(sent):
        take(at, by_title[title_key(game.title)])
    spoken_for = {game.latest for game in taken}
    titles = _Titles(game for game in booked if game.latest not in spoken_for)
    for at, game in enumerate(sent):
        if at not in same:
            take(at, titles.like(game))
    return same


def _is_same(game: SentGame, earlier: BookedGame) -> bool:
    if game.results == earlier.results:
        return True
    # Places beside the scores may have been left out, then or now.
    return _outcome(game.results) == _outcome(earlier.results) and (
        is_ranked_by_score(game.results) or is_ranked_by_score(earlier.results)
    )


def _as_booked(game: SentGame, earlier: BookedGame, season: int, *, is_alone: bool) -> Match:
    is_moved = game.first_row.uncounted_game == "" and game.title != earlier.title
    if is_moved and is_alone and _is_common(game.results):
        return Match("doubt", earlier, ("another", "skip"))  # Nothing but a 1–0 says so.
    if earlier.season != season:
        is_dated = any(map(date_key, title_key(game.title)))
        if _is_common(game.results) and not is_dated:
            return Match("doubt", earlier, ("another", "skip"))
    if earlier.mend:
        return Match("withdrawn" if earlier.latest.mend else "mended", earlier, ("another",))
    if earlier.season != season:
        return Match("earlier_season", earlier, ("another",))
    has_other_places = game.results != earlier.results and not is_ranked_by_score(game.results)
    return Match("booked", earlier, ("mend",) if has_other_places and earlier.is_imported else ())


def _as_altered(
    game: SentGame,
    namesakes: Sequence[BookedGame],
    season: int,
    members: Collection[str],
    *,
    is_resent: bool,
) -> Match | None:
    """Match a game with its nearest namesake. A file that is sent again is a sign of a mend."""
    near = [
        earlier
        for earlier in namesakes
        if is_resent or not _is_another_duel(game.results, earlier.results, members)
        if (earlier.season == season and _is_near(game.results, earlier.results, members))
        or _differs_in_spelling(game.results, earlier.results, members)
    ]
    if not near:
        return None
    closest = min(
        near,
        key=lambda it: (not _can_be_mended(it.latest, season), _edits(game.results, it.results)),
    ).latest
    can_mend = _can_be_mended(closest, season)
    return Match("doubt", closest, ("mend", "another", "skip") if can_mend else ("another", "skip"))


def _as_renamed(game: SentGame, earlier: BookedGame | None) -> Match:
    """Match a game with one that has the same scores under another title, as after a wrong date."""
    if earlier is None or _is_common(game.results):
        return Match("new")
    main = " ".join(title_key(game.first_row.short_game))
    if any(f" {part}".endswith(f" {main}") for part in title_key(earlier.title)):
        return Match("doubt", earlier, ("mend", "another", "skip"))
    return Match("new", earlier, ("mend", "skip"))


def _can_be_mended(game: BookedGame, season: int) -> bool:
    return game.is_imported and game.season == season and not game.mend


def _is_another_duel(new: Results, old: Results, members: Collection[str]) -> bool:
    """Whether two members play, and both an opponent and a result differ."""
    others = new.keys() - old
    is_known = bool(others) and all(name in members for name in others)
    return len(new) == len(old) == 2 and is_known and _edits(new, old) > 1


def _is_near(new: Results, old: Results, members: Collection[str]) -> bool:
    """Whether one result may be a mended copy of the other."""
    others = new.keys() - old
    if len(new) == len(old) and all(
        name not in members and any(are_alike(name, each) for each in old) for name in others
    ):
        return True
    unchanged = len(_outcome(new) & _outcome(old))
    return bool(new.keys() & old) and (
        _edits(new, old) <= 2 or (unchanged > 1 and not _is_common(new))
    )


def _differs_in_spelling(new: Results, old: Results, members: Collection[str]) -> bool:
    """Whether the results are the same, but for names that have since been changed or merged."""
    others = new.keys() - old
    return (
        0 < len(others) < len(new) == len(old)
        and not any(name in members for name in others)
        and _edits(new, old) == len(others)
        and (not _is_common(new) or all(any(are_alike(n, o) for o in old) for n in others))
    )


def _edits(new: Results, old: Results) -> int:
    """Count the names and results that must be changed, added or removed."""
    now, then = dict(_outcome(new)), dict(_outcome(old))
    came = Counter(value for name, value in now.items() if name not in then)
    went = Counter(value for name, value in then.items() if name not in now)
    changed = sum(now[name] != then[name] for name in now.keys() & then)
    return changed + came.total() + went.total() - (came & went).total()


def _outcome(results: Results) -> frozenset[tuple[str, float | str]]:
    """The names, each with their score, or with their place if there are no scores."""
    return frozenset(
        (name, f"#{rank}" if score is None else score) for name, (score, rank) in results.items()
    )


def _is_common(results: Results) -> bool:
    """Whether the same players may well get this result again, as with places, or with 1–0."""
    return not has_scores(results) or all(
        abs(result.score or 0) <= len(results) for result in results.values()
    )
