"""Seeded games in which everything that can happen between two turns does, in any order."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from app.engine.match import Draft
from app.engine.plans import PlanView, try_plan
from app.engine.refusals import Refusal
from app.records.format import Record
from app.records.verifying import verify
from app.service.accounts import holidays
from app.service.table import own_seat, take_backs
from app.service.table.archive import fault_in
from app.service.table.looking import look
from app.store.people import Holiday
from tests.secrets.other_cards import with_other_cards
from tests.world import MASTER, NAMES, SELF_RUNNING, address

SEATS = "ABC"
DAY = 86400


class Life:
    def __init__(self, world, name, seed):
        self.world, self.site, self.chance = world, world.site, random.Random(f"{name} {seed}")
        self.game = world.new_game(
            name,
            SEATS,
            self.chance.randbytes(32),
            deadline="over 25 dagen" if seed % 2 else "",
            reserve_seconds=self.chance.choice([None, 2 * DAY]),
        )
        self.clients = {seat: world.signed_in(address(seat)) for seat in SEATS}
        self.clients[None] = world.signed_in(MASTER)

    def step(self):
        acts = {self.move: 9, self.plan: 5, self.take_back: 2, self.rewind: 1, self.absence: 3}
        acts |= {self.pause: 1, self.outage: 1, self.wait: 4, self.more_time: 1}
        acts |= {self.reseat: 1, self.all_leave: 1}
        [act] = self.chance.choices(list(acts), list(acts.values()))
        with suppress(Refusal):
            act(self.chance.choice(SEATS))

    def move(self, _seat):
        seat = self.chance.choice(self.game.state()["awaited"] or SEATS)
        for _ in range(self.chance.randrange(3)):
            if legal := self.game.state(seat)["legal_moves"]:
                self.game.play(seat, self.chance.choice(legal))
        if self.chance.random() < 0.8:
            assert self.game.send(seat, "auto").status_code in (200, 409, 422)

    def plan(self, seat):
        own, moves = look(self.site, self.game.id, self.game.visitor(seat)).seat_view, []
        for _ in range(self.chance.randrange(3) if own.foreseen else 0):
            if legal := PlanView.of(try_plan(own, moves), seat).legal_moves:
                moves.append(self.chance.choice(legal))
        if not own.rules.planner:
            moves = [f"bid {self.chance.choice(['acorn', 'comet', 'dragon'])}"]
        if not try_plan(own, moves).is_whole:
            moves.append("auto")
        other = self.chance.choice([each for each in self.clients if each != seat])
        self.game.state(other)  # The first look may start a clock, which the sweep then logs.
        self.world.sweep()
        before = self.pages(other)
        assert self.game.plan(seat, *moves, version=own.version).status_code in (200, 409)
        assert self.pages(other) == before

    def take_back(self, _seat):
        for seat in SEATS:
            with suppress(Refusal):
                take_backs.ask(self.site, self.game.id, *self.as_of_now(seat))
        for seat in self.chance.sample(SEATS, self.chance.choice([2, 3, 3])):
            agrees = self.chance.random() < 0.9
            take_backs.answer(self.site, self.game.id, *self.as_of_now(seat), agrees=agrees)

    def rewind(self, _seat):
        self.game.rule("rewind", turns=self.chance.randint(1, 3))

    def absence(self, seat):
        now, visitor = self.world.clock.now, self.game.visitor(seat)
        start = now + timedelta(days=self.chance.randrange(2))
        holiday = Holiday(start, start + timedelta(days=5), "easy", self.chance.random() < 0.5)
        self.chance.choice(
            [
                lambda: holidays.choose(self.site, visitor.person.id, holiday),
                lambda: holidays.choose(self.site, visitor.person.id, None),
                lambda: self.game.decide(seat, "away"),
                lambda: self.game.decide(seat, "return"),
                lambda: self.game.rule("away", seat, when="over 3 dagen"),
                lambda: own_seat.let_pass(self.site, self.game.id, visitor, True),
            ]
        )()

    def all_leave(self, _seat):
        for seat in SEATS:
            self.game.decide(seat, "away")

    def pause(self, _seat):
        self.game.rule("pause", when="over 20 uur")

    def outage(self, _seat):
        self.world.pass_time(seconds=0)
        self.world.clock.now += timedelta(hours=self.chance.choice([1, 60]))
        self.site.matches._cache.clear()
        self.world.sweep()

    def wait(self, _seat):
        self.world.run(hours=self.chance.choice([1, 30, 50, 100]))

    def more_time(self, seat):
        self.game.rule("more-time", seat, seconds=DAY)

    def reseat(self, seat):
        if self.chance.random() < 0.3:
            self.game.decide(seat, "resign")
        else:
            self.game.rule("person", seat, name=NAMES[seat], email=address(seat))

    def as_of_now(self, seat):
        return self.game.visitor(seat), self.game.state(seat)["version"]

    def pages(self, seat):
        client, path = self.clients[seat], f"/games/{self.game.id}"
        state = self.game.state(seat)
        pages = [client.get(path + page) for page in ("", "/log", "/plan")]
        assert all(page.status_code in (200, 403) for page in pages)
        return state, [page.text for page in pages]

    def check_secrecy(self):
        """Nothing that one viewer gets may change with the cards that they cannot see."""
        viewer = self.chance.choice(list(self.clients))
        self.game.state(viewer)  # The first look may start a clock.
        with_other_cards(self.game, viewer, lambda: self.pages(viewer))


def live(world, name, seed):
    life = Life(world, name, seed)
    game = life.game
    for _ in range(45):
        if game.state()["status"] == "finished":
            break
        life.check_secrecy()
        life.step()
    for _ in range(40):  # From here on nobody answers.
        if game.state()["status"] != "finished":
            world.run(days=4)
    world.deliver()
    state = game.state()
    assert state["status"] == "finished"
    record = world.api.get(f"{game.path}/record", headers=world.auth(MASTER)).json()
    match = verify(Record.model_validate(record))
    ended_by_its_rules = {"won", "row_emptied", "stalled"} & {
        e.kind for e in match.events_for(None)
    }
    assert ended_by_its_rules or len({seat["turns"] for seat in state["seats"]}) == 1
    with world.site.database.read() as tx:
        assert fault_in(tx, game.id) is None
    assert (
        world.sql("SELECT kind, problem FROM outbox WHERE state NOT IN ('sent', 'dropped')") == []
    )
    return game


@pytest.mark.parametrize("name", [*SELF_RUNNING, "bids"])
def test_every_game_ends_with_equal_turns_verifies_and_keeps_its_secrets(small_world, name, caplog):
    seeds = (4, 5) if name == "bids" else (1, 2)  # With these, all of the below happens.
    logged = {entry for seed in seeds for entry in live(small_world, name, seed).log()}
    assert {"rewound", "take_back_asked", "timeout", "away", "paused", "idle"} <= logged
    assert small_world.sql("SELECT 1 FROM outbox WHERE CAST(facts AS TEXT) LIKE '%\"plan\"%'")
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("name", [*SELF_RUNNING, "bids"])
def test_the_secrecy_check_finds_a_leak(small_world, name, monkeypatch):
    life = Life(small_world, name, 1)
    life.game.play(seat := life.game.state()["to_move"], life.game.state(seat)["legal_moves"][0])
    monkeypatch.setattr("app.engine.rules.Viewpoint.sees_cards_of", lambda *_anyone: True)
    monkeypatch.setattr(
        "app.engine.match.Match.draft_of", lambda match, _: match.drafts.get(seat, Draft())
    )
    with pytest.raises(AssertionError):
        with_other_cards(life.game, None, lambda: life.game.state())
