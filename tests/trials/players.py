"""Players who keep games going through several servers, and note what they are told."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import httpx2

from tests.world import MASTER, NAMES, SELF_RUNNING, address

SEATS = "ABC"


class Stopped(Exception):
    pass


@dataclass
class Witness:
    acknowledged: list = field(default_factory=list)
    """Each is a game, the version that a move was played at, and the move."""
    races: list = field(default_factory=list)
    """For each pair of conflicting moves that was sent at once, how many were acknowledged."""
    hands_seen: list = field(default_factory=list)
    surprises: list = field(default_factory=list)


class Players:
    def __init__(self, servers, tokens, stop):
        self.witness = Witness()
        self._servers, self._tokens, self._stop = servers, tokens, stop

    def play_on(self, seed):
        """One game after another. About half are left somewhere, with a player waiting."""
        chance = random.Random(seed)
        with suppress(Stopped), ThreadPoolExecutor(2) as pair:
            while True:
                state = self._create(chance)
                while (seat := state["to_move"]) and chance.random() > 0.03:
                    path = f"/{state['id']}"
                    state = self._ask(chance, address(seat), "GET", path).json()
                    if state["legal_moves"]:
                        state = self._move(chance, pair, state) or state

    def _create(self, chance):
        deadline = datetime.now(UTC) + timedelta(seconds=chance.uniform(1, 8))
        body = {
            "game": chance.choice(list(SELF_RUNNING)),
            "players": [{"name": NAMES[seat], "email": address(seat)} for seat in SEATS],
            "deadline": deadline.isoformat(),
        }
        response = self._ask(chance, MASTER, "POST", "", body)
        # After an outage, the deadline may have passed.
        return response.json() if response.is_success else self._create(chance)

    def _move(self, chance, pair, state):
        legal, path = state["legal_moves"], f"/{state['id']}/moves"
        moves = chance.sample(legal, 2 if len(legal) > 1 and chance.random() < 0.3 else 1)

        def send(server, move):
            body = {"version": state["version"], "moves": [move]}
            return self._ask(chance, address(state["you"]), "POST", path, body, server)

        answers = list(pair.map(send, chance.sample(self._servers, 2), moves))
        played = [(move, a) for move, a in zip(moves, answers, strict=True) if a.is_success]
        self.witness.acknowledged += [(state["id"], state["version"], move) for move, _ in played]
        if len(moves) == 2:
            self.witness.races.append(len(played))
        if not played:
            self.witness.surprises.append(f"no move of {moves} was played: {answers[0].text}")
        return played[0][1].json() if played else None

    def _ask(self, chance, email, method, path, body=None, server=None):
        """As a client should: the same request again, until some server gives a verdict."""
        headers = {"Authorization": f"Bearer {self._tokens[email]}"}
        while not self._stop.is_set():
            server = server or chance.choice(self._servers)
            with suppress(httpx2.TransportError):
                response = server.http.request(
                    method, f"/api/v1/games{path}", json=body, headers=headers
                )
                if response.status_code != 503:
                    self._look_at(response)
                    return response
            server = None
            time.sleep(0.05)
        raise Stopped

    def _look_at(self, response):
        if response.is_server_error:
            self.witness.surprises.append(f"{response.status_code} for {response.url}")
        elif response.is_success and (state := response.json())["status"] != "finished":
            shown = {each["seat"] for each in state["view"]["players"] if each["hand"] is not None}
            self.witness.hands_seen += shown - {state["you"]}
