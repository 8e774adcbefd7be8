"""Telling the script of a waiting page that there is news: when it asks, or by a stream."""

from dataclasses import dataclass, replace

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from fastapi.sse import format_sse_event

from app.service.accounts.sign_in import network_of
from app.service.table import talk
from app.service.table.looking import look
from app.streams.response import NewsStream
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import pulse

router = APIRouter(prefix="/games/{game_id}")


@router.get("/pulse")
def is_there_news(visit: TheVisit, game_id: str) -> Response:
    """Answer with a text that changes when there is news."""
    return PlainTextResponse(_pulse(visit, game_id))


@router.get("/news")
def stream_news(visit: TheVisit, game_id: str) -> Response:
    """Send that text now, and each time that it changes."""
    client = visit.request.client
    return NewsStream(
        _Changes(visit, game_id).read,
        subject=game_id,
        owner=visit.person.id if visit.person else network_of(client.host if client else ""),
        # A script cannot see a comment, and so could not tell a dead connection from a quiet game.
        heartbeat=format_sse_event(data_str="alive"),
    )


@dataclass
class _Changes:
    visit: Visit
    game_id: str
    sent: str = ""

    def read(self) -> bytes:
        # A copy looks up afresh who the visitor is, in case they have been signed out.
        earlier, self.sent = self.sent, _pulse(replace(self.visit), self.game_id)
        return b"" if self.sent == earlier else format_sse_event(data_str=self.sent)


def _pulse(visit: Visit, game_id: str) -> str:
    seen = look(visit.site, game_id, visit.visitor)
    return pulse(seen, talk.count(visit.site, seen))
