"""Giving or taking points by hand."""

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues.access import locked_league
from app.service.leagues.points import check_points
from app.service.refusals import FieldProblems
from app.service.site import Site
from app.service.typed import name_key, one_line
from app.store import league_lines, league_members
from app.store.ids import new_id
from app.store.league_lines import PointsLine
from app.store.people import Person

LONGEST_REASON = 300


def correct(
    site: Site,
    master: Person,
    league_id: str,
    member_name: str,
    points: float,
    typed_reason: str,
    request: str = "",
    problems: FieldProblems | None = None,
) -> None:
    """Book a correction as a new line of points. The same `request` twice books once.

    Raises `BadFields` with every mistake, after those that the caller has found.
    """
    with locked_league(site, master, league_id) as (tx, league):
        problems = problems or FieldProblems()
        members = {name_key(each.name): each.id for each in league_members.of_league(tx, league_id)}
        with problems.checking("member"):
            if name_key(member_name) not in members:
                raise Refusal(_("There is no such member."))
        with problems.checking("points"):
            check_points(points)
            if not points:
                raise Refusal(_("A correction of 0 changes nothing."))
        with problems.checking("reason"):
            if not (reason := one_line(typed_reason, LONGEST_REASON)):
                raise Refusal(_("Give a reason: everyone can read it on the league’s page."))
        problems.raise_any()
        source_id = site.links.tag("correction", request) if request else new_id()
        member_id, now = members[name_key(member_name)], site.clock()
        line = PointsLine(member_id, league.season, "correction", source_id, reason, now, points)
        league_lines.book(tx, league_id, [line])
