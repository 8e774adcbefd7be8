"""Random play of a refereed game, for `turnpost check-game`."""

from random import Random
from typing import Any

from app.engine.entries import Entry, LogEvent, Played
from app.engine.match import Match
from app.engine.step import Step
from app.engine.texts import hash_of
from app.games.refereed import refereeing
from app.games.refereed.chance import Dice, shuffled_places
from app.games.refereed.rules import ANSWER, PASS

_ROUNDS = 4


def sample_entry(match: Match, chance: Random, texts: dict[str, str]) -> Entry:
    """Choose an entry that can follow in a game that is not over, and note its words in `texts`."""

    def written(about: str) -> str:
        text = f"<{about}> & {match.length}"
        texts[hash_of("", text)] = text
        return str(hash_of("", text))

    turns, rounds = match.turns, match.sealed.board.rounds
    seat, step = chance.choice([None, *turns.seats]), Step(turns, match.sealed.piles)
    facts: dict[str, Any]
    if match.length == 0:
        return LogEvent(refereeing.RULES_WRITTEN, None, {"text": written("rules")})
    if chance.random() < 0.1:
        facts = {"dice": "2d6", "faces": Dice(2, 6).roll(step), "reason": written("reason")}
        return LogEvent(refereeing.ROLLED, seat, facts)
    if chance.random() < 0.05:
        facts = {"items": [written("one"), written("two")], "order": shuffled_places(2, step)}
        return LogEvent(refereeing.SHUFFLED, seat, facts)
    if turns.awaited:
        move = str(PASS) if chance.random() < 0.2 else f"{ANSWER} {written('answer')}"
        return Played(chance.choice(turns.awaited), move)
    if rounds and (rounds[-1].points is None or turns.last_round):
        scores = {each: chance.randint(-1, 3) for each in turns.seats}
        facts = {"scores": scores, "comment": written("comment"), "last": len(rounds) >= _ROUNDS}
        return LogEvent(refereeing.SCORED, None, facts)
    if turns.called_round:
        return LogEvent(refereeing.ABANDONED)
    messages = {seat: written("message")} if seat else {}
    facts = {"text": written("question"), "private": chance.random() < 0.3, "messages": messages}
    return LogEvent(refereeing.ASKED, None, facts)
