"""Players who keep games going through several servers, with all that a table can do."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.trials.client import Stopped
from tests.world import MASTER, NAMES, SELF_RUNNING, address

SEATS = "ABC"
PEOPLE = [{"name": NAMES[seat], "email": address(seat)} for seat in SEATS]


def unique():
    return uuid.uuid4().hex[:12]


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


class Game:
    """One game, as its players reach it."""

    def __init__(self, client, game_id):
        self.client, self.witness, self.id = client, client.witness, game_id
        self.path = f"/api/v1/games/{game_id}"

    @classmethod
    def create(cls, client, game, seconds=None, server=None, **more):
        """Its deadline is in so many `seconds`."""
        while True:
            body = {"game": game, "title": unique(), "players": PEOPLE, **more}
            body["deadline"] = in_seconds(seconds) if seconds else ""
            # After an outage, the deadline may have passed.
            leaves, may_get = [("game", body["title"])], [422] if seconds else []
            response = client.do(MASTER, "/api/v1/games", body, leaves, may_get, server)
            if response.is_success:
                return cls(client, response.json()["id"])

    def state(self, seat=None):
        state = self.client.ask(address(seat) if seat else MASTER, "GET", self.path).json()
        self._look_for_hands(state)
        return state

    def send(self, state, move, server=None):
        """Whether the move was acknowledged."""
        seat, body = state["you"], {"version": state["version"], "moves": [move]}
        path = f"{self.path}/moves"
        answer = self.client.ask(address(seat), "POST", path, body, server=server, may_get=[409])
        if answer.is_success:
            self.witness.acknowledged.append((self.id, state["version"], seat, move))
            self._look_for_hands(answer.json())
        return answer.is_success

    def play(self, state, move):
        self.judge([self.send(state, move)])

    def judge(self, played):
        """Of the moves that were sent for one position, just one must have been played."""
        if len(played) > 1:
            self.witness.races.append(sum(played))
        if not any(played):
            self.witness.surprise(f"no move was played in {self.id}")

    def do(self, seat, path, body, *events):
        """A request that adds these events to the log, unless the game has moved on."""
        leaves = [(event, self.id) for event in events]
        return self.client.do(address(seat), f"{self.path}/{path}", body, leaves, [409])

    def page(self):
        self.witness.counted.append("Pages")
        return self.client.ask(None, "GET", f"/games/{self.id}").text

    def _look_for_hands(self, state):
        players = state["view"].get("players", ()) if state["status"] != "finished" else ()
        for each in players:
            if each["hand"] is not None and each["seat"] != state["you"]:
                self.witness.wrong.append(("Hands or sealed answers shown to others", self.id))


class Players:
    def __init__(self, client, longest_deadline):
        self._client, self._longest_deadline = client, longest_deadline
        self.league = client.do(MASTER, "/api/v1/leagues", {"name": "Trial"}, []).json()["id"]

    def play_on(self, seed):
        """One game after another, of each kind in turn."""
        chance = random.Random(seed)
        kinds = [self._ordinary, self._with_computer, self._in_league, self._quiz, self._ordinary]
        with suppress(Stopped), ThreadPoolExecutor(len(SEATS)) as pool:
            for number in count(seed):
                kinds[number % len(kinds)](chance, pool)

    def _card_game(self, chance, **more):
        name, seconds = chance.choice(list(SELF_RUNNING)), chance.uniform(1, self._longest_deadline)
        return Game.create(self._client, name, seconds, **more)

    def _ordinary(self, chance, pool):
        scenes = [_plan, _take_back, _absence, _talk, _page]
        self._play(self._card_game(chance), chance, pool, scenes, leaving=0.03)

    def _with_computer(self, chance, pool):
        game = self._card_game(chance, players=[*PEOPLE[:2], {"computer": "easy"}])
        self._play(game, chance, pool, [_talk, _page], leaving=0.03)

    def _in_league(self, chance, pool):
        game = self._card_game(chance, league=self.league, rounds=1)
        self._play(game, chance, pool, [_plan, _talk], leaving=0)
        body = {"member": NAMES["A"], "points": 1, "reason": unique()}
        path = f"/api/v1/leagues/{self.league}/corrections"
        self._client.do(MASTER, path, body, [("correction", body["reason"])])

    def _play(self, game, chance, pool, scenes, leaving):
        """Before each move, the players may leave the game, with one of them waiting."""
        while (seat := _person_on_turn(game)) and chance.random() >= leaving:
            state = game.state(seat)
            legal = state["legal_moves"]
            if chance.random() < 0.2:
                chance.choice(scenes)(game, state)
            elif len(legal) > 1 and chance.random() < 0.3:
                moves, servers = chance.sample(legal, 2), chance.sample(self._client.servers, 2)
                game.judge(list(pool.map(game.send, [state] * 2, moves, servers)))
            else:
                game.play(state, chance.choice(legal))

    def _quiz(self, _chance, pool):
        """Two questions, which all players answer at once."""
        game = Game.create(self._client, "refereed")
        for is_last in (False, True):
            _rule(game, {"kind": "ask", "text": (text := unique())}, ("question", text))
            answers = {seat: unique() for seat in SEATS}
            *early, last = answers.items()
            list(pool.map(lambda each, game=game: _answer(game, *each), early))
            shown = str(game.state(last[0])) + game.page()
            if any(text in shown for _seat, text in early):
                game.witness.wrong.append(("Hands or sealed answers shown to others", game.id))
            _answer(game, *last)
            scores = {"kind": "score", "scores": {"A": 1}, "last": is_last}
            _rule(game, scores, ("point", game.id))


def _person_on_turn(game):
    """Waits for the computer. None if the game is over."""
    while (state := game.state())["to_move"] in state["computer"]:
        time.sleep(0.05)
    return state["to_move"]


def _plan(game, state):
    """The next player leaves a plan, which must be played once when this turn ends."""
    planner = SEATS[(SEATS.index(state["you"]) + 1) % len(SEATS)]
    plan = {"moves": ["auto"], "version": game.state(planner)["version"]}
    # Refused if the planner has had their last turn.
    kept = game.client.ask(address(planner), "PUT", f"{game.path}/plan", plan, may_get=[409])
    game.play(state, "auto")
    after = game.state()
    turns = _turns(after, planner) - _turns(state, planner)
    if kept.is_success and (turns or after["to_move"]):
        game.witness.counted.append("Plans")
        if turns != 1:
            game.witness.wrong.append(("Plans not played exactly once", game.id))


def _turns(state, seat):
    return next(each["turns"] for each in state["seats"] if each["seat"] == seat)


def _take_back(game, state):
    def terms(seat):
        return game.client.ask(address(seat), "GET", f"{game.path}/take-back").json()

    game.play(state, "auto")
    asker = state["you"]
    if (own := terms(asker))["may_ask"]:
        game.do(asker, "take-back", {"version": own["version"]}, "take_back_asked")
    while request := terms(asker)["request"]:
        seat, *others = request["to_answer"]
        answer = {"version": terms(seat)["version"], "agrees": True}
        game.do(seat, "take-back/answer", answer, *([] if others else ["rewound"]))


def _absence(game, state):
    game.do(state["you"], "seat/away", {}, "away")
    if _person_on_turn(game):
        game.do(state["you"], "seat/return", {}, "returned")


def _talk(game, state):
    text = unique()
    game.client.do(address(state["you"]), f"{game.path}/talk", {"text": text}, [("talk", text)])


def _page(game, _state):
    game.page()


def _rule(game, ruling, leaves):
    game.client.do(MASTER, f"{game.path}/rulings", ruling, [leaves])


def _answer(game, seat, text):
    body = {"version": game.state(seat)["version"], "moves": [f"answer {text}"]}
    game.client.do(address(seat), f"{game.path}/moves", body, [("answer", text)])
