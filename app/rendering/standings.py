"""A league's standings in words, and as a spreadsheet."""

import re
from urllib.parse import quote

from app.engine.phrase import Phrase, _, ngettext
from app.language import Language, Voice
from app.rendering.table_values import points_name
from app.service.leagues.ranking import TIE_BREAKS, StandingsRow
from app.service.leagues.standings import SeasonView
from app.spreadsheets import write_csv
from app.store.leagues import Season


def league_language(seen: SeasonView) -> Language:
    language: Language = seen.league.defaults["language"]
    return language


def crowning(champions: list[str]) -> Phrase:
    return ngettext(
        "{names} is the champion.", "{names} share the title.", len(champions), names=champions
    )


def figures(row: StandingsRow) -> list[Phrase]:
    """Say what besides points decides a member's rank."""
    said = [_("place {rank} in the final", rank=row.final_rank)] if row.final_rank else []
    for tie_break, value in row.tie_breaks.items():
        if tie_break == "wins":
            said.append(ngettext("{n} win", "{n} wins", int(value)))
        elif tie_break == "head_to_head":
            balance = f"{value:+.0f}".replace("-", "−") if value else "0"
            said.append(_("between them {balance}", balance=balance))
        else:
            said.append(_("{share}% of the scores", share=round(100.0 * value, 2)))
    return said


def ranking_rules(season: Season) -> list[Phrase]:
    """Say how a season is ranked, as far as that is not by points alone."""
    said = [_("The final decides the first places.")] if season.ends_in_final else []
    if season.best_of:
        said.append(
            ngettext(
                "Only each member’s best game counts.",
                "Only each member’s best {n} games count.",
                season.best_of,
            )
        )
    for number, tie_break in enumerate(season.tie_breaks, start=1):
        said.append(_("Tie-break {number}: {name}.", number=number, name=TIE_BREAKS[tie_break]))
    return said


def standings_csv(seen: SeasonView, language: Language) -> bytes:
    tie_breaks, has_final = seen.season.tie_breaks, seen.season.ends_in_final
    headings = [_("Rank"), _("Player"), _("Games played"), points_name(seen.league)]
    headings += [TIE_BREAKS[each] for each in tie_breaks] + [_("Final")] * has_final
    rows: list[list[str | float]] = [list(map(Voice(language).say, headings))]
    for row in seen.standings:
        rows.append([row.rank, row.name, row.games, row.points])
        rows[-1] += [row.tie_breaks.get(each, "") for each in tie_breaks]
        rows[-1] += [row.final_rank or ""] * has_final
    return write_csv(rows, language)


def csv_headers(seen: SeasonView) -> dict[str, str]:
    name = re.sub(r"[\W_]+", "-", f"{seen.league.name} {seen.season.name}").strip("-")
    disposition = (
        f"attachment; filename=standings.csv; filename*=UTF-8''{quote(name or 'standings')}.csv"
    )
    return {"Content-Disposition": disposition}
