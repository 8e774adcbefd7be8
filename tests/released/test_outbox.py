"""What the release had yet to send goes out, and to where it would have gone."""

from tests.channels.posting import posted
from tests.parts.chat import SECRET
from tests.released.release import ANSWERS
from tests.web.forms import text
from tests.world import MASTER, address

# By the release's kind of mail, words of which its subject has one.
SUBJECTS = {
    "turn": ("your turn", "jouw beurt"),
    "reminder": ("a reminder", "still your turn"),
    "receipt": ("antwoord",),
    "last_round": ("round 1 is the last", "last round, round 1"),
    "result": ("result",),
    "news": ("was cancelled", "was given"),
    "invitation": ("invited", "will you play"),
    "frozen": ("is frozen",),
    "mail_failed": ("kees",),
    "sign_in": ("sign in",),
    "new_address": ("new address",),
    "address_changed": ("has changed",),
}
# A post's service, its title, and what it says.
POSTS = [
    ("ntfy", "Posted", "Jij bent aan de beurt"),
    ("ntfy", "Turnpost", "You will be told here"),
    ("Discord", "Posted", "Els is on turn"),
    ("Discord", "Last round", "is the last"),
    ("Discord", "Finished", "Bert wins"),
    ("Discord", "Away", "will be posted here"),
    ("Slack", "Cancelled", "was cancelled"),
]


def gist(post):
    if "topic" in post:
        assert post["topic"] == SECRET
        return "ntfy", post["title"], post["message"]
    title, _break, rest = (post.get("content") or post["text"]).partition("\n")
    return "Discord" if "content" in post else "Slack", title.strip("*"), rest


def places(posts):
    return sorted(gist(post)[:2] for post in posts)


def test_every_waiting_mail_goes_out_once(restored):
    """Its Message-ID says which it is: a mail that is sent at least once must keep that."""
    mails = restored.deliver()
    assert sorted((mail["Message-ID"], mail["To"].addresses[0].addr_spec) for mail in mails) == (
        sorted((mail["message_id"], mail["to"]) for mail in ANSWERS["waiting_mails"])
    )
    subjects = {mail["Message-ID"]: mail["Subject"].lower() for mail in mails}
    for mail in ANSWERS["waiting_mails"]:
        subject = subjects[mail["message_id"]]
        assert any(words in subject for words in SUBJECTS[mail["kind"]]), (mail, subject)


def test_every_waiting_post_arrives_once(posting, chat):
    posts = posted(posting, chat)
    assert places(posts) == places(ANSWERS["waiting_posts"])
    said = {(service, title): rest for service, title, rest in map(gist, posts)}
    assert [post for post in POSTS if post[2] not in said[post[:2]]] == []


def test_only_working_webhooks_and_topics_get_later_turns(posting, chat):
    posted(posting, chat)
    # Els has a topic, and Carla's has stopped.
    for title, seats in {"Draft": "B", "Stopped": "B", "Posted": "BA"}.items():
        for seat in seats:
            posting.game(title).play(seat, "auto")
    expected = {("Discord", "Draft"), ("Discord", "Posted"), ("ntfy", "Posted")}
    assert set(places(posted(posting, chat))) == expected


def test_a_stopped_webhook_says_why(on_view):
    desk = on_view.signed_in(MASTER).get(f"{on_view.game('Stopped').page}/desk")
    assert "address does not exist" in text(desk)


def test_a_stopped_topic_says_why(on_view):
    assert "address does not exist" in text(on_view.signed_in(address("C")).get("/profile"))
