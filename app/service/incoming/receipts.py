"""A reply, and the receipt that is being written for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from app.engine.batch import play_batch
from app.engine.moves import tidy
from app.engine.phrase import Phrase, _
from app.engine.seat_view import SeatView
from app.engine.turns import Seat
from app.language import Voice
from app.reading.lexicon import Lexicon
from app.reading.sentences import Sentence
from app.reading.turns import may_be_remembered
from app.reading.wording import in_words
from app.replies import Incoming
from app.service.notices import game_mails
from app.service.notices.suggestions import Button, Proposal, Suggestions
from app.service.site import Site
from app.service.table import suggestions
from app.service.writer.changes import GameChanges
from app.store.seats import Player

NO_REPLY_ADDRESS = _("Your mail program did not use our reply address. Use the site.")
_MOST_TAGS = 50


class Reply(NamedTuple):
    mail: Incoming
    player: Player
    version: int
    """The position that the player has seen."""
    proposal: Proposal | None
    """What the mail that they answer has proposed."""
    has_token: bool = True
    """Without one, a reply can only confirm a proposal, which went to the seat's own address."""


@dataclass
class Receipt:
    site: Site
    changes: GameChanges
    reply: Reply
    text: list[Phrase] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    proposal: Proposal | None = None
    has_talked: bool = False

    def __post_init__(self) -> None:
        self._was_awaited = self.reply.player in self.changes.awaited

    @property
    def voice(self) -> Voice:
        return self.reply.player.voice(self.changes.game.timezone)

    @property
    def names(self) -> dict[Seat, str]:
        return self.changes.names

    @property
    def seat_view(self) -> SeatView:
        changes = self.changes
        return SeatView(changes.match, self.reply.player.seat, changes.game.status == "playing")

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.changes.match.rules, self.names)

    @property
    def has_proposed_moves(self) -> bool:
        return bool(self.proposal and self.proposal.moves)

    def tag(self, text: str) -> str:
        """A name for one of this person's sentences, from which it cannot be worked out."""
        return self.site.links.tag("sentence", self.reply.player.person_id or "", tidy(text))

    def in_words(self, moves: Sequence[str]) -> list[object]:
        return in_words(moves, self.changes.match.rules, self.names)

    def say(self, *sentences: Phrase | None) -> None:
        self.text += filter(None, sentences)

    def add_button(self, moves: Sequence[str]) -> None:
        match = self.changes.match
        # Whether the moves reach a seal is known before any hidden card comes into it.
        tried = play_batch(match, self.reply.player.seat, moves).match
        words = tuple(map(self.voice.say, self.in_words(moves)))
        is_final = tried.last_sealed != match.last_sealed
        outlook = " ".join(map(self.voice.say, self._outlook(moves)))
        self.buttons.append(
            Button(moves=tuple(moves), words=words, is_final=is_final, outlook=outlook)
        )

    def _outlook(self, moves: Sequence[str]) -> Sequence[Phrase]:
        """What the game's page would say before the last move, if no card is drawn before it."""
        match, seat = self.changes.match, self.reply.player.seat
        before = play_batch(match, seat, moves[:-1]).match
        offers = SeatView(before, seat).offers if before.last_sealed == match.last_sealed else ()
        return next((each.outlook for each in offers if each.moves[-1] == moves[-1]), ())

    def propose(self, moves: Sequence[str], unused: Sequence[Sentence]) -> None:
        if moves:
            self.add_button(moves)
        rules, tagged = self.changes.match.rules, unused[:_MOST_TAGS]
        self.proposal = Proposal(
            version=self.changes.match.version_for(self.reply.player.seat),
            moves=tuple(moves),
            unused=tuple(self.tag(each.text) for each in tagged),
            harmless=tuple(self.tag(s.text) for s in tagged if may_be_remembered(s, rules)),
        )

    def propose_plan(
        self, moves: Sequence[str], basis: list[list[str]], unused: Sequence[Sentence]
    ) -> None:
        self.propose((), unused)
        assert self.proposal
        self.proposal.plan, self.proposal.plan_basis = tuple(moves), basis
        self.proposal.plan_words = tuple(map(self.voice.say, self.in_words(moves)))

    def offer_absence(self, until: datetime | None) -> None:
        changes = self.changes
        is_running = changes.game.status in ("playing", "paused")
        if is_running and self.reply.player.seat not in changes.match.turns.resigned:
            self.proposal = self.proposal or Proposal()
            self.proposal.is_away, self.proposal.away_until = True, until
            self.say(None if self.text else _("You write that you are away."))

    def send(self) -> None:
        changes, player = self.changes, self.reply.player
        if self.proposal:
            number = self.proposal.number or suggestions.next_number(changes.tx, player)
            self.proposal.number = number
            self.proposal.link_tag = suggestions.link_tag(self.site, player)
        suggested = Suggestions(
            proposal=self.proposal,
            buttons=tuple(self.buttons),
            last_played=self.seat_view.last_played,
        )
        changes.tell(
            player.seat,
            game_mails.receipt,
            text=[self.voice.say(sentence) for sentence in self.text],
            answers=self.reply.mail.message_id,
            # Between a player's turns, it may be about a plan.
            is_private=not (self._was_awaited or player in changes.awaited),
            **suggested.as_facts(),
        )
