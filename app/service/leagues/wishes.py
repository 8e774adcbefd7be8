"""All that people can ask about their own place in a league, on its page and through the API."""

from typing import Literal

from app.service.leagues import own_membership, sign_ups
from app.service.site import Site
from app.store.people import Person

Wish = Literal["join", "withdraw", "skip", "play", "leave"]


def carry_out(
    site: Site, person: Person, league_id: str, wish: Wish, name: str, number: int | None
) -> None:
    """`name` is the one to join under, and `number` the round to skip or play."""
    if wish == "join":
        sign_ups.ask_to_join(site, person, league_id, name)
    elif wish == "withdraw":
        own_membership.withdraw_request(site, person, league_id)
    elif wish == "leave":
        own_membership.leave(site, person, league_id)
    else:
        own_membership.skip_round(site, person, league_id, wish == "skip", number)
