"""Finding back what a receipt has suggested, when the player takes it up."""

from typing import NamedTuple

from app.service.notices import game_mails
from app.service.notices.suggestions import TAKE_BACK, Button, Proposal, Suggestions
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.store import harmless_texts, outbox
from app.store.database import Tx
from app.store.seats import Player

_HIGHEST_NUMBER = TAKE_BACK - 1
"""A reply address has room for two digits."""


class Suggested(NamedTuple):
    button: Button
    proposal: Proposal | None


def by_link(site: Site, seen: VisitorView, tag: str) -> Suggested | None:
    """Find the button with this link, if it is for the present position."""
    if seen.player is None or not seen.seat_view.on_turn:
        return None
    with site.database.read() as tx:
        made = _latest(tx, seen.player)
    for each in made:
        for button in each.open_in(seen.seat_view).buttons:
            if site.links.move_tag(seen.player, seen.seat_view, button.moves) == tag:
                return Suggested(button, each.proposal)
    return None


def confirm(site: Site, seen: VisitorView, suggested: Suggested) -> None:
    """Remember the text that the player has called harmless by pressing the button."""
    if suggested.proposal and seen.person_id:
        with site.database.write() as tx:
            harmless_texts.add(tx, seen.person_id, suggested.proposal.harmless, site.clock())


def proposal_numbered(tx: Tx, player: Player, number: int) -> Proposal | None:
    if number == TAKE_BACK:
        return Proposal(number=TAKE_BACK)
    proposals = _proposals(tx, player) if number else []
    return next((each for each in proposals if each.number == number), None)


def next_number(tx: Tx, player: Player) -> int:
    numbers = (each.number for each in _proposals(tx, player) if not each.is_vote)
    return next(numbers, 0) % _HIGHEST_NUMBER + 1


def link_tag(site: Site, player: Player) -> str:
    return site.links.tag("proposal", player.link_key)


def _proposals(tx: Tx, player: Player) -> list[Proposal]:
    return [each.proposal for each in _latest(tx, player) if each.proposal]


def _latest(tx: Tx, player: Player) -> list[Suggestions]:
    kind = game_mails.receipt.name
    told = outbox.newest_facts(tx, player.game_id, player.person_id, kind, _HIGHEST_NUMBER)
    return [Suggestions.of(facts) for facts in told]
