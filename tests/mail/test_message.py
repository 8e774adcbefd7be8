import email
import email.policy
from datetime import UTC, datetime
from email.header import decode_header, make_header

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.mail.message import as_bytes, build_message, envelope

PARTS = {
    "sender": "Turnpost <post@example.org>",
    "to_name": "An",
    "to_address": "an@example.org",
    "subject": "Your turn",
    "text": "Play",
    "html": "<p>Play</p>",
    "message_id": "1@example.org",
    "date": datetime(2022, 4, 2, 18, tzinfo=UTC),
}
AWKWARD_TEXTS = [
    "Peeters, An",
    'An "de Haai" \\ Peeters',
    "Zoë, (de) <b@example.org>",
    "b@example.org; An:",
    "=?utf-8?q?Bob?=",
    "=?utf-8?q?a=0D=0ABcc:_b?=",
    "李 🦈",
]


def wire(**changes):
    return as_bytes(build_message(**PARTS | changes))


def received(**changes):
    return email.message_from_bytes(wire(**changes), policy=email.policy.default)


def test_a_mail_has_a_text_and_an_html_part_and_is_marked_automatic():
    mail = received(text="Zoë is aan de beurt", html="<p>Zoë</p>")
    assert mail.get_content_type() == "multipart/alternative"
    assert [(part.get_content_type(), part.get_content()) for part in mail.iter_parts()] == [
        ("text/plain", "Zoë is aan de beurt\r\n"),
        ("text/html", "<p>Zoë</p>\r\n"),
    ]
    assert mail["Auto-Submitted"] == "auto-generated"
    assert mail["Date"].datetime == PARTS["date"]


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_names_and_titles_stay_text(text):
    mail = received(to_name=text, subject=text)
    [recipient] = mail["To"].addresses
    assert (recipient.display_name, recipient.addr_spec) == (text, "an@example.org")
    assert mail["Subject"] == text


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\x0b", "\x00", "\x85", "\u2028", "\u2029"])
def test_a_line_break_in_a_header_becomes_a_space(gap):
    text = f"An{gap}Bcc: b@example.org"
    mail = received(to_name=text, subject=text, headers={"X-Game": text})
    assert "Bcc" not in mail
    assert mail["To"].addresses[0].display_name == "An Bcc: b@example.org"
    assert mail["Subject"] == mail["X-Game"] == "An Bcc: b@example.org"


def test_a_long_name_with_accents_and_commas_arrives_whole():
    name = "Zoë, de koningin van de zeeën, " * 4 + "Peeters"
    header = email.message_from_bytes(wire(to_name=name))["To"]
    assert str(make_header(decode_header(header))) == f"{name} <an@example.org>"


@pytest.mark.parametrize("subject", ["x" * 2000, "één lange titel " * 20 + "!"])
def test_a_long_subject_arrives_whole_in_lines_that_smtp_allows(subject):
    assert received(subject=subject)["Subject"] == subject
    assert max(map(len, wire(subject=subject, html=subject).splitlines())) <= 998


def test_half_an_emoji_does_not_stop_a_mail():
    assert received(subject="a\ud83e", text="a\ud83e")["Subject"] == "a\ufffd"


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from(AWKWARD_TEXTS)).map("".join))
def test_any_text_gives_a_seven_bit_mail_with_the_same_headers_and_one_recipient(text):
    changes = dict.fromkeys(["to_name", "subject", "text", "html"], text)
    assert wire(**changes).isascii()
    mail = received(**changes)
    assert mail.keys() == received().keys()
    assert [address.addr_spec for address in mail["To"].addresses] == ["an@example.org"]


def test_long_links_and_message_ids_are_not_encoded():
    link, message_id = f"<https://example.org/stop/{'a' * 200}>", f"<{'b' * 90}@example.org>"
    lines = wire(
        message_id=message_id, headers={"List-Unsubscribe": link, "In-Reply-To": message_id}
    ).splitlines()
    assert f"List-Unsubscribe: {link}".encode() in lines
    assert f"In-Reply-To: {message_id}".encode() in lines
    assert f"Message-ID: {message_id}".encode() in lines


def test_a_given_header_replaces_the_usual_one():
    mail = received(headers={"auto-submitted": "auto-replied"})
    assert mail.get_all("Auto-Submitted") == ["auto-replied"]


def test_an_international_domain_is_written_in_ascii():
    assert received(to_address="an@Straße.example")["To"] == "An <an@xn--strae-oqa.example>"


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("post@example.org", ""),
        (" <post@example.org> ", ""),
        ("Club, Gent <post@example.org>", "Club, Gent"),
        ('"Club, Gent" <post@example.org>', "Club, Gent"),
        ("Café Dam<post@example.org>", "Café Dam"),
    ],
)
def test_the_sender_is_read_as_operators_type_it(sender, name):
    [address] = received(sender=sender)["From"].addresses
    assert (address.display_name, address.addr_spec) == (name, "post@example.org")


@pytest.mark.parametrize(
    "address",
    ["", "an", "an@", "zoë@example.org", "a@example.org, b@example.org", "a@b\nBcc: c", "a@é..be"],
)
def test_an_address_that_smtp_cannot_carry_is_refused(address):
    with pytest.raises(ValueError, match="cannot be mailed"):
        wire(to_address=address)


@pytest.mark.parametrize("text", ["An", "", "a\r\n\rb\n\n", *AWKWARD_TEXTS, "één titel " * 30])
def test_the_bytes_are_those_that_the_email_package_writes(text):
    message = build_message(**PARTS | dict.fromkeys(("to_name", "subject", "text", "html"), text))
    assert as_bytes(message) == message.as_bytes(policy=message.policy.clone(max_line_length=998))


@pytest.mark.parametrize("name", ["", "An <c@example.org>", *AWKWARD_TEXTS])
def test_no_name_changes_the_envelope(name):
    message = build_message(**PARTS | {"to_name": name, "sender": f"{name} <post@example.org>"})
    assert envelope(message) == ("post@example.org", "an@example.org")
