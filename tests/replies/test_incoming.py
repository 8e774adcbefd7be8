import tracemalloc
from pathlib import Path

import pytest

from app.replies import LARGEST_MAIL, read_mail
from app.replies.automatic import is_form_letter
from tests.games.dam.tables import table
from tests.reading.reader import read

MAILS = Path(__file__).parent / "mails"
DAM = table(hand="3 beaver")


def mail(*headers, body="draw"):
    body = body if isinstance(body, bytes) else body.encode()
    return read_mail("\r\n".join([*headers, "To: play@example.net", "", ""]).encode() + body)


def stored(name):
    return read_mail((MAILS / f"{name}.eml").read_bytes())


def moves(incoming):
    """What is played without a question."""
    reading = read("\n".join(incoming.lines), DAM, signs_as=incoming.sender_names)
    return list(reading.moves) if reading.is_sure else []


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("path", sorted(MAILS.glob("reply-*")), ids=lambda path: path.stem)
def test_every_style_of_reply_gives_the_same_moves(path, line_end):
    incoming = read_mail(path.read_bytes().replace(b"\n", line_end))
    assert incoming[:3] == ("reply", ["play+token@example.net"], "<reply@example.org>")
    assert moves(incoming) == ["draw", "buy wood3"]


@pytest.mark.parametrize(
    ("declared", "used"),
    [
        *[(charset, charset) for charset in ("utf-8", "utf-16", "utf-7", "macintosh", "cp850")],
        *[(charset, "utf-8") for charset in ("us-ascii", "iso-8859-1", "nonsense", "hex", "idna")],
        ("", "cp1252"),
    ],
)
def test_any_charset_is_read_even_a_wrongly_named_one(declared, used):
    body = "Beëindig beurt".encode(used)
    assert moves(mail(f"Content-Type: text/plain; charset={declared}", body=body)) == ["end"]


def test_invisible_characters_are_left_out():
    assert mail("Content-Type: text/html", body="dr&#1;a&shy;w&#x200b;").lines == ["draw"]


def test_flowed_text_may_break_inside_a_word():
    header = "Content-Type: text/plain; format=Flowed; DelSp=Yes"
    assert mail(header, body="koop ho \nut  \n3\n> a \nend").lines == ["koop hout 3", "", "end"]


def mixed(*parts):
    body = "".join(f"--b\n{part}\n" for part in parts) + "--b--\n\ntake"
    return mail("Content-Type: multipart/mixed; boundary=b", body=body)


def test_text_around_a_picture_is_read():
    picture = "Content-Type: image/png\n\n" + "A" * 2_000_000
    assert mixed("\ndraw", picture, "\nend").lines == ["draw", "end"]


def test_attachments_are_not_read():
    file = "Content-Disposition: attachment\n\ntake"
    older_mail = "Content-Type: message/rfc822\n\nSubject: old\n\ntake"
    assert mixed("\ndraw", file, older_mail).lines == ["draw"]


def test_a_move_that_starts_like_a_quote_header_is_kept():
    body = "op A1 eigenschap hoorns\nOp 20 maart 2022 schreef Turnpost:\n> eet"
    assert mail(body=body).lines == ["op A1 eigenschap hoorns"]


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("Klaas Maes <k@example.org>", "Klaas"),
        ('"Maes, Piet" <p@example.org>', "Piet Maes"),
        ("=?utf-8?q?Ren=C3=A9?= <r@example.org>", "- René"),
        ("an@example.org", "an"),
    ],
)
def test_the_senders_own_name_is_a_signature(sender, name):
    assert moves(mail(f"From: {sender}", body=f"Trek\n{name}")) == ["draw"]


def test_a_second_thought_under_the_senders_name_stops_the_moves():
    assert moves(mail("From: an@example.org", body="trek\nAn\nPS toch liever neem")) == []


def test_recipients_come_from_every_header_that_names_one():
    incoming = mail(
        'Cc: "x@example.org, An" <An@Example.org>,\r\n bert@example.org (Bert)',
        "Delivered-To: play@example.net",
        "X-Original-To: Play+A=b@example.net",
        "Envelope-To: <c@example.net>",
    )
    assert incoming.recipients == [
        "play@example.net",
        "an@example.org",
        "bert@example.org",
        "play+a=b@example.net",
        "c@example.net",
    ]


@pytest.mark.parametrize("value", ["", "<a\r\n Bcc: b@c>", "<é@b>", "<=?utf-8?q?=0A?=>", "a" * 999])
def test_an_unsafe_message_id_is_left_out(value):
    assert mail(f"Message-ID: {value}").message_id is None


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "Auto-Submitted: auto-generated\r\nX-MS-Exchange-Inbox-Rules-Loop: an@example.org",
        "Auto-Submitted: auto-replied\r\nResent-From: a@b\r\nX-MS-Exchange-Inbox-Rules-Loop: a@b",
        "Return-Path: <>",
        "From MAILER-DAEMON Sun Mar 20 12:00:00 2022",
        "From: no-reply@example.org",
        "From: <>",
        "From: post_master@example.org",
        "List-Id: <players.example.org>",
        "Precedence: Bulk",
        "X-Autoreply: yes",
        "Subject: Automatic reply: Friday: your turn",
        "Subject: Out of Office Re: Friday",
        "Subject: =?utf-8?q?Automatisch_antwoord=3A?= Friday",
        "Subject: An Peeters is afwezig",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_automatic_mail_has_no_text_to_play(header):
    incoming = mail(header)
    assert (incoming.kind, incoming.lines) == ("automatic", [])


def test_an_away_notice_is_known_by_its_words_alone():
    assert is_form_letter(stored("automatic-away").lines)
    assert is_form_letter(["I am out of the office until Monday."])
    assert not is_form_letter(["Sorry, ik ben op vakantie tot 3 januari"])


@pytest.mark.parametrize(
    "body", ["👍\n\nAn Peeters heeft gereageerd via Gmail", "[like] An reacted to your message:"]
)
def test_a_tap_on_an_emoji_is_automatic(body):
    assert mail(body=body).kind == "automatic"


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Auto-Submitted: no", "draw"),
        ("X-Auto-Response-Suppress: DR, OOF, AutoReply", "draw"),
        ("X-Auto-Response-Suppress: All", "draw"),
        ("X-MS-Exchange-Inbox-Rules-Loop: play@example.net", "draw"),
        ("Subject: Re: Out of office: your turn", "draw"),
        ("Subject: Re: Friday", "draw\n\n> Bert: “I am out of the office until Monday.”"),
    ],
)
def test_a_person_is_not_taken_for_a_program(header, body):
    assert moves(mail(header, body=body)) == ["draw"]


@pytest.mark.parametrize("name", ["bounce-report", "bounce-plain"])
def test_a_bounce_names_the_address_and_the_mail(name):
    assert stored(name) == (
        "bounce",
        ["play@example.net"],
        None,
        [],
        ["an@example.org"],
        ["turn-1@example.net"],
        [],
        frozenset(),
        (),
    )


def test_a_report_without_a_sender_is_read_without_an_error(caplog):
    assert mail("Return-Path: <>").kind == "automatic"
    assert not caplog.records


def test_a_bounce_in_prose_names_the_address():
    body = "Delivery has failed to these recipients or groups:\r\n\r\nan@example.org\r\n"
    assert mail("From: postmaster@example.org", body=body).failed == ["an@example.org"]


@pytest.mark.parametrize("name", ["delay-report", "delay-plain"])
def test_a_delay_is_no_bounce(name):
    assert (stored(name).kind, stored(name).failed) == ("delay", [])


def test_a_bounce_that_a_person_passes_on_marks_nobody():
    raw = (MAILS / "bounce-report.eml").read_bytes()
    incoming = mail("Content-Type: message/rfc822", body=raw)
    assert (incoming.kind, incoming.failed) == ("reply", [])


def test_of_too_large_a_mail_only_the_headers_are_read():
    incoming = mail(body=b"draw".ljust(LARGEST_MAIL, b"\n"))
    assert (incoming.kind, incoming.recipients, incoming.lines) == (
        "reply",
        ["play@example.net"],
        [],
    )


@pytest.mark.parametrize("body", ["draw\n" * 300, "draw," * 300, "draw" + " " * 400_000 + "not"])
def test_the_start_of_a_text_that_was_cut_is_not_played(body):
    assert moves(mail(body=body)) == []


def test_html_with_too_many_tags_is_cut_and_not_played():
    incoming = mail("Content-Type: text/html", body="draw" + "<b>" * 20_000 + "</i>" * 20_000)
    assert incoming.lines == ["draw […]"]


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        (b"", b"To: ((((\n"),
        (b"\n", b"a"),
        (b"Content-Transfer-Encoding: uue\n\nbegin 644 a\n", b"_\n"),
        (b"", b"Content-Type: multipart/mixed; boundary=b\n\n--b\n"),
        (b"", b"Content-Type: message/rfc822\n\n"),
        (b"Content-Type: text/html\n\n", b"<blockquote>"),
    ],
)
def test_a_monstrous_mail_takes_less_memory_than_its_own_size(start, repeated):
    raw = start + repeated * ((LARGEST_MAIL - len(start)) // len(repeated))
    tracemalloc.start()
    try:
        incoming = read_mail(raw)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert moves(incoming) == []
    assert peak < LARGEST_MAIL
