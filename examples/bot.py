"""A bot that plays all its Turnpost games. Run it as: TOKEN=... python3 bot.py https://ADDRESS"""

import json
import os
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if len(sys.argv) != 2 or "://" not in sys.argv[1] or "TOKEN" not in os.environ:
    sys.exit(__doc__)
API = sys.argv[1].rstrip("/") + "/api/v1"
HEADERS = {"Authorization": f"Bearer {os.environ['TOKEN']}", "Content-Type": "application/json"}


def choose(state: Any) -> Any:
    return random.choice(state["legal_moves"])  # To do better, look at state["view"].


def call(path: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()  # With data, it is a POST.
    return urlopen(Request(API + path, data, HEADERS), timeout=60)


def act(event: str, game: str) -> None:
    if event == "invitation":
        call(f"{game}/seat/accept", {})
    state = json.load(call(game))
    while state["legal_moves"]:
        sent = {"version": state["version"], "moves": [choose(state)]}
        state = json.load(call(f"{game}/moves", sent))


def listen() -> None:
    """Answer each turn and invitation. A new stream starts with those that are waiting."""
    event = ""
    for line in call("/events"):
        field, _, value = line.decode().strip().partition(": ")
        event = value if field == "event" else event
        if field == "data" and event in ("turn", "invitation"):
            try:
                act(event, f"/games/{json.loads(value)['game']}")
            except HTTPError as error:
                if error.code >= 500:
                    raise
                print(value, json.load(error)["detail"])  # Such as a game that has moved on.


while True:
    try:
        listen()
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code in (401, 403, 404):
            sys.exit(error.read().decode())
        print("Trying again after:", error)
    time.sleep(1)
