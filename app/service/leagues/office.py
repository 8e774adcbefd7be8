"""What a league's game masters do, in one place."""

from app.service.leagues.access import no_such_league, require_league_master, running
from app.service.leagues.charter import LONGEST_POINTS_NAME, Charter, Defaults, amend, found
from app.service.leagues.corrections import LONGEST_REASON, correct
from app.service.leagues.masters import appoint, dismiss
from app.service.leagues.members import MOST_MEMBERS, change_member, enrol, too_many_members

__all__ = [
    "LONGEST_POINTS_NAME",
    "LONGEST_REASON",
    "MOST_MEMBERS",
    "Charter",
    "Defaults",
    "amend",
    "appoint",
    "change_member",
    "correct",
    "dismiss",
    "enrol",
    "found",
    "no_such_league",
    "require_league_master",
    "running",
    "too_many_members",
]
