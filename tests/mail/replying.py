"""Answering one of our mails, as a mail program does."""

from email import policy
from email.message import EmailMessage
from email.utils import make_msgid

from tests.world import plain_text


def reply(mail, text, **headers):
    """The bytes of a reply above the quote. Header names are written with _ for -."""
    answer = EmailMessage(policy.SMTP)
    usual = {
        "From": mail["To"],
        "To": mail["Reply-To"],
        "Subject": f"Re: {mail['Subject']}",
        "Message-ID": make_msgid(domain="example.org"),
    }
    for name, value in (usual | {name.replace("_", "-"): v for name, v in headers.items()}).items():
        answer[name] = str(value)
    quote = "".join(f"> {line}\n" for line in plain_text(mail).splitlines())
    answer.set_content(f"{text}\n\nOp 20 mrt. 2022 om 13:00 schreef {mail['From']}:\n{quote}")
    return answer.as_bytes()


def moves_offered(receipt):
    """The moves that a receipt lists."""
    listing = plain_text(receipt).partition("http")[0]
    return [line.removeprefix("» ") for line in listing.splitlines() if line.startswith("» ")]


def bounce(mail, action="failed", status="5.1.1", to="turnpost@localhost", returned=None):
    recipient = mail["To"].addresses[0].addr_spec
    return (
        f"Return-Path: <>\nFrom: MAILER-DAEMON@example.org\nTo: {to}\nSubject: Delivery report\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="part"\n\n'
        "--part\nContent-Type: text/plain\n\nA report on your mail.\n"
        "--part\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: {action}\nStatus: {status}\n\n"
        "--part\nContent-Type: message/rfc822\n\n"
        f"{mail.as_string() if returned is None else returned}\n--part--\n"
    ).encode()
