"""The address to which a player replies. Its token is all that proves who they are."""

import hmac
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.engine.turns import Seat
from app.service.site import Site
from app.store.seats import Player

# In lower case, which survives mail systems that fold it.
_TOKEN = re.compile(r"\+([a-z2-7]{16})([a-z])([0-9]{1,6})-([0-9a-f]{18})(?:-([0-9]{1,2}))?@")


class ReplyToken(NamedTuple):
    game_id: str
    seat: Seat
    version: int
    signature: str
    proposal: int = 0
    """The number of the proposal that the mail made. It needs no signature: it grants nothing."""

    def holder(self, site: Site, players: Mapping[Seat, Player]) -> Player | None:
        """Find the player whose token this is: None if it is false or has been revoked."""
        player = players.get(self.seat)
        if player and hmac.compare_digest(self.signature, _sign(site, player, self.version)):
            return player
        return None


def for_position(site: Site, player: Player, version: int, proposal: int = 0) -> str | None:
    if site.settings.reply_address is None:
        return None
    token = f"{player.game_id}{player.seat.lower()}{version}-{_sign(site, player, version)}"
    ending = f"-{proposal}" if proposal else ""
    return site.settings.reply_address.replace("@", f"+{token}{ending}@")


def tokens_in(addresses: Iterable[str]) -> list[ReplyToken]:
    found = filter(None, map(_TOKEN.search, addresses))
    tokens = (ReplyToken(m[1], m[2].upper(), int(m[3]), m[4], int(m[5] or 0)) for m in found)
    return list(dict.fromkeys(tokens))


def _sign(site: Site, player: Player, version: int) -> str:
    parts = ("reply", player.game_id, player.seat, player.link_key, str(version))
    return site.links.digest(*parts).hex()[:18]
