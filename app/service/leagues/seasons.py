"""Closing a season, and archiving a league."""

from dataclasses import replace

from app.engine.phrase import _, ngettext
from app.service.leagues.access import locked_league
from app.service.leagues.standings import SeasonView, open_season
from app.service.notices import league_mails, mail_choices
from app.service.permissions import require_league_master
from app.service.refusals import Conflict, FieldProblems
from app.service.site import Site
from app.service.typed import LONGEST_TITLE, one_line
from app.store import games, league_members, leagues, outbox
from app.store.database import Tx
from app.store.games import ENDED
from app.store.outbox import Notice
from app.store.people import Person


def close_season(
    site: Site,
    master: Person,
    league_id: str,
    name: str = "",
    next_name: str = "",
    number: int | None = None,
    request: str = "",
    podium: str | None = None,
) -> bool:
    """Close the open season, mail its members, and open the next. False if a rate stops the mail.

    With `number`, it must be that season, and with `podium`, its `podium_key` must still be that.
    The same `request` again closes nothing.
    """
    request = request and site.links.tag("season", master.id, request)
    with locked_league(site, master, league_id) as (tx, league):
        seen = open_season(tx, league)
        if request and any(each.request == request for each in seen.closed_seasons):
            return True
        if number not in (None, league.season):
            raise Conflict(_("The open season is season {number}.", number=league.season))
        problems = FieldProblems()
        with problems.checking("name"):
            name = one_line(name, LONGEST_TITLE) or league.season_name
        with problems.checking("next_name"):
            next_name = one_line(next_name, LONGEST_TITLE)
        problems.raise_any()
        _require_all_ended(tx, league_id)
        if podium not in (None, seen.podium_key):
            raise Conflict(_("The podium has changed since you opened this page. Look again."))
        closed = seen.season._replace(
            name=name,
            closed_at=site.clock(),
            member_ids=[row.member_id for row in seen.standings],
            request=request,
        )
        leagues.add_closed_season(tx, league_id, closed)
        following = replace(league, season=league.season + 1, season_name=next_name)
        leagues.save(tx, replace(following, rounds=0, ends_in_final=False))
        mails = _mails(tx, seen) if seen.podium else []
        if mails and not mail_choices.allows_season_mails(site, tx, master, len(mails)):
            return False
        outbox.queue(tx, mails, site.clock())
    site.mail_waiting.set()
    return True


def set_archived(site: Site, master: Person, league_id: str, is_archived: bool) -> None:
    """Archive a league, which keeps it readable and stops all changes, or take it out again."""
    with site.database.write() as tx:
        league = require_league_master(tx, master, league_id, lock=True)
        if is_archived:
            _require_all_ended(tx, league_id)
        since = (league.archived_at or site.clock()) if is_archived else None
        leagues.save(tx, replace(league, archived_at=since))


def _require_all_ended(tx: Tx, league_id: str) -> None:
    if running := [game for game in games.of_league(tx, league_id) if game.status not in ENDED]:
        raise Conflict(
            ngettext(
                "“{title}” has not ended. Wait for it, or end it at its desk.",
                "{n} games have not ended, such as “{title}”. Wait for them, or end them at "
                "their desks.",
                len(running),
                title=running[0].title,
            )
        )


def _mails(tx: Tx, seen: SeasonView) -> list[Notice]:
    """Make a mail for each member. It holds ids, not names, so that erasure need not find it."""
    podium = [(row.member_id, row.rank, row.points) for row in seen.podium]
    own = {row.member_id: (row.rank, row.points) for row in seen.standings if row.games}
    about = {"league_id": seen.league.id, "season": seen.season.number, "podium": podium}
    return [
        league_mails.season_closed.to(member.person_id, **about, own=own.get(member.id))
        for member in league_members.of_league(tx, seen.league.id)
        if member.person_id and not member.has_left and (member.is_invitable or member.id in own)
    ]
