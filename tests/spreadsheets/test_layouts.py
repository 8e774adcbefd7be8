import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.refusals import Refusal
from app.spreadsheets import Answers, Question, Role, examine, read_results
from app.spreadsheets.places import games_of, ranks_in
from app.spreadsheets.titles import title_key

TWO_GAMES = [[("Zoë", 31), ("André", 28.5)], [("Zoë", -2), ("Cis", 12)]]
LAYOUTS = {
    "dates": "Datum;Spel;Speler;Score\n2/4/2022;Dam;Zoë;31\n2/4/2022;Dam;André;28,5\n"
    "9/4/2022;Dam;Zoë;-2\n9/4/2022;Dam;Cis;12",
    "rounds": "Speeldag;Tafel;Naam;Punten\n1;1;Zoë;31\n1;1;André;28,5\n2;1;Zoë;-2\n2;1;Cis;12",
    "pools": "Poule;Speler;Score\nA;Zoë;31\nA;André;28,5\nB;Zoë;-2\nB;Cis;12",
    "ids": "ID;Game;Player;Score\n7;Dam;Zoë;31\n7;Dam;André;28,5\n8;Dam;Zoë;-2\n8;Dam;Cis;12",
    "a row a game": "Match ID;Player 1;Score 1;Player 2;Score 2\n1;Zoë;31;André;28,5\n"
    "2;Zoë;-2;Cis;12",
    "names, then scores": "Speler A;Speler B;Score A;Score B\nZoë;André;31;28,5\nZoë;Cis;-2;12",
    "a column a player": "Datum;Zoë;André;Cis\n2/4/2022;31;28,5;-\n9/4/2022;-2;-;12",
    "only players": "Zoë;André;Cis\n31;28,5;x\n-2;x;12",
    "titles between": "Speeldag 1\nTafel;Speler;Score\n1;Zoë;31\n1;André;28,5\n\n"
    "Speeldag 2\nTafel;Speler;Score\n1;Zoë;-2\n1;Cis;12",
}
MORE_LAYOUTS = {
    "dates under any heading": LAYOUTS["dates"].replace("Datum", "Wanneer"),
    "a date written twice": LAYOUTS["dates"].replace("2/4/2022;Dam;A", "02-04-22;Dam;A"),
    "merged rounds": "Ronde;Tafel;Naam;Score\n1;1;Zoë;31\n;;André;28,5\n2;1;Zoë;-2\n;;Cis;12",
    "a date once": "Datum;Tafel;Naam;Score\n2 april;1;Zoë;31\n;1;André;28,5\n;2;Zoë;-2\n;2;Cis;12",
    "titles alone": "Tafel 1\nSpeler;Score\nZoë;31\nAndré;28,5\nTafel 2\nZoë;-2\nCis;12",
    "free titles": "Lente\nSpeler;Score\nZoë;31\nAndré;28,5\n\nZomer\nSpeler;Score\nZoë;-2\nCis;12",
    "empty seats": "Spel;Speler;Score;Speler;Score;Speler;Score\n1;Zoë;31;André;28,5;;\n"
    "2;Zoë;-2;;;Cis;12",
    "twice on a day": "Datum;Zoë;André;Cis\n2/4/2022;31;28,5;\n2/4/2022;-2;;12",
    "totals": "Spel;Zoë;André;Cis;Totaal\n1;31;28,5;;59,5\n2;-2;;12;10\nTotaal;29;28,5;12;69,5",
    "a bare total": "Spel;Zoë;André;Cis\n1;31;28,5;\n2;-2;;12\n;29;28,5;12",
    "other players below": "Spel;Zoë;André\n1;31;28,5\nSpel;Zoë;Cis\n2;-2;12",
    "a title above players": "Lente van de club\n\n" + LAYOUTS["a column a player"],
    "scores by name": "Spel;Score Zoë;André score;Cis (pt)\n1;31;28,5;\n2;-2;;12",
    "a column a game": "Speler;Spel 1;Spel 2;Totaal\nZoë;31;-2;29\nAndré;28,5;;28,5\nCis;;12;12",
    "a line a game": "2022-04-02 : Zoë 31 , André 28,5\nTafel 2: Zoë: -2; Cis (12)",
    "lines under rounds": "Ronde 1\nT1: Zoë 31, André 28,5\nRonde 2\nT1: Zoë -2, Cis 12",
    "a line a player": "Tafel 1\nZoë 31\nAndré: 28,5\n\nFinale\nZoë -2\nCis - 12",
    "an empty corner": ";Zoë;André;Cis\nT1;31;28,5;\nT2;-2;;12",
    "dated titles": LAYOUTS["titles between"].replace("dag 2", "dag 2;9/4/2022"),
    "headings of two words": LAYOUTS["rounds"].replace("Speeldag", "Naam ronde"),
    "dates and no header": "2/4;1;Zoë;31\n2/4;1;André;28,5\n9/4;1;Zoë;-2\n9/4;1;Cis;12",
    "scores swapped": "Speler 1;Speler 2;Score 2;Score 1\nZoë;André;28,5;31\nZoë;Cis;12;-2",
    "sides": "Zwart;Wit;Score wit;Score zwart\nZoë;André;28,5;31\nZoë;Cis;12;-2",
    "a remark like a total": "Spel;Datum;Speler;Score;Nota\n1;1/4/22;Zoë;31;\n"
    "1;;André;28,5;gemiddelde\n2;2/4/22;Zoë;-2;\n2;;Cis;12;",
    "figures below": LAYOUTS["a column a player"]
    + "\nStand;29;28,5;12\nGem.;14,5;28,5;12\nWins;1;0;1",
    "figures beside": "Spel;Zoë;André;Cis;Hoogste;Inleg\n1;31;28,5;;31;50\n2;-2;;12;12;50",
    "a column a round": "Nr;Speler;Ronde 1;Ronde 2;Totaal\n1;Zoë;31;-2;29\n"
    "2;André;28,5;;28,5\n3;Cis;;12;12",
    "a column a code": "De Troef\nNaam;SD1;SD2;Totaal\nZoë;31;-2;29\nAndré;28,5;;28,5\nCis;;12;12",
    "units in a line": "T1: Zoë 31 ptn en André 28,5 ptn\nT2: Zoë -2 ptn en Cis 12 ptn",
    "numbered tables": "Nr;Speler;Ronde 1\n1;Zoë;31\n1;André;28,5\n2;Zoë;-2\n2;Cis;12",
    "a column a date": "Speler;2/4/2022;9/4/2022\nZoë;31;-2\nAndré;28,5;\nCis;;12",
    "a total in a line": "T1: Zoë 31, André 28,5, totaal 59,5\nT2: Zoë -2, Cis 12",
    "ranked lines under two titles": "Ronde 1\nTafel 1\n1. Zoë 31\n2. André 28,5\n"
    "Ronde 2\nTafel 1\nZoë -2\nCis 12",
    "numbered scores beside sides": "Uit;Score 1;Thuis;Score 2\nZoë;31;André;28,5\nZoë;-2;Cis;12",
    "parts of a score": "Tafel;Speler;R1;R2;Totaal\n1;Zoë;1;30;31\n1;André;8,5;20;28,5\n"
    "2;Zoë;-1;-1;-2\n2;Cis;6;6;12",
    "a total that counts players": "Spel;Speler;Score;Nota\n1;Zoë;31;\n1;André;28,5;\n2;Zoë;-2;\n"
    "2;Cis;12;\n;4;69,5;Totaal",
    "no header": "T1;Zoë;31;André;28,5\nT2;Zoë;-2;Cis;12",
}


def games(raw, **answers):
    found = games_of(read_results(raw, Answers(**answers)))
    return [[(row.player, row.score) for row in game] for game in found]


def ranks(raw, **answers):
    (game,) = games_of(read_results(raw, Answers(**answers)))
    return {row.player: rank for row, rank in zip(game, ranks_in(game), strict=True)}


def titles(raw):
    return [game[0].game for game in games_of(read_results(raw))]


@pytest.mark.parametrize("layout", LAYOUTS | MORE_LAYOUTS)
def test_a_layout_gives_its_games(layout):
    assert games((LAYOUTS | MORE_LAYOUTS)[layout]) == TWO_GAMES


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", ["\t", ",", "|", "   ", " "])
def test_any_separator(layout, separator):
    assert games(LAYOUTS[layout].replace(",", ".").replace(";", separator)) == TWO_GAMES


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac_roman", "cp850"])
def test_any_encoding(layout, encoding):
    assert games(f"sep=;\r\n{LAYOUTS[layout]}".encode(encoding)) == TWO_GAMES


def test_a_title_says_what_its_numbers_are():
    assert titles(LAYOUTS["rounds"]) == ["Speeldag 1 · Tafel 1", "Speeldag 2 · Tafel 1"]


def test_a_files_title_names_no_game():
    assert titles("Speeldag 3\nTafel;Naam;Score\n1;An;3\n1;Jo;2") == ["1"]


@pytest.mark.parametrize("date", ["2/4/2022", "02-04-22", "za 2 april 2022", "April 2, 2022"])
def test_a_date_has_one_key(date):
    assert title_key(date) == title_key("2022-04-02")


def test_one_cell_with_both_scores():
    assert games("Ronde;Wit;Zwart;Uitslag\n1;An;Jo;½-½\n1;Els;Cis;0 - 1") == [
        [("An", 0.5), ("Jo", 0.5)],
        [("Els", 0), ("Cis", 1)],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Tafel;Naam;Voornaam;Score\n1;De Smet;An;31\n1;De Smet;Jan;28",
        "Game;First name;Surname;Score\n1;An;De Smet;31\n1;Jan;De Smet;28",
        "Spel;Naam;Achternaam;Score\n1;An;De Smet;31\n1;Jan;De Smet;28",
        "Spel;Achternaam;Tussenvoegsel;Voornaam;Score\n1;Smet;De;An;31\n1;Smet;De;Jan;28",
        "Spel;Speler;Voornaam;Score\n1;De Smet;An;31\n1;De Smet;Jan;28",
        "Spel;Voornaam;Speler;Score\n1;An;An De Smet;31\n1;Jan;Jan De Smet;28",
        "Spel;Speler;Naam;Voornaam;Score\n1;An De Smet;S;Anneke;31\n1;Jan De Smet;S;J;28",
        "Voornaam 1;Naam 1;Score 1;Voornaam 2;Naam 2;Score 2\nAn;De Smet;31;Jan;De Smet;28",
    ],
)
def test_first_and_last_names(text):
    assert games(text) == [[("An De Smet", 31), ("Jan De Smet", 28)]]


@pytest.mark.parametrize(
    "text",
    [
        "Spel;Plaats;Speler;Score\nT1;1;An;30\nT1;2;Jo;30\nT1;3;Cis;20",
        "Game;Player;Rank\nT1;Cis;3rd\nT1;An;1st\nT1;Jo;2nd",
        "T1;An;1ste\nT1;Jo;2e\nT1;Cis;3de",
        "Datum;1e;2e;3e;4e\n2/4/2022;An;Jo;Cis;",
        "3de;2de;1ste\nCis;Jo;An",
        "Winnaar;Tweede;Derde\nAn;Jo;Cis",
        "Spel;Plaats 1;Plaats 2;Plaats 3\n1;An;Jo;Cis",
        "Speler 1;Plaats 1;Speler 2;Plaats 2;Speler 3;Plaats 3\nJo;2;An;1;Cis;3",
        "Spel;Speler;Score;Plaats\nT1;An;30;1\nT1;Jo;25;\nT1;Cis;20;DNF",
        "Spel;Speler;Score;Plaats\nT1;An;30;Gent\nT1;Jo;25;Gent\nT1;Cis;20;Gent",
        "Spel;Speler;Score\nT1;An;3\nT1;Jo;2\nT1;Cis;1",
    ],
)
def test_places(text):
    assert ranks(text) == {"An": 1, "Jo": 2, "Cis": 3}


@pytest.mark.parametrize(("winner", "rank"), [("jo", 2), ("remise", 1)])
def test_a_column_of_winners(winner, rank):
    assert ranks(f"Speler 1;Speler 2;Winnaar\nAn;Jo;{winner}") == {"An": rank, "Jo": 1}


@pytest.mark.parametrize(("answer", "count"), [("apart", 2), ("same", 1)])
def test_a_title_that_comes_back(answer, count):
    text = "Spel;Speler;Score\nDam;An;9\nDam;Jo;8\n\nDam;Els;7\nDam;Cis;6"
    assert examine(text, Answers()).refusal.topic == "repeats"
    assert len(games(text, repeats=answer)) == count


def test_a_table_sorted_by_player():
    assert len(games("Spel;Speler;Score\n1;An;9\n2;An;8\n1;Jo;7\n2;Jo;6")) == 2


def test_a_table_sorted_by_score():
    rows = "".join(f"{1 + n // 2 % 2};Speler {chr(65 + n)};{40 - n}\n" for n in range(8))
    assert list(map(len, games(f"Spel;Speler;Score\n{rows}"))) == [4, 4]


@pytest.mark.parametrize(
    "text",
    ["Datum;Loser;Winner\n1/4/22;Jo;An", "Datum;Winner;Score;Opponent;Score\n1/4/22;An;9;Jo;4"],
)
def test_the_winner_wins_wherever_the_column_stands(text):
    assert ranks(text) == {"An": 1, "Jo": 2}


def test_a_forum_name_gets_no_first_name():
    text = "Spel;Speler;Voornaam;Score\n1;dragon84;An;9\n1;Maes;Jo;8"
    assert games(text) == [[("dragon84", 9), ("Jo Maes", 8)]]


def test_a_return_match_is_another_game():
    assert len(games("Speler;Tegenstander;Uitslag\nAn;Jo;1-0\nJo;An;1-0")) == 2


def test_som_plays_too():
    assert games("T1: An 31, Jo 28, Som 40") == [[("An", 31), ("Jo", 28), ("Som", 40)]]


def test_shared_places():
    assert ranks("Spel;Naam;Plaats\n1;An;=1\n1;Jo;=1\n1;Cis;2") == {"An": 1, "Jo": 1, "Cis": 3}


@pytest.mark.parametrize("text", ["T1;An;1\nT1;Jo;2", "Spel;An;Jo\nT1;1;2", "T1: An 1, Jo 2"])
class TestBareNumbers:
    def test_are_a_question(self, text):
        with pytest.raises(Question, match="places, where 1 wins"):
            read_results(text)

    def test_as_places(self, text):
        assert ranks(text, numbers="places") == {"An": 1, "Jo": 2}

    def test_as_scores(self, text):
        assert ranks(text, numbers="scores") == {"An": 2, "Jo": 1}


@pytest.mark.parametrize(("role", "rank"), [(Role.PLACE, 1), (Role.IGNORED, 2)])
def test_places_against_the_scores(role, rank):
    text = "Spel;Plaats;Speler;Score\n1;1;An;10\n1;2;Jo;30"
    assert examine(text, Answers()).refusal.column == "Plaats"
    assert ranks(text, columns={"Plaats": role})["An"] == rank


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [("Opmerking", "laat", ""), ("ID", "1", "2"), ("Datum", "2/4/22", "3/4/22"), ("", "x", "y")],
)
def test_an_unused_column_is_named(heading, one, other):
    reading = examine(f"{heading};Spel;Speler;Score\n{one};1;An;9\n{other};1;Jo;8", Answers())
    assert (len(games_of(reading.rows)), reading.ignored_columns) == (1, [heading or "A"])


def test_columns_can_be_chosen():
    columns = {"Wie": Role.PLAYER, "Zaal": Role.GAME, "Hoeveel": Role.SCORE}
    text = "Zaal;Wie;Hoeveel\nA;Zoë;31\nA;André;28,5\nB;Zoë;-2\nB;Cis;12"
    assert games(text, columns=columns) == TWO_GAMES


def test_a_game_yet_to_play_is_named():
    assert examine("Spel;An;Jo\n1;9;8\n2;;", Answers()).unplayed == {"": [3]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Spel;An;Jo;Cis\n1;9;8;7\n2;9;8;7\n3;9;acht;7", "Row 4: The score “acht”"),
        ("Spel;An;Jo;Cis\n1;9;8;DNF", "Row 2: The score “DNF”"),
        ("Spel An Jo Cis\n1 9 8 7\n2 9 8", "Row 3: There are fewer cells"),
        ("Spel,An,Jo\n1,9,5,8", "Row 2: There are more cells"),
        ("Speler 1;Score 1;Speler 2;Score 2\nAn;9;Jo;", "Row 2: The score is missing"),
        ("Speler 1;Score 1;Speler 2;Score 2\nAn;9;;8", "Row 2: The player is missing"),
        ("Spel;Speler;Plaats\n1;An;1\n1;Jo;", "Row 3: The place is missing"),
        ("Spel;Speler;Plaats\n1;An;1\n1;Jo;3", "Row 3: There is no place 3"),
        ("Spel;Speler;Score\n1;#REF!;1\n1;Jo;3", "Row 2: “#REF!” comes from a formula"),
        ("T1: An 9, Jo 8\nT2: An 9, Jo", "Row 2: Write each game like this"),
        ("Speler 1;Speler 2;Winnaar\nAn;Jo;Els", "Row 2: The winner “Els”"),
        ("Speler;Score;;Speler;Score\nAn;9;;Els;7\nJo;8;;Cis;6", "side by side"),
        ("Spel;An;Jo;Cis\n1;31;28;ca. 9", "What is in the column “Cis”?"),
        ("Potje;An;Jo\n1;31;28\n2;9;8", "What is in the column “Potje”?"),
        ("Tafel 1\nAn 9\nJo 8\nEls\nCis 7", "not clear"),
        ("Spel;Naam;Groep;Score\n1;An;A;9\n1;Jo;B;8\n1;Els;A;7\n1;Cis;B;6", "“Groep” tell games"),
        ("Spel;Naam;Tijd;Score\n1;An;45;9\n1;Jo;45;8\n1;Els;50;7\n1;Cis;50;6", "“Tijd” tell games"),
        (";An;Jo;Cis\nAn;x;1;0\nJo;0;x;1\nCis;1;0;x", "from both sides"),
        ("Datum;Speler;Tegenstander;Uitslag\n1/4;An;Jo;1-0\n1/4;Jo;An;0-1", "from both sides"),
        ("Speler;Score\nAn;9\nJo;8", "Which column tells the games apart?"),
        ("Tafel;Wie;Kaarten;Dieren\n1;An;9;5\n1;Jo;8;4", "What is in the column “Wie”?"),
        (LAYOUTS["dates"] + "\n16/4/2022;Dam;Els;5", "Does the column “Datum” tell games apart?"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read_results(text)
    assert cause in str(refused.value.reason)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(
    st.sampled_from(list((LAYOUTS | MORE_LAYOUTS).values())),
    st.integers(0, 120),
    st.text("\"';,:\t\n .-1²x#[]", max_size=4),
    st.dictionaries(
        st.sampled_from(["A", "Spel", "Speler", "Score", "Zoë"]), st.sampled_from(Role)
    ),
)
def test_damage_gives_whole_rows_or_a_refusal(text, at, noise, columns):
    rows = examine(text[:at] + noise + text[at:], Answers(columns=columns)).rows
    assert all(row.game and row.player and (row.place or row.score is not None) for row in rows)
