"""What the trial's clients were told, held against what the database and the mail server have."""

import re
import subprocess
from collections import Counter

from tests.parts.server import TURNPOST
from tests.trials.players import SEATS
from tests.world import MASTER, Table, address

_EVENTS = ("away", "returned", "take_back_asked", "rewound")
_COUNTED = (
    "Plans",
    "Pages",
    "Requests",
    "Requests answered with 503",
    "Requests repeated with the same key",
    "Checks of other games and `/healthz` during a stall",
)
_NOTICED = (
    "Hands or sealed answers shown to others",
    "Plans not played exactly once",
    "Requests without an answer in ten seconds",
    "Other games, clocks or `/healthz` held up",
    "Games that a frozen server kept locked",
    "Unexpected answers",
    "Failures to recover",
)


def findings(world, client, league_id, listener):
    """Returns the counts of what was done, and the cases of each thing that must not happen."""
    witness, mails = client.witness, world.smtp.messages
    states = [Table(world, id_).state() for (id_,) in world.sql("SELECT id FROM games")]
    finished = [state for state in states if state["status"] == "finished"]
    running = [state for state in states if state["status"] != "finished"]
    league = world.api.get(f"/api/v1/leagues/{league_id}", headers=world.auth(MASTER)).json()
    entries = world.sql(
        "SELECT game_id, number, author, seat, move, event FROM entries ORDER BY game_id, number"
    )
    found = Counter(_left_behind(world, states, entries, league))
    confirmed = Counter(kind for kind, _what in witness.confirmed)
    waiting = [(state, seat) for state in running for seat in state["awaited"]]
    unmailed = [each for each in waiting if not _has_turn_mail(mails, *each)]
    refused = [each for each in unmailed if _was_refused_for_good(world, *each)]
    deadlines = Counter(entry.game_id for entry in entries if entry.event == "deadline")
    copies = Counter(mail["Message-ID"] for mail in mails)
    counted, noticed = Counter(witness.counted), Counter(name for name, _how in witness.wrong)
    done = {
        "Games": len(states),
        "Games left with a player waiting": len({state["id"] for state, _seat in waiting}),
        "League games finished": sum(bool(state["league"]) for state in finished),
        "Moves confirmed": len(witness.acknowledged),
        "Pairs of conflicting moves": len(witness.races),
        "Moves by the computer": sum(entry.author == "computer" for entry in entries),
        "Answers in refereed games": confirmed["answer"],
        "Take-backs": confirmed["rewound"],
        "Absences": confirmed["away"],
        **{name: counted[name] for name in _COUNTED},
        "Events on the stream": listener.events,
        "Mails": len(copies),
        "Mails sent twice": len(mails) - len(copies),
        "Waiting players whose turn mail was refused permanently (550)": len(refused),
    }
    cases = {
        "Confirmed moves that were lost": _lost_moves(witness.acknowledged, entries),
        "Pairs in which both moves were confirmed": [n for n in witness.races if n > 1],
        "Other confirmed requests that were lost": _beyond(witness.confirmed, found),
        "Requests carried out twice": _beyond(found, witness.sent),
        "League games not booked exactly once": [
            state["id"] for state in states if not _is_booked_rightly(state, league)
        ],
        "Ends of games that the stream missed or repeated": [
            state["id"] for state in states if listener.ends[state["id"]] != (state in finished)
        ],
        "Other waiting players without a mail for their current turn": [
            (state["id"], seat) for state, seat in unmailed if (state, seat) not in refused
        ],
        "Deadlines missed or applied twice": [
            *(state["id"] for state in running if state["deadline"] and not state["last_round"]),
            *(game_id for game_id, times in deadlines.items() if times > 1),
        ],
        "Failures of `verify --all`": _verify(client.servers[0]),
        "Tracebacks": [
            rest[:3000] for each in client.servers for rest in each.console.split("Traceback")[1:]
        ],
    }
    cases |= {name: [how for each, how in witness.wrong if each == name] for name in _NOTICED}
    assert set(noticed) <= set(_NOTICED) and set(counted) <= set(_COUNTED)
    return done, cases


def _left_behind(world, states, entries, league):
    """Yields all that requests other than moves have left, as `Witness.sent` names it."""
    yield from (("talk", text) for (text,) in world.sql("SELECT text FROM remarks"))
    yield from ((entry.event, entry.game_id) for entry in entries if entry.event in _EVENTS)
    corrections = (line for line in league["lines"] if line["source"] == "correction")
    yield from (("correction", line["title"]) for line in corrections)
    for state in states:
        yield "game", state["title"]
        if state["game"] == "refereed":
            yield from [("point", state["id"])] * int(state["seats"][0]["score"])
            yield from (("question", each["question"]) for each in state["view"]["rounds"])
            for seat in SEATS:  # While a question is open, only its own seat sees an answer.
                rounds = Table(world, state["id"]).state(seat)["view"]["rounds"]
                answers = (each["answers"].get(seat) for each in rounds)
                yield from (("answer", text) for text in answers if text)


def _beyond(these, those):
    return list((Counter(these) - Counter(those)).elements())


def _lost_moves(acknowledged, entries):
    """The first move after its version must be that one. `auto` is logged as what it played."""
    moves = {}
    for entry in entries:
        moves.setdefault(entry.game_id, []).append(entry)

    def is_logged(game_id, version, seat, move):
        first = next((each for each in moves.get(game_id, [])[version:] if each.move), None)
        return first and first.seat == seat and move in (first.move, "auto")

    return [each for each in acknowledged if not is_logged(*each)]


def _is_booked_rightly(state, league):
    booked = [line["points"] for line in league["lines"] if line["source_id"] == state["id"]]
    earned = [each["points"] for each in state["result"] or ()] if state["league"] else []
    return sorted(booked) == sorted(earned)


def _has_turn_mail(mails, state, seat):
    number = state["round"]
    subject = re.compile(rf"Your (last )?turn: .*, round {number},|Question {number}:")
    return any(
        state["id"] in mail.get("References", "")
        and address(seat) in mail["To"]
        and subject.match(mail["Subject"])
        for mail in mails
    )


def _was_refused_for_good(world, state, seat):
    fates = world.sql(
        "SELECT state, problem FROM outbox WHERE game_id = :id AND seat = :seat AND kind = 'turn'"
        " ORDER BY id DESC LIMIT 1",
        id=state["id"],
        seat=seat,
    )
    return any(fate == "failed" and "550" in problem for fate, problem in fates)


def _verify(server):
    command = [TURNPOST, "verify", "--all"]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    return [done.stdout + done.stderr] if done.returncode else []
