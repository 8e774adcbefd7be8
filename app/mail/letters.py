"""Turning a notice into the mail that is right for it at this moment."""

from email.message import EmailMessage
from functools import partial

import css_inline

from app.language import Voice
from app.mail.message import build_message
from app.rendering.standings import crowning
from app.rendering.story import sentence, story_of
from app.rendering.table_values import points_name, table_values
from app.rendering.templates import render
from app.resources import TEMPLATES
from app.service import quiet_hours
from app.service.mailing import troubles
from app.service.notices import KINDS, reply_addresses
from app.service.notices.kinds import GameMail, LeagueMail, Letter
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.store import leagues, people
from app.store.games import ENDED
from app.store.outbox import LeasedNotice, Notice
from app.store.people import Person

_INLINER = css_inline.CSSInliner(keep_at_rules=True, load_remote_stylesheets=False)


def compose(site: Site, leased: LeasedNotice) -> EmailMessage | None:
    """Write a notice's mail, or None if it is out of date. Raises `NotYet` in quiet hours."""
    notice, kind = leased.notice, KINDS[leased.notice.kind]
    with site.database.read() as tx:
        person = people.get(tx, notice.person_id or "")
    if isinstance(kind, GameMail):
        letter = _about_game(site, kind, leased, person)
    elif isinstance(kind, LeagueMail):
        letter = _about_league(site, kind, notice, person)
    else:
        letter = kind.word(site, notice, person)
    if letter is None or letter.address is None:
        return None
    template = partial(_template, notice.kind, letter)
    subject = render(template("subject.txt"), letter.voice, **letter.values).strip()
    html = render(template("html"), letter.voice, subject=subject, **letter.values)
    return build_message(
        sender=site.settings.mail_from,
        to_name=letter.name,
        to_address=letter.address,
        subject=subject,
        text=render(template("txt"), letter.voice, **letter.values),
        html=_INLINER.inline(html),
        message_id=site.links.message_id(leased.key),
        date=site.clock(),
        headers=letter.headers or {},
    )


def _template(kind: str, letter: Letter, suffix: str) -> str:
    """Name a mail's template. A refereed game has its own for a mail that speaks of moves."""
    own, sight = f"mail/refereed/{kind}.{suffix}", letter.values.get("sight")
    is_own = sight and sight.rules.is_refereed and (TEMPLATES / own).is_file()
    return own if is_own else f"mail/{kind}.{suffix}"


def _about_game(site: Site, kind: GameMail, leased: LeasedNotice, person: Person) -> Letter | None:
    notice = leased.notice
    try:
        seen = look(site, notice.game_id or "", Visitor(person))
    except Frozen:
        return None
    game, player = seen.game, seen.player
    if notice.seat and (player is None or player.seat != notice.seat):
        return None
    if player and player.is_corrected and not player.is_used:
        # Or a game master could read a hand by "correcting" an address and changing it back.
        seen = seen.without_cards()
    if (values := kind.word(site, notice, seen)) is None:
        return None
    if not (kind.is_answer or notice.facts.get("is_needed_now")):
        if not person.wants_mail:
            return None
        if not _has_been_dodged(site, leased):
            quiet_hours.hold_back(person, player, game.timezone, site.clock())
    reply_to = None
    if player and kind.takes_replies and game.status not in ENDED:
        number = proposal.number if (proposal := values.get("proposal")) else 0
        reply_to = reply_addresses.for_position(site, player, seen.seat_view.version, number)
    # The address stays: a reply that is sent all the same is read when the mailbox is back.
    replies_wait = reply_to is not None and troubles.is_failing(site, "mailbox")
    frame = {
        "link": _link(site, seen),
        "unsubscribe": site.links.unsubscribe(person),
        "takes_replies": reply_to is not None and not replies_wait,
        "replies_wait": replies_wait,
        "sentence": partial(sentence, seen),
        "story_of": partial(story_of, seen),
    }
    return Letter(
        # The seat's own address, read together with its link key.
        (player or person).email,
        seen.voice_of(person),
        table_values(seen) | frame | values,
        player.name if player else "",
        _headers(site, notice, person)
        | ({"Reply-To": reply_to} if reply_to else {})
        | ({"Auto-Submitted": "auto-replied"} if kind.is_answer else {}),
    )


def _about_league(site: Site, kind: LeagueMail, notice: Notice, person: Person) -> Letter | None:
    with site.database.read() as tx:
        league = leagues.find(tx, notice.facts["league_id"])
        values = kind.word(tx, notice, league) if league else None
    if league is None or values is None or not (person.wants_mail or kind.is_answer):
        return None
    settings = league.game_settings
    quiet_hours.hold_back(person, None, settings.timezone, site.clock())
    frame = {
        "league": league,
        "link": site.links.league(league.id),
        "sign_in": partial(site.links.league_after_sign_in, league.id),
        "crowning": crowning,
        "points_name": points_name(league),
        "unsubscribe": site.links.unsubscribe(person),
    }
    reply_to = {"Reply-To": values["reply_to"]} if values.get("reply_to") else {}
    voice = Voice(person.language or settings.language)
    headers = _unsubscribe_headers(site, person) | reply_to
    return Letter(person.email, voice, frame | values, headers=headers)


def _has_been_dodged(site: Site, leased: LeasedNotice) -> bool:
    """Whether quiet hours that keep moving have held a mail, and so a clock, for a whole day."""
    is_old = site.clock() - leased.created_at >= 2 * quiet_hours.LONGEST
    return is_old and leased.attempts > 1 and not leased.was_held_up


def _headers(site: Site, notice: Notice, person: Person) -> dict[str, str]:
    # All of a game's mails refer to one that was never sent, and so form a thread.
    thread = [site.links.message_id(f"game.{notice.game_id}")]
    if answered := notice.facts.get("answers"):
        thread.append(answered)
    return {
        "In-Reply-To": thread[-1],
        "References": " ".join(thread),
        **_unsubscribe_headers(site, person),
    }


def _unsubscribe_headers(site: Site, person: Person) -> dict[str, str]:
    return {
        "List-Unsubscribe": f"<{site.links.unsubscribe(person)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def _link(site: Site, seen: VisitorView) -> str | None:
    if seen.player:
        return site.links.seat(seen.player)
    return site.links.desk(seen.game.id) if seen.is_master else None
