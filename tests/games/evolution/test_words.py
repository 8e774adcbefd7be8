from app.engine.events import GAME_OVER, LAST_ROUND, TURN
from app.language import Voice
from tests.games.evolution.tables import NAMES, RULES, adapting, eating, random_game

ENGINES_OWN = (TURN, LAST_ROUND, GAME_OVER)


def story(table, move, reader):
    events = table.play(RULES.read_move(move)).events
    return [
        str(RULES.describe(event.seen_by(reader, 1, cards_open=False), NAMES))
        for event in events
        if event.kind not in ENGINES_OWN
    ]


def test_only_its_owner_reads_which_card_was_laid_face_down():
    table = adapting(hand="carnivore", A1="x1")
    assert story(table, "grow A1 carnivore", "A") == ["Ann grows A1 to population 2 (carnivore)."]
    assert story(table, "grow A1 carnivore", "B") == ["Ann grows A1 to population 2."]


def test_an_attack_is_told_with_all_that_follows_from_it():
    table = eating(deck="fat", A1="carnivore scavenger x4", B1="horns x1")
    assert story(table, "attack A1 B1", "A") == [
        "Ann’s A1 attacks Bob’s horned B1: both lose 1 population.",
        "Bob’s B1 is extinct; it had horns.",
        "The deck has run out.",
        "Bob draws 1 card in return.",
        "A1 scavenges 1 food.",
    ]


def test_a_turns_end_is_told():
    assert story(eating(A1="x3 food1", A2="x1"), "end", None) == [
        "Ann’s A1 loses 2 population to hunger.",
        "Ann’s A2 starves and is extinct.",
        "Ann bags 1 food and now has 1.",
        "Bob gets the new species B1 and draws 3 cards.",
    ]


def test_hidden_cards_change_no_words():
    seen = []
    for card in ("fat", "horns"):
        table = adapting(hand=f"{card} {card} {card}", deck=f"{card} " * 9, A1="speed x1")
        sights = []
        for move in (f"species {card}", f"grow A1 {card}", "eat", "end"):
            table, events, _seals = table.play(RULES.read_move(move))
            sights += [table.view(None), [e.seen_by(None, 1, cards_open=False) for e in events]]
        seen.append(sights)
    assert seen[0] == seen[1]


def test_every_event_is_translated():
    kinds = set()
    for seed in range(12):
        *_earlier, finished = random_game(seed)
        for event in finished.events_for(None):
            if event.kind not in ENGINES_OWN:
                sentence = RULES.describe(event, NAMES)
                assert Voice("nl").say(sentence) != Voice("en").say(sentence)
                kinds.add(event.kind)
    assert len(kinds) == 18
