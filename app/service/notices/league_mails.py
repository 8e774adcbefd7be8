"""The mails about a league."""

from app.service.notices.kinds import LeagueMail, Values
from app.store import league_members, league_messages, leagues, people
from app.store.database import Tx
from app.store.leagues import League
from app.store.outbox import Notice


@LeagueMail()
def join_request(tx: Tx, notice: Notice, league: League) -> Values | None:
    """Someone has asked to join a league. It goes to the league's game masters."""
    waiting = {each.person_id: each for each in league_members.requests(tx, league.id)}
    request = waiting.get(notice.facts["applicant"])
    return {"request": request} if request and _is_master(tx, notice, league) else None


@LeagueMail(is_answer=True)
def join_answer(_tx: Tx, notice: Notice, _league: League) -> Values:
    """A game master has admitted someone to a league, or has declined."""
    return {"is_admitted": notice.facts["is_admitted"]}


@LeagueMail()
def to_members(tx: Tx, notice: Notice, league: League) -> Values | None:
    """A game master has written to all of a league's members."""
    message = league_messages.find(tx, notice.facts["message_id"])
    if message is None or not _is_member(tx, notice, league):
        return None
    writer = people.get(tx, message.person_id)
    return {"message": message, "writer": writer.name, "reply_to": writer.email}


@LeagueMail()
def season_closed(tx: Tx, notice: Notice, league: League) -> Values | None:
    """A league's season has been closed. It goes to the members, with the podium."""
    names = {each.id: each.name for each in league_members.of_league(tx, league.id)}
    podium = [(names[key], *rest) for key, *rest in notice.facts["podium"] if key in names]
    season = leagues.closed_seasons(tx, league.id)[notice.facts["season"] - 1]
    if not (podium and _is_member(tx, notice, league)):
        return None
    champions = [name for name, rank, _points in podium if rank == podium[0][1]]
    return {"season": season, "podium": podium, "champions": champions, "own": notice.facts["own"]}


@LeagueMail()
def new_league_master(tx: Tx, notice: Notice, league: League) -> Values | None:
    """Someone has been made a game master of a league."""
    by = people.get(tx, notice.facts["by"]).name
    return {"by": by} if _is_master(tx, notice, league) else None


def _is_master(tx: Tx, notice: Notice, league: League) -> bool:
    return leagues.is_master(tx, league.id, notice.person_id or "")


def _is_member(tx: Tx, notice: Notice, league: League) -> bool:
    members = league_members.of_league(tx, league.id)
    return any(each.person_id == notice.person_id and not each.has_left for each in members)
