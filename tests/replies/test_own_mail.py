"""Our own turn mail, sent back in every way that mail programs quote."""

import textwrap
from email.message import EmailMessage

import pytest
from lxml.html import fromstring

from app.engine.match import Match
from app.engine.position import Setup
from app.engine.seat_view import SeatView
from app.games import GAMES
from app.reading.turns import read_turn
from app.replies import read_mail
from tests.reading.reader import message
from tests.world import address, html, plain_text

INTRO = "Op zo 20 mrt 2022 om 13:00 schreef Turnpost <\nplay@example.net>:"
FIELDS = "Van: Turnpost\nVerzonden: zondag 20 maart 2022 13:00\nAan: Bert\nOnderwerp: draw"
LISTED = "» draw\n» end\n» auto\n"


def marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def wrapped(text, width=72):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def quotes(mail):
    """Each as its subtype, its text, and whether moves can stand above it and below it."""
    text, page = plain_text(mail) + LISTED, html(mail)
    page_as_text = "\n\n".join(filter(str.strip, fromstring(page).body.itertext()))
    return [
        ("plain", marked(text), True, True),
        ("plain", f"{INTRO}\n\n{marked(text)}", True, True),
        ("plain", marked(f"{INTRO}\n\n{page_as_text}"), True, True),
        ("plain", f"On Sunday, Turnpost wrote:\n{wrapped(marked(text))}", True, True),
        ("plain", f"{INTRO}\n{text}", True, False),
        ("plain", f"{FIELDS}\n\n{page_as_text}", True, False),
        ("plain", f"-----Original Message-----\n{FIELDS}\n\n{marked(text)}", True, True),
        ("plain", f"{'_' * 32}\n{FIELDS}\n\n{wrapped(text)}", True, False),
        ("plain", text, False, False),
        ("plain", wrapped(text, 40), False, False),
        ("plain", page_as_text, False, False),
        (
            "html",
            f"<div>On Sunday, Turnpost wrote:</div><blockquote>{page}</blockquote>",
            True,
            True,
        ),
        ("html", "<hr><div>" + FIELDS.replace("\n", "<br>") + f"</div>{page}", True, False),
        ("html", f'<div class="yahoo_quoted">{page}</div>', True, True),
        ("html", page, True, False),
        ("html", f"<pre>{text}</pre>", False, False),
    ]


def moves(subtype, paragraphs, game):
    reply = EmailMessage()
    reply.set_content(("<br><br>" if subtype == "html" else "\n\n").join(paragraphs), subtype)
    incoming = read_mail(reply.as_bytes())
    assert incoming.kind == "reply"
    said = message("\n".join(incoming.lines), GAMES[game])
    assert (said.requests, said.talk) == (set(), [])
    match = Match.start(Setup(GAMES[game], 4, {}, bytes(32)))
    found = read_turn(said.sentences, SeatView(match, "A"), "A")
    return list(found.notation or found.moves * found.is_sure)


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize(("game", "word"), [("dam", "draw"), ("evolution", "end")])
def test_only_what_the_player_adds_to_a_turn_mail_is_played(small_world, game, word, language):
    table = small_world.new_game(game, title=word, language=language)
    an = small_world.signed_in(address("A"))
    for remark in (word, f"{word}\nauto\nhelp", f"{'blah ' * 12}blah auto"):
        an.post(f"/games/{table.id}/talk", data={"text": remark})
    table.play("A", "auto")
    mail = [sent for sent in small_world.deliver() if address("B") in sent["To"]][-1]
    assert "blah auto" in plain_text(mail)
    assert read_mail(mail.as_bytes()).kind == "automatic"
    for number, (subtype, quote, above, below) in enumerate(quotes(mail)):
        assert moves(subtype, [quote], game) == [], number
        assert moves(subtype, ["undo", quote], game) == (["undo"] if above else []), number
        assert moves(subtype, [quote, "undo"], game) == (["undo"] if below else []), number
