"""What every game must do, whatever its players choose."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from app.engine import piles
from app.engine.batch import play_batch
from app.engine.entries import LogEvent, Played
from app.engine.match import Match
from app.engine.moves import AUTO, UNDO
from app.engine.refusals import IllegalMove
from app.engine.seat_view import SeatView
from app.language import LANGUAGES, Voice
from tests.games.contract.outlook import outlook
from tests.games.contract.playouts import CASES, play_out, playout
from tests.games.contract.playthroughs import sentence

every_case = pytest.mark.parametrize("case", CASES, ids=str)


def strings_in(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for part in parts for text in strings_in(part)]


def some_legal_moves(case):
    return {move for match in playout(case).sample(30) for move in match.position.legal_moves()}


def keeps_piles_and_turn(before, after):
    return (after.position.piles, after.turns) == (before.position.piles, before.turns)


def ends_by_itself(position, move):
    """Whether the move would end the game in any other round too."""
    ordinary = position._replace(turns=position.turns._replace(last_round=False))
    return ordinary.play(move).position.turns.over


@every_case
def test_a_result_awards_all_points(case):
    points = sum(placing.points for placing in playout(case).matches[-1].position.result())
    assert points == sum(range(1, case.players + 1))


@every_case
def test_a_finished_game_takes_no_move(case):
    game = playout(case)
    assert not game.matches[-1].position.legal_moves()
    with pytest.raises(IllegalMove):
        game.matches[-1].append(game.log[-1])


@every_case
def test_no_card_is_lost_or_doubled(case, monkeypatch):
    game, box, shuffled = playout(case), Counter(), piles.shuffled

    def counted(*arguments):
        box.update(cards := shuffled(*arguments))
        return cards

    monkeypatch.setattr(piles, "shuffled", counted)
    Match.start(game.setup)
    assert box
    for match in game.matches:
        position = match.position
        on_board = strings_in(json.loads(json.dumps(case.rules.fingerprint(position.board))))
        in_piles = [card for pile in position.piles.by_name.values() for card in pile.cards]
        assert Counter([*in_piles, *filter(box.__contains__, on_board)]) == box, match.length


@every_case
def test_no_move_is_listed_twice(case):
    for match in playout(case).sample(15):
        legal = match.position.legal_moves()
        assert len(set(map(str, legal))) == len(legal)


@every_case
def test_every_listed_move_is_accepted(case):
    for match in playout(case).sample(15):
        for move in match.position.legal_moves():
            match.position.play(move)


@every_case
def test_an_unlisted_move_is_refused(case):
    game = playout(case)
    played_elsewhere = {case.rules.read_move(entry.move) for entry in game.log[::4]}
    for match in game.sample(15):
        for move in played_elsewhere.difference(match.position.legal_moves()):
            with pytest.raises(IllegalMove):
                match.position.play(move)


@every_case
def test_a_move_survives_careless_typing(case):
    for move in some_legal_moves(case):
        for typed in (str(move), str(move).upper(), f" {str(move).replace(' ', '   ')}\t"):
            assert case.rules.read_move(typed) == move


@every_case
def test_a_translated_move_reads_back(case):
    for move in some_legal_moves(case):
        for language in LANGUAGES:
            assert case.rules.read_move(Voice(language).say(case.rules.spell(move))) == move


@every_case
def test_the_seat_on_turn_has_offers(case):
    for match in playout(case).sample(8):
        assert SeatView(match, match.turns.to_move).offers


@every_case
def test_every_offer_can_be_played(case):
    for match in playout(case).sample(8):
        seat = match.turns.to_move
        for offer in SeatView(match, seat).offers:
            batch = play_batch(match, seat, offer.moves)
            assert (batch.refusal, batch.accepted) == (None, len(offer.moves))


@every_case
def test_a_final_offer_cannot_be_undone(case):
    for match in playout(case).matches[:-1]:
        seat = match.turns.to_move
        for offer in SeatView(match, seat).offers:
            assert (
                not offer.is_final
                or play_batch(match, seat, offer.moves).match.sealed != match.sealed
            )


@every_case
def test_every_turn_can_be_summarised(case):
    match = playout(case).matches[-1]
    names = dict.fromkeys(match.turns.seats, "Name")
    for reader in match.turns.seats:
        for turn in SeatView(match, reader).seen_turns:
            clauses = case.rules.summarise_turn(turn, reader) or ()
            sentences = case.rules.summarise_for(reader, turn.events, names) or ()
            assert len(clauses) <= 3
            assert all(
                Voice(each).say(told) for each in LANGUAGES for told in (*clauses, *sentences)
            )


@every_case
def test_every_event_is_translated(case):
    before_the_end, end = playout(case).matches[-2:]
    events = [*before_the_end.events_for(None), *end.events_for(None)]
    names = {seat: f"Player {seat}" for seat in end.turns.seats}
    for event in {repr(event[:3]): event for event in events}.values():
        if phrase := sentence(event, case.rules, names):
            said = {Voice(language).say(phrase) for language in LANGUAGES}
            assert len(said) == len(LANGUAGES), f"not translated: {said}"
            assert not any("None" in text or "{" in text for text in said), said


@every_case
def test_a_deadline_lets_the_round_finish(case):
    game = playout(case)
    for match in [game.matches[0], *game.sample(8)]:
        ruled = match.append(LogEvent("deadline"))
        log, matches = play_out(ruled, random.Random(match.length))
        end = matches[-1]
        assert end.turns.round == match.turns.round
        if any(end.turns.finished_by(seat) != end.turns.round for seat in end.turns.seats):
            assert ends_by_itself(matches[-2].position, case.rules.read_move(log[-1].move))


@every_case
def test_the_cautious_turn_always_ends(case):
    for match in playout(case).sample(15):
        seat, turn = match.turns.to_move, match.turns.finished
        # By hand first, since `auto` would never return from a turn that does not end.
        cautious = match
        while cautious.turns.finished == turn:
            assert cautious.length < match.length + 500, "the cautious turn does not end"
            move = case.rules.cautious_move(SeatView(cautious, seat).view)
            cautious = cautious.append(Played(seat, str(move)))
        assert cautious.turns.finished == turn + 1
        assert play_batch(match, seat, [AUTO]).match == cautious


@every_case
def test_undo_restores_the_position_exactly(case):
    for before, after in pairwise(playout(case).matches):
        if keeps_piles_and_turn(before, after):
            undone = after.append(Played(seat := before.turns.to_move, UNDO))
            assert undone.position == before.position
            assert undone.draft_of(seat).moves == before.draft_of(seat).moves
            assert undone.history == before.history


@every_case
def test_a_sealed_move_refuses_undo(case):
    for before, after in pairwise(playout(case).matches):
        if not keeps_piles_and_turn(before, after):
            with pytest.raises(IllegalMove):
                after.append(Played(before.turns.to_move, UNDO))


@every_case
def test_others_see_nothing_of_drafts(case):
    game = playout(case)
    for after in [match for match in game.sample(10) if match.position is not match.sealed]:
        before, seat = game.matches[after.length - 1], after.turns.to_move
        undone = after.append(Played(seat, UNDO))
        for viewer in {None, *after.turns.seats} - {seat}:
            assert outlook(before, viewer) == outlook(after, viewer) == outlook(undone, viewer)


REPLAY = """
import json, sys
from app.engine.entries import Played
from app.engine.match import Match, replay
from app.engine.position import Setup
from app.games import find_rules

for name, version, players, options, secret, log in json.load(sys.stdin):
    setup = Setup(find_rules(name, version), players, options, bytes.fromhex(secret))
    print(replay(Match.start(setup), [Played(*entry) for entry in log]).position.digest())
"""


def test_replay_ignores_the_hash_seed():
    games = [playout(case) for case in CASES]
    sent = [
        [rules.name, rules.version, players, options, secret.hex(), log]
        for (rules, players, options, secret), log, _matches in games
    ]
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    digests = subprocess.check_output(
        [sys.executable, "-c", REPLAY],
        input=json.dumps(sent),
        text=True,
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": other_seed},
    )
    assert digests.split() == [game.matches[-1].position.digest() for game in games]
