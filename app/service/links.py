"""The addresses that Turnpost hands out, and the signed tokens in them."""

import hashlib
import hmac
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from itsdangerous import BadSignature, Signer

from app.engine.seat_view import SeatView
from app.store.people import Person
from app.store.seats import Player


class SeatClaim(NamedTuple):
    """What a seat token says. It holds as long as the seat keeps that link key."""

    game_id: str
    seat: str
    link_key: str


class Links:
    def __init__(self, base_url: str, signing_key: str) -> None:
        self.base_url = base_url
        self._key = signing_key.encode()
        self._seats = Signer(signing_key, salt="seat", digest_method=hashlib.sha256)
        self._sign_seat = lru_cache(16)(self._seats.sign)  # A mail has many links to one seat.

    def game(self, game_id: str) -> str:
        """The address of the public table. It grants nothing."""
        return f"{self.base_url}/games/{game_id}"

    def desk(self, game_id: str) -> str:
        """The address of a game's desk, which needs a sign-in."""
        return f"{self.game(game_id)}/desk"

    def referee(self, game_id: str) -> str:
        """A link to a game's table that asks whoever is not signed in to do that first."""
        return f"{self.game(game_id)}/referee"

    def league(self, league_id: str) -> str:
        """The address of a league's public page."""
        return f"{self.base_url}/leagues/{league_id}"

    def league_after_sign_in(self, league_id: str, path: str) -> str:
        """A link to a league's page that asks whoever is not signed in to do that first."""
        return leading_to(f"/leagues/{league_id}{path}", f"{self.base_url}/sign-in")

    def unsubscribe(self, person: Person) -> str:
        return f"{self.base_url}/unsubscribe/{person.id}.{self.address_tag(person)}"

    def address_tag(self, person: Person) -> str:
        """A signature that holds as long as the person keeps their address."""
        return self.digest("unsubscribe", person.id, person.email or "").hex()[:32]

    def sign_in(self, token: str) -> str:
        return f"{self.base_url}/sign-in/{token}"

    def seat(self, player: Player) -> str:
        # The closing word keeps mail programs from cutting a final - or _ off the token.
        return f"{self.base_url}/play/{self.seat_token(player)}/turn"

    def move(self, player: Player, seat_view: SeatView, moves: Sequence[str]) -> str:
        return f"{self.seat(player)}?move={self.move_tag(player, seat_view, moves)}"

    def rules(self, player: Player) -> str:
        """A link to the rules that gives the seat, so that they lead back to its own table."""
        return f"{self.seat(player)}?to=rules"

    def away(self, player: Player, until: datetime | None) -> str:
        """A link to the seat's form for an absence, filled in."""
        return f"{self.seat(player)}?to=away" + (f"&until={until.timestamp():.0f}" if until else "")

    def take_back(self, player: Player) -> str:
        return f"{self.seat(player)}?to=take-back"

    def plan(self, player: Player, proposal: int = 0) -> str:
        """A link to the seat's plan, or to the one in the proposal with that number."""
        return f"{self.seat(player)}?to=plan" + (f"&offer={proposal}" if proposal else "")

    def holiday(self) -> str:
        """The address of the form for a holiday, which needs a sign-in."""
        return f"{self.base_url}/profile/holiday"

    def try_out(self, game: str) -> str:
        return f"{self.base_url}/try/{game}"

    def message_id(self, key: str) -> str:
        host = urlsplit(self.base_url).hostname or ""
        return f"<{key}@[{host}]>" if ":" in host else f"<{key}@{host.encode('idna').decode()}>"

    def seat_token(self, player: Player) -> str:
        return self._sign_seat(f"{player.game_id}.{player.seat}.{player.link_key}").decode()

    def read_seat_token(self, token: str) -> SeatClaim | None:
        try:
            return SeatClaim(
                *self._seats.unsign(token.encode(errors="replace")).decode().split(".")
            )
        except BadSignature:
            return None

    def move_tag(self, player: Player, seat_view: SeatView, moves: Sequence[str]) -> str:
        """A tag for these moves in this position. The moves themselves could name a card."""
        return self.tag("move", player.game_id, player.seat, str(seat_view.last_played), *moves)

    def tag(self, *parts: str) -> str:
        """A short name for the parts, from which they cannot be worked out."""
        return self.digest(*parts).hex()[:16]

    def digest(self, *parts: str) -> bytes:
        return hmac.digest(self._key, "\n".join(parts).encode(errors="replace"), "sha256")


def leading_to(then: str, address: str) -> str:
    """The address of a step in signing in, which passes on where the visitor was going."""
    return address if then == "/" else f"{address}?next={quote(then)}"
