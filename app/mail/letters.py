"""Turning a notice into the mail that is right for it at this moment."""

from email.message import EmailMessage

import css_inline

from app.mail import account_letters, game_letters
from app.mail.message import build_message
from app.rendering.templates import render
from app.service.site import Site
from app.store import people
from app.store.outbox import LeasedNotice

_INLINER = css_inline.CSSInliner(keep_at_rules=True, load_remote_stylesheets=False)
_WRITERS = account_letters.WRITERS | game_letters.WRITERS


def compose(site: Site, leased: LeasedNotice) -> EmailMessage | None:
    """None if there is no longer anything to tell, or anyone to tell it to."""
    notice = leased.notice
    with site.database.read() as tx:
        person = people.get(tx, notice.person_id) if notice.person_id else None
    letter = _WRITERS[notice.kind](site, notice, person) if person else None
    if letter is None or letter.address is None:
        return None
    template = f"mail/{notice.kind}"
    subject = render(f"{template}.subject.txt", letter.voice, **letter.values).strip()
    html = render(f"{template}.html", letter.voice, subject=subject, **letter.values)
    return build_message(
        sender=site.settings.mail_from,
        to_name=letter.name,
        to_address=letter.address,
        subject=subject,
        text=render(f"{template}.txt", letter.voice, **letter.values),
        html=_INLINER.inline(html),
        message_id=site.links.message_id(leased.key),
        date=site.clock(),
        headers=letter.headers,
    )
