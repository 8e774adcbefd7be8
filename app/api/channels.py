"""The channels of a person, a game and a league: routes for every channel that is declared."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, MayRead, MayRun, TheSite
from app.api.declared import Sent
from app.api.problems import documented
from app.channels import CHANNELS
from app.channels.trouble import Trouble
from app.service.leagues.access import league_run_by
from app.service.notices import destinations
from app.service.refusals import about_field
from app.service.rulings.desk import game_run_by
from app.service.site import Site
from app.store.destinations import Owner
from app.store.people import Person

router = APIRouter(
    prefix="/api/v1", tags=["channels"], responses=documented(401, 403, 404, 422, 503)
)


class NewAddress(Sent):
    address: str = Field(description="As the channel's form takes it, such as a webhook's URL.")


class ConnectedChannel(BaseModel):
    name: str
    host: str | None = Field(description="Null if posting has stopped. The rest is a secret.")
    problem: Trouble | None = Field(description="Why the last post did not arrive.")
    is_waiting: bool = Field(description="Whether a post is on its way, or will be tried again.")


class ConnectedChannels(BaseModel):
    channels: list[ConnectedChannel]


class Owned(NamedTuple):
    caller: Person
    owner: Owner


def _read_by_person(caller: MayRead) -> Owned:
    return Owned(caller, Owner(caller.id))


def _by_person(caller: MayPlay) -> Owned:
    return Owned(caller, Owner(caller.id))


def _by_game(site: TheSite, caller: MayRun, game_id: str) -> Owned:
    return Owned(caller, Owner(game_id=game_run_by(site, caller, game_id).id))


def _by_league(site: TheSite, caller: MayRun, league_id: str) -> Owned:
    return Owned(caller, Owner(league_id=league_run_by(site, caller, league_id).id))


def _add_routes(
    path: str, kind: str, reading: Callable[..., Owned], changing: Callable[..., Owned]
) -> None:
    if not (names := tuple(name for name, each in CHANNELS.items() if each.owner == kind)):
        return
    name_type: Any = Literal[names]

    @router.get(f"{path}/channels")
    def list_channels(site: TheSite, of: Annotated[Owned, Depends(reading)]) -> ConnectedChannels:
        """The channels that are connected, and how posting to them is going."""
        return _connected(site, of.owner)

    @router.put(f"{path}/channels/{{channel}}", responses=documented(400, 413, 429))
    def connect(
        site: TheSite, of: Annotated[Owned, Depends(changing)], channel: name_type, sent: NewAddress
    ) -> ConnectedChannels:
        """Give the channel an address. A greeting is posted there."""
        with about_field("address"):
            address = CHANNELS[channel].read(site.settings, sent.address).url
        language = of.caller.language or "en"
        destinations.connect(site, of.caller.id, of.owner, channel, address, language)
        return _connected(site, of.owner)

    @router.delete(f"{path}/channels/{{channel}}")
    def disconnect(
        site: TheSite, of: Annotated[Owned, Depends(changing)], channel: name_type
    ) -> ConnectedChannels:
        """Post nothing more to the channel."""
        destinations.disconnect(site, of.owner, channel)
        return _connected(site, of.owner)


def _connected(site: Site, owner: Owner) -> ConnectedChannels:
    return ConnectedChannels(
        channels=[
            ConnectedChannel(
                name=name,
                host=urlsplit(each.address).netloc or None,
                problem=Trouble(each.problem) if each.problem else None,
                is_waiting=each.is_waiting,
            )
            for name, each in destinations.statuses(site, owner).items()
        ]
    )


_add_routes("/me", "person", _read_by_person, _by_person)
_add_routes("/games/{game_id}", "game", _by_game, _by_game)
_add_routes("/leagues/{league_id}", "game", _by_league, _by_league)
