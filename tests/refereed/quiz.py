"""A refereed game, as its game master and players reach it through the API."""

from app.service.incoming.replies import receive
from tests.mail.replying import reply
from tests.world import MASTER, Table, address, links, plain_text


class Quiz(Table):
    def __init__(self, world, seats="ABC", **asked):
        asked.setdefault("rules_text", "One point for each right answer.")
        super().__init__(world, world.new_game("refereed", seats, **asked).id)
        self.seats, self.page = seats, f"/games/{self.id}"

    def request(self, kind, by=MASTER, headers=None, **fields):
        headers = self.world.auth(by) | (headers or {})
        body = {"kind": kind, **fields}
        return self.world.api.post(f"{self.path}/rulings", json=body, headers=headers)

    def do(self, kind, **fields):
        response = self.request(kind, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def ask(self, text="Capital of Peru?", **fields):
        return self.do("ask", text=text, **fields)

    def answer(self, **answers):
        for seat, text in answers.items():
            self.play(seat, f"answer {text}")

    def round(self, **fields):
        """Ask, and have everyone answer."""
        self.ask(**fields)
        self.answer(**{seat: f"Guess of {seat}" for seat in self.seats})

    def view(self, seat=None):
        return self.state(seat)["view"]

    def latest(self, seat=None):
        return self.view(seat)["rounds"][-1]

    def scores(self):
        return [seat["score"] for seat in self.state()["seats"]]

    def mail_to(self, email):
        """Empty the outbox, and return the newest mail to an address or a seat."""
        self.world.deliver()
        return self.world.smtp.to(email if "@" in email else address(email))[-1]

    def reply(self, mail, text, **headers):
        """Reply, and return the text of the receipt."""
        receive(self.world.site, reply(mail, text, **headers))
        return plain_text(self.mail_to(mail["To"].addresses[0].addr_spec))

    def browser_of(self, seat):
        client = self.world.client()
        client.get(links(self.mail_to(seat))[0])
        return client

    def record(self):
        return self.world.api.get(f"{self.path}/record", headers=self.world.auth(MASTER)).json()
