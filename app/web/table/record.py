"""Downloading a finished game."""

from fastapi import APIRouter, Response

from app.service.table.archive import record_of
from app.web.common.visits import TheVisit

router = APIRouter()


@router.get("/games/{game_id}/record")
def download(visit: TheVisit, game_id: str) -> Response:
    record = record_of(visit.site, game_id)
    headers = {"Content-Disposition": f'attachment; filename="{record.game}-{game_id}.json"'}
    body = record.model_dump_json(indent=1, exclude_none=True)
    return Response(body, media_type="application/json", headers=headers)
