"""All that reaches one person, or a passer-by, by every way out of Turnpost."""

from tests.api.streams import events_for
from tests.world import MASTER, address, html, links, plain_text

STRANGER = "stranger@example.org"
API_PARTS = ("events?limit=500", "talk", "notes", "seat", "take-back", "desk")


class Onlooker:
    def __init__(self, game, email=None):
        world = game.world
        self.game, self.email = game, email
        self.client = world.signed_in(email) if email else world.client()
        # The API has no anonymous readers: a passer-by uses a token with no seat.
        self.headers = world.auth(email or STRANGER)

    def pages(self):
        path = f"/games/{self.game.id}"
        return {
            "table": _answer(self.client.get(path)),
            "table of another seat": _answer(self.client.get(f"{path}?seat=B&move=0")),
            "rules": _answer(self.client.get(f"{path}/rules")),
            "log": _answer(self.client.get(f"{path}/log")),
            "posts": _answer(self.client.get(f"{path}/posts")),
            "table post": str(
                self.client.get(f"{self.game.path}/posts", headers=self.headers).json()["table"]
            ),
            "pulse": _answer(self.client.get(f"{path}/pulse")),
            "replay": _answer(self.client.get(f"{path}/replay?step=999")),
            "recap": _answer(self.client.get(f"{path}/recap?step=2&play=1")),
            "clocks": _answer(self.client.get(f"{path}/clocks")),
            "plan": _answer(self.client.get(f"{path}/plan")),
            "API plan": _answer(self.client.get(f"{self.game.path}/plan", headers=self.headers)),
            **{f"API {part}": self._by_api(f"{self.game.path}/{part}") for part in API_PARTS},
            "API list": self._own_entry(),
            "take-back": _answer(self.client.get(f"{path}/take-back")),
            "record": _answer(self.client.get(f"{path}/record")),
            "API record": _answer(
                self.client.get(f"{self.game.path}/record", headers=self.headers)
            ),
            "state": _answer(self.client.get(self.game.path, headers=self.headers)),
        }

    def stream(self):
        """The kinds of event that a stream has had about this game, from the very start."""
        events = events_for(self.game.world, self.headers, last_id="0")
        return str([each.kind for each in events if each.game == self.game.id])

    def _by_api(self, path):
        return _answer(self.client.get(path, headers=self.headers))

    def _own_entry(self):
        listed = self.client.get("/api/v1/games", headers=self.headers).json()["games"]
        return str([each for each in listed if each["id"] == self.game.id])

    def errors(self, move):
        """For a move that is refused: too early, too late, or at the version that is shown."""
        version = self.client.get(self.game.path, headers=self.headers).json()["version"]
        answers = {}
        for sent in (version, version + 1):
            body, form = {"version": sent, "moves": [move]}, {"version": sent, "move": move}
            by_api = self.client.post(f"{self.game.path}/moves", json=body, headers=self.headers)
            by_form = self.client.post(f"/games/{self.game.id}/moves", data=form)
            assert by_api.is_client_error
            assert by_form.is_client_error
            answers |= {
                f"API error {sent}": _answer(by_api),
                f"form error {sent}": _answer(by_form),
            }
        return answers

    def mails(self):
        mails = self.game.world.smtp.to(self.email) if self.email else []
        return {
            f"mail {number}": "\n".join([mail["Subject"], plain_text(mail), html(mail)])
            for number, mail in enumerate(mail for mail in mails if self.game.id in links(mail)[0])
        }

    def everything(self, refused_move="undo"):
        self.game.world.deliver()
        return self.pages() | self.errors(refused_move) | self.mails() | {"stream": self.stream()}


def all_but_b(game):
    """Another player, the game master and a passer-by."""
    return [Onlooker(game, email) for email in (address("A"), MASTER, None)]


def logged(caplog):
    """What Turnpost logged, tracebacks included. The test's own clients and servers log too."""
    records = [record for record in caplog.records if record.name.startswith("app")]
    return "\n".join(map(caplog.handler.format, records))


def _answer(response):
    # The length of a compressed answer varies with the game's id.
    headers = dict(response.headers) | {"content-length": len(response.content)}
    return f"{response.status_code} {response.url} {headers}\n{response.text}"
