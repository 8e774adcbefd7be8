"""Every route, who may use it, and a request that succeeds for them."""

from typing import NamedTuple

from tests.parts.push import Subscription
from tests.secrets.cast import RIVAL

NOBODY = set()
MASTER = {"master"}
REFEREE = {"other master"}
OPERATOR = {"operator"}
GAME_MASTERS = {"master", "other master", "operator"}
SEAT_A = {"seat link", "player"}
PLAYERS = {"player", "other player", "master"}
SEATS = PLAYERS | {"seat link", "other seat link", "master's seat link"}
SIGNED_IN = PLAYERS | GAME_MASTERS | {"spectator", "outsider"}
ANYONE = SEATS | SIGNED_IN | {"stranger", "revoked"}


class Route(NamedTuple):
    name: str
    """The method and the path, as the application has them."""
    allowed: set
    sent: dict | str | None = None
    """The query of a GET, or else the body. `...` stands for the cast's value of that name."""
    at: dict | None = None
    """What to put in the path, if not the cast's value of the same name."""
    cookie: str = ""
    query: str = ""

    @property
    def method(self):
        return self.name.split()[0]

    @property
    def is_api(self):
        return " /api/" in self.name

    def request(self, values):
        """The arguments of `Cast.send`."""
        at = {name: value.format(**values) for name, value in (self.at or {}).items()}
        path = (self.name.split()[1] + self.query).format(**values | at)
        headers = {"Cookie": self.cookie.format(**values)} if self.cookie else {}
        request = {"method": self.method, "path": path, "headers": headers}
        if isinstance(self.sent, str):
            return request | {"content": self.sent}
        sent = self.sent and {
            name: values[name] if value is ... else value for name, value in self.sent.items()
        }
        kind = "params" if self.method == "GET" else "json" if self.is_api else "data"
        return request | {kind: sent}


WAITING, FINISHED = {"game_id": "{waiting}"}, {"game_id": "{finished}"}
ASKED = {"game_id": "{asked}"}
QUIZ, NEW_QUIZ = {"game_id": "{quiz}"}, {"game_id": "{new_quiz}"}
DECIDE = "POST /api/v1/games/{game_id}/seat/{decision}"
TRY_OUT = "?at={try_out_token}"
NEW = {"email": "new@example.org"}
TWO = [{"name": "Ona", "email": "ona@example.org"}, {"name": "Pia", "email": "pia@example.org"}]
SETTINGS = {"game": "evolution", "timezone": "UTC", "turn_limit": "48", "rounds": "3"}
GAME_FORM = (
    SETTINGS
    | {"title": "Lente", "deadline": "", "league": "", "form_id": "1"}
    | {f"players.{row}.{part}": value for row in (0, 1) for part, value in TWO[row].items()}
)
LEAGUE_FORM = SETTINGS | {"name": "Zomer", "points_name": "ZP", "points_table": "3 1"}
CORRECTION = {"member": "An", "points": 2, "reason": "Miscounted"}
RESULTS = "game,player,score\n1,An,31\n1,Bert,28"
MEND = {"results": [{"name": "An", "score": 7}, {"name": "Bert", "score": 8}], "reason": "So"}
MEND_FORM = {
    "title": "Forum",
    "name.1": "An",
    "score.1": 7,
    "name.2": "Bert",
    "score.2": 8,
    "reason": "So",
}
MESSAGE = {"subject": "Zaterdag", "text": "We spelen om acht uur."}
REASON = {"reason": "As agreed", "request": "1"}
# Saved, and never posted to: nothing delivers in these tests.
WEBHOOK = "https://discord.com/api/webhooks/1/a"
PUSH = {"subscription": Subscription("fcm.googleapis.com").text}

ROUTES = [
    *(
        Route(f"GET {path}", ANYONE)
        for path in (
            *("/", "/healthz", "/docs", "/docs/oauth2-redirect", "/openapi.json"),
            *("/rules/{game}", "/covers/{game}.svg", "/boards/{game}.css"),
            *("/app", "/service-worker.js"),
        )
    ),
    Route("GET /static/{file}", ANYONE, at={"file": "desk.css"}),
    Route("GET /boards/{game}/{file}", ANYONE, at={"file": "v1/board.css"}),
    Route("GET /static-offline-docs/{file}", ANYONE, at={"file": "favicon.png"}),
    Route("POST /app", ANYONE, {"link": "https://games.example.org/play/a.b/turn"}),
    Route("POST /push/key", ANYONE),
    Route("POST /language", ANYONE, {"language": "nl", "back": "/"}),
    Route("POST /language/{language}", ANYONE, at={"language": "nl"}),
    # Tokens. A spent link leads on whoever is signed in already.
    Route("GET /sign-in", ANYONE, {"next": "/desk"}),
    Route("POST /sign-in", ANYONE, NEW | {"next": "/desk"}),
    Route("GET /sign-in/{token}", ANYONE, {"next": "/desk"}, {"token": "{sign_in_token}"}),
    Route("GET /sign-in/{token}", SIGNED_IN, at={"token": "{address_token}"}),
    Route("GET /signing-in", SIGNED_IN),
    Route("POST /signing-in", SIGNED_IN),
    Route("POST /signing-in", ANYONE, cookie="sign-in={sign_in_token}"),
    Route("POST /sign-out", ANYONE),
    Route("GET /new-address/{token}", ANYONE, at={"token": "{address_token}"}),
    Route("GET /new-address/{token}", SIGNED_IN, at={"token": "{sign_in_token}"}),
    Route("GET /new-address", SIGNED_IN),
    Route("POST /new-address", SIGNED_IN),
    Route("POST /new-address", ANYONE, cookie="new-address={address_token}"),
    Route("GET /play/{token}/turn", ANYONE, {"move": "0"}, {"token": "{seat_token}"}),
    Route("GET /play/{token}/turn", NOBODY, at={"token": "{revoked_token}"}),
    Route("GET /unsubscribe/{token}", ANYONE, at={"token": "{unsubscribe_token}"}),
    Route("GET /unsubscribe/{token}", NOBODY, at={"token": "{an}.{calendar_token}"}),
    Route("POST /unsubscribe/{token}", ANYONE, {"form": "1"}, {"token": "{unsubscribe_token}"}),
    Route("POST /unsubscribe/{token}", NOBODY, at={"token": "{an}.{calendar_token}"}),
    Route(
        "GET /calendar/{person_id}/{token}.ics",
        ANYONE,
        at={"person_id": "{an}", "token": "{calendar_token}"},
    ),
    Route("GET /calendar/{person_id}/{token}.ics", NOBODY, at={"token": "{calendar_token}"}),
    # A refereed game, which the other game master runs
    Route("POST /games/{game_id}/answer", SEATS, {"version": 1, "answer": "Lima"}, QUIZ),
    Route("GET /games/{game_id}/referee", SIGNED_IN, at=QUIZ),
    Route("POST /games/{game_id}/referee/round", REFEREE, {"round": 0, "text": "Peru?"}, NEW_QUIZ),
    Route("POST /games/{game_id}/referee/question", REFEREE, {"round": 1, "text": "Chile?"}, QUIZ),
    Route("POST /games/{game_id}/referee/draw", REFEREE, {"dice": "2d6"}, QUIZ),
    # A person's own
    Route("GET /my-games/{group}", SIGNED_IN, {"page": 1}),
    Route("POST /practice", SIGNED_IN, {"game": "dam", "level": "easy", "form_id": "1"}),
    Route("GET /profile", SIGNED_IN, {"done": "details", "kept": 1}),
    Route("POST /profile", SIGNED_IN, {"name": "Noor", "language": "nl", "timezone": "UTC"}),
    Route("POST /profile/address", SIGNED_IN, NEW),
    Route("POST /profile/address/cancel", SIGNED_IN),
    Route("POST /profile/calendar", SIGNED_IN),
    Route("GET /profile/data", SIGNED_IN),
    Route("GET /profile/holiday", SIGNED_IN, {"done": "saved"}),
    Route("POST /profile/holiday", SIGNED_IN, {"from": "morgen", "until": "2 april"}),
    Route("POST /profile/holiday/end", SIGNED_IN),
    Route("POST /profile/mail", SIGNED_IN, {"mail": "on"}),
    Route("POST /profile/ntfy", SIGNED_IN, {"topic": "turns"}),
    Route("POST /profile/ntfy/remove", SIGNED_IN),
    Route("POST /profile/push", SIGNED_IN, PUSH),
    Route("POST /profile/push/remove", SIGNED_IN, {"everywhere": "yes"}),
    Route("POST /profile/quiet-hours", SIGNED_IN, {"quiet_from": "23", "quiet_until": "7"}),
    Route("GET /profile/tokens", SIGNED_IN, {"done": "revoked"}),
    Route("POST /profile/tokens", SIGNED_IN, {"name": "Bot", "access": "play", "until": "2 april"}),
    Route("POST /profile/tokens/revoke", SIGNED_IN, {"token": "0"}),
    # A game
    Route("GET /games/{game_id}", ANYONE, {"seat": "A", "move": "0"}),
    Route("GET /games/{game_id}", ANYONE, at=WAITING),
    Route("GET /games/{game_id}/clocks", ANYONE),
    Route("GET /games/{game_id}/log", ANYONE),
    Route("GET /games/{game_id}/recap", ANYONE, {"step": 1, "play": 1}),
    Route("GET /games/{game_id}/talk", SEATS, {"before": 9}),
    Route("GET /games/{game_id}/notes", SEATS, {"saved": 1}),
    Route("GET /games/{game_id}/seat", SEATS),
    Route("GET /games/{game_id}/new-link", ANYONE),
    Route("GET /games/{game_id}/posts", ANYONE, {"turn": 1}),
    Route("GET /games/{game_id}/pulse", ANYONE),
    Route("GET /games/{game_id}/news", ANYONE),
    Route("GET /games/{game_id}/record", NOBODY),
    Route("GET /games/{game_id}/record", ANYONE, at=FINISHED),
    Route("GET /games/{game_id}/replay", ANYONE, {"step": 1}),
    Route("GET /games/{game_id}/rules", ANYONE),
    Route("POST /games/{game_id}/join", ANYONE, NEW, WAITING),
    Route("POST /games/{game_id}/join", NOBODY, NEW),
    Route("POST /games/{game_id}/claim", SIGNED_IN, {"name": "Noor"}, WAITING),
    Route("POST /games/{game_id}/accept", SEATS, at=WAITING),
    Route("POST /games/{game_id}/decline", SEATS, at=WAITING),
    Route("POST /games/{game_id}/moves", SEAT_A, {"version": ..., "move": "auto"}),
    Route("POST /games/{game_id}/talk", SEATS, {"text": "Hallo"}),
    Route("POST /games/{game_id}/notes", SEATS, {"text": "Hallo"}),
    Route("POST /games/{game_id}/language", SEATS, {"language": "nl", "back": "/"}),
    Route("POST /games/{game_id}/master-moves", SEATS, {"allowed": "true"}),
    Route("POST /games/{game_id}/away", SEATS, {"until": "morgen"}),
    Route("GET /games/{game_id}/push", ANYONE, {"seat": "A"}),
    Route("POST /games/{game_id}/push", SEATS, PUSH),
    Route("POST /games/{game_id}/push/remove", SEATS),
    Route("POST /games/{game_id}/back", SEATS),
    Route("POST /games/{game_id}/passing", SEATS, {"passes": "true"}),
    Route("GET /games/{game_id}/plan", SEATS, {"offer": 1}),
    Route("POST /games/{game_id}/plan", SEATS - SEAT_A, {"version": ..., "move": "eat"}),
    Route("POST /games/{game_id}/plan/drop", SEATS, {"version": ...}),
    Route("GET /games/{game_id}/take-back", SEATS, at=ASKED),
    Route("POST /games/{game_id}/take-back", SEAT_A, {"version": 9}, ASKED),
    Route("POST /games/{game_id}/take-back/answer", SEATS, {"version": 9, "agrees": "no"}, ASKED),
    # A game that is not stored
    Route("GET /try/{game}", ANYONE),
    Route("GET /try/{game}/log", ANYONE, query=TRY_OUT),
    Route("GET /try/{game}/recap", ANYONE, query=TRY_OUT),
    Route("GET /try/{game}/rules", ANYONE, query=TRY_OUT),
    Route("POST /try/{game}/moves", ANYONE, {"move": "auto"}, query=TRY_OUT),
    Route("POST /try/{game}/language", ANYONE, {"language": "nl"}, query=TRY_OUT),
    # Running games
    Route("GET /desk", GAME_MASTERS, {"page": 1}),
    Route("GET /games/new", GAME_MASTERS, {"league": ""}),
    Route("POST /games/new", GAME_MASTERS, GAME_FORM),
    Route("POST /games/new/warning", SIGNED_IN, GAME_FORM),
    Route("POST /games/{game_id}/cancel", MASTER, REASON),
    Route("GET /games/{game_id}/desk", MASTER, {"ruled": 1}),
    Route("GET /games/{game_id}/desk/{kind}", MASTER, {"seat": "B"}, {"kind": "address"}),
    Route("POST /games/{game_id}/desk/{kind}", MASTER, REASON, {"kind": "nudge?seat=A"}),
    Route(
        "POST /games/{game_id}/desk/{kind}",
        MASTER,
        REASON | {"when": "morgen", "echoed_for": "morgen", "echoed_at": "2022-03-30T12:00Z"},
        {"kind": "deadline"},
    ),
    Route(
        "POST /games/{game_id}/desk/{kind}",
        MASTER,
        REASON | NEW | {"name": "Noor", "language": "nl"},
        WAITING | {"kind": "person?seat=B"},
    ),
    Route("POST /games/{game_id}/webhook", MASTER, {"webhook": WEBHOOK}),
    Route("POST /games/{game_id}/webhook/remove", MASTER),
    # Leagues
    Route("GET /leagues/new", GAME_MASTERS),
    Route("POST /leagues/new", GAME_MASTERS, LEAGUE_FORM),
    Route("GET /leagues/{league_id}", ANYONE, {"done": "round", "everything": 1}),
    Route("GET /leagues/{league_id}/posts", ANYONE),
    Route("GET /leagues/{league_id}/standings.csv", ANYONE),
    Route("GET /leagues/{league_id}/standings.json", ANYONE, {"season": 1}),
    Route("GET /leagues/{league_id}/embed", ANYONE),
    Route("GET /leagues/{league_id}/seasons/{number}", ANYONE, at={"number": "1"}),
    Route("GET /leagues/{league_id}/players/{member_id}", ANYONE),
    Route("GET /leagues/{league_id}/me", ANYONE),
    Route("POST /leagues/{league_id}/me", SIGNED_IN, {"wish": "leave"}),
    Route("POST /leagues/{league_id}/me/link", ANYONE, NEW),
    Route("GET /leagues/{league_id}/requests", MASTER),
    Route("POST /leagues/{league_id}/requests/{person_id}", MASTER, {"admit": "yes"}),
    Route("GET /leagues/{league_id}/masters/{person_id}/remove", MASTER),
    *(
        Route(f"{method} /leagues/{{league_id}}/{page}", MASTER, sent if method == "POST" else None)
        for page, sent in {
            "settings": LEAGUE_FORM,
            "members": {"members": "Noor new@example.org"},
            "members/{member_id}": NEW | {"name": "Noor", "plays": "on"},
            "masters": {"email": RIVAL},
            "correction": CORRECTION,
            "import": {"text": RESULTS, "confirm": "1"},
            "results/{source_id}": MEND_FORM,
            "round": {"number": 1, "deadline": ""},
            "message": MESSAGE,
            "close": {"number": 1},
            "archive": {"archived": "yes"},
        }.items()
        for method in ("GET", "POST")
    ),
    Route("GET /leagues/{league_id}/chat", MASTER),
    Route("POST /leagues/{league_id}/webhook", MASTER, {"webhook": WEBHOOK}),
    Route("POST /leagues/{league_id}/webhook/remove", MASTER),
    Route("POST /leagues/{league_id}/masters/{person_id}/remove", MASTER),
    Route("POST /leagues/{league_id}/members/{member_id}/remove", MASTER, {"heir": ""}),
    # The operator's
    Route("GET /status", OPERATOR, {"tried": "1"}),
    Route("POST /status/retry", OPERATOR),
    Route("GET /game-masters", OPERATOR, {"named": "x"}),
    Route("POST /game-masters", OPERATOR, NEW),
    Route("POST /game-masters/{person_id}/remove", OPERATOR),
    Route("GET /mailbox", OPERATOR),
    Route("GET /mailbox/{key}", OPERATOR),
    # The API
    Route("GET /api/v1/deadline", ANYONE, {"text": "morgen", "now": "2022-03-20T12:00Z"}),
    Route("GET /api/v1/rules", ANYONE),
    Route("GET /api/v1/events", SIGNED_IN, {"seconds": 0}),
    Route("GET /api/v1/me", SIGNED_IN),
    Route("PATCH /api/v1/me", SIGNED_IN, {"name": "Noor", "language": "nl", "timezone": "UTC"}),
    Route("PUT /api/v1/me/holiday", SIGNED_IN, {"from": "morgen", "until": "2 april"}),
    Route("DELETE /api/v1/me/holiday", SIGNED_IN),
    Route("PUT /api/v1/me/quiet-hours", SIGNED_IN, {"from": "23", "until": "7"}),
    Route("DELETE /api/v1/me/quiet-hours", SIGNED_IN),
    *(
        route
        for owner, allowed, channel, typed in [
            ("me", SIGNED_IN, {"channel": "ntfy"}, "turns"),
            ("games/{game_id}", MASTER, {"channel": "webhook"}, WEBHOOK),
            ("leagues/{league_id}", MASTER, {"channel": "webhook"}, WEBHOOK),
        ]
        for route in [
            Route(f"GET /api/v1/{owner}/channels", allowed),
            Route(
                f"PUT /api/v1/{owner}/channels/{{channel}}", allowed, {"address": typed}, channel
            ),
            Route(f"DELETE /api/v1/{owner}/channels/{{channel}}", allowed, at=channel),
        ]
    ),
    Route("GET /api/v1/games", SIGNED_IN, {"waiting": True, "limit": 2, "after": ""}),
    Route("POST /api/v1/practice", SIGNED_IN, {"game": "dam", "level": "easy"}),
    Route("POST /api/v1/games/{game_id}/rematch", MASTER, {"title": "Weer"}, FINISHED),
    Route("GET /api/v1/games/{game_id}/desk", MASTER),
    Route("GET /api/v1/games/{game_id}/settings", SIGNED_IN),
    Route("GET /api/v1/games/{game_id}/events", SIGNED_IN, {"after": -1, "skip": 0}),
    Route("GET /api/v1/games/{game_id}/events", SIGNED_IN, at=WAITING),
    Route("GET /api/v1/games/{game_id}/talk", PLAYERS, {"after": 0}),
    Route("POST /api/v1/games/{game_id}/talk", PLAYERS, {"text": "Hallo"}),
    Route("GET /api/v1/games/{game_id}/notes", PLAYERS),
    Route("PUT /api/v1/games/{game_id}/notes", PLAYERS, {"text": "Hallo", "version": None}),
    Route("GET /api/v1/games/{game_id}/seat", PLAYERS),
    Route("PATCH /api/v1/games/{game_id}/seat", PLAYERS, {"master_may_move": True}),
    Route("GET /api/v1/games/{game_id}/take-back", SIGNED_IN, at=ASKED),
    Route("POST /api/v1/games/{game_id}/take-back", {"player"}, {"version": 9}, ASKED),
    Route(
        "POST /api/v1/games/{game_id}/take-back/answer",
        PLAYERS,
        {"version": 9, "agrees": False},
        ASKED,
    ),
    Route("POST /api/v1/games", GAME_MASTERS, {"game": "dam", "players": TWO, "rounds": 3}),
    Route("GET /api/v1/games/{game_id}", SIGNED_IN),
    Route("GET /api/v1/games/{game_id}/posts", SIGNED_IN, {"turn": 1}, FINISHED),
    Route("GET /api/v1/games/{game_id}/record", NOBODY),
    Route("GET /api/v1/games/{game_id}/record", SIGNED_IN, at=FINISHED),
    Route("POST /api/v1/games/{game_id}/moves", {"player"}, {"version": ..., "moves": ["auto"]}),
    Route("GET /api/v1/games/{game_id}/plan", PLAYERS),
    Route("PUT /api/v1/games/{game_id}/plan", PLAYERS - {"player"}, {"moves": ["auto"]}),
    Route("DELETE /api/v1/games/{game_id}/plan", PLAYERS),
    Route("POST /api/v1/games/{game_id}/seat/away", PLAYERS, {"until": "morgen"}),
    Route(DECIDE, PLAYERS, at={"decision": "return"}),
    Route(DECIDE, PLAYERS, at=WAITING | {"decision": "accept"}),
    Route(DECIDE, PLAYERS, at=WAITING | {"decision": "decline"}),
    Route("POST /api/v1/games/{game_id}/seat/claim", SIGNED_IN, {"name": "Noor"}, WAITING),
    Route(
        "POST /api/v1/games/{game_id}/rulings",
        MASTER,
        {"kind": "pause", "when": "morgen", "reason": "As agreed"},
    ),
    Route("POST /api/v1/leagues", GAME_MASTERS, {"name": "Zomer", "points_name": "ZP"}),
    Route("GET /api/v1/leagues/{league_id}", SIGNED_IN),
    Route("GET /api/v1/leagues/{league_id}/posts", SIGNED_IN),
    Route("GET /api/v1/leagues/{league_id}/standings.csv", SIGNED_IN),
    Route("PATCH /api/v1/leagues/{league_id}", MASTER, {"name": "Zomer"}),
    Route("POST /api/v1/leagues/{league_id}/corrections", MASTER, CORRECTION),
    Route("POST /api/v1/leagues/{league_id}/masters", MASTER, {"email": RIVAL}),
    Route("POST /api/v1/leagues/{league_id}/members", MASTER, {"members": TWO}),
    Route("POST /api/v1/leagues/{league_id}/results", MASTER, RESULTS),
    Route("POST /api/v1/leagues/{league_id}/results/{source_id}/mend", MASTER, MEND),
    Route(
        "POST /api/v1/leagues/{league_id}/results/{source_id}/withdraw", MASTER, {"reason": "So"}
    ),
    Route("POST /api/v1/leagues/{league_id}/rounds", MASTER, {"deadline": "morgen"}),
    Route("GET /api/v1/leagues/{league_id}/rounds/next", MASTER),
    Route("POST /api/v1/leagues/{league_id}/seasons", MASTER, {"name": "2022"}),
    Route("GET /api/v1/leagues/{league_id}/seasons/{number}", SIGNED_IN, at={"number": "1"}),
    Route("GET /api/v1/leagues", SIGNED_IN, {"after": ""}),
    Route("GET /api/v1/leagues/{league_id}/me", SIGNED_IN),
    Route("POST /api/v1/leagues/{league_id}/me", SIGNED_IN, {"wish": "leave", "number": None}),
    Route("GET /api/v1/leagues/{league_id}/members", MASTER, {"after": ""}),
    Route("GET /api/v1/leagues/{league_id}/members/{member_id}/career", SIGNED_IN),
    Route("PATCH /api/v1/leagues/{league_id}/members/{member_id}", MASTER, NEW | {"name": "Noor"}),
    Route("GET /api/v1/leagues/{league_id}/masters", MASTER),
    Route("GET /api/v1/leagues/{league_id}/messages", MASTER),
    Route("POST /api/v1/leagues/{league_id}/messages", MASTER, MESSAGE),
    Route("GET /api/v1/leagues/{league_id}/requests", MASTER),
    Route("POST /api/v1/leagues/{league_id}/requests/{person_id}", MASTER, {"admit": True}),
    Route("PUT /api/v1/leagues/{league_id}/archive", MASTER),
    Route("DELETE /api/v1/leagues/{league_id}/archive", MASTER),
    # Last, since they take away what the other requests need.
    Route("POST /api/v1/leagues/{league_id}/members/{member_id}/merge", MASTER, {"into": ...}),
    Route("DELETE /api/v1/leagues/{league_id}/members/{member_id}", MASTER),
    Route("DELETE /api/v1/leagues/{league_id}/masters/{person_id}", MASTER),
    Route(DECIDE, PLAYERS, at={"decision": "new-link"}),
    Route(DECIDE, PLAYERS, at={"decision": "resign"}),
    Route("POST /games/{game_id}/resign", SEATS),
    # An old link is told that its links are revoked, which is so.
    Route("POST /games/{game_id}/new-link", SEATS | {"revoked", "outsider"}),
    Route("POST /profile/sign-out-everywhere", SIGNED_IN),
    Route("POST /profile/erase", SIGNED_IN, {"sure": "1"}),
]
