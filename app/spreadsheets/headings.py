"""What a heading or a title means, in Dutch or English."""

import re
from functools import lru_cache
from typing import NamedTuple

from app.spreadsheets.dates import date_key

_TIMES = "time tijd uur tijdstip timestamp tijdstempel"
_WORDS = {
    "game": "game spel partij gameid gamename spelnaam spelnr spelnummer",
    "table": "match wedstrijd table tafel",
    "round": "round ronde speeldag matchday speelronde",
    "date": "date datum speeldatum gamedate playdate dateplayed playedon gespeeldop",
    "pool": "pool poule group groep reeks division divisie heat week session sessie avond "
    "speelavond evening day dag event tournament toernooi tornooi season seizoen "
    "matchid matchno matchnr matchnumber gameno gamenr gamenumber playid tableid tableno "
    "tablenumber tafelnr tafelnummer partijnr partijnummer wedstrijdnr wedstrijdnummer spelid "
    "roundno rondenr",
    # These may number the games, but just as well the rows or the players.
    "serial": f"id nr no nummer number volgnummer {_TIMES}",
    "player": "player speler playername spelernaam spelersnaam",
    "name": "name naam deelnemer",
    "member": "participant lid member fullname volledigenaam naamspeler displayname weergavenaam "
    "naamenvoornaam voornaamennaam",
    "side": "opponent tegenstander white wit black zwart home thuis away uit",
    "first_name": "firstname givenname forename voornaam roepnaam",
    "infix": "tussenvoegsel tussenvoegsels tussenv voorvoegsel",
    "last_name": "lastname surname familyname achternaam familienaam",
    "score": "score scores eindscore finalscore",
    "points": "points punten",
    "side_score": "playerscore scoreplayer scorespeler spelerscore puntenspeler spelerpunten "
    "playerpoints scorewit scorezwart whitescore blackscore scorethuis scoreuit homescore "
    "awayscore winnerscore loserscore scorewinnaar scoreverliezer scoretegenstander opponentscore",
    "result": "result results resultaat uitslag pt pts ptn pnt vp",
    "total": "total totaal totalscore totaalscore eindtotaal sum som",
    "place": "place plaats rank rang ranking position positie pos placing placement finish "
    "eindplaats rangschikking plek",
    "winner": "winner winnaar gewonnendoor wonby",
    "finisher": "loser verliezer first second third fourth fifth sixth runnerup "
    "eerste tweede derde vierde vijfde zesde",
    "email": "email mail emailaddress emailadres mailadres emailvalue",
    "other": "note notes remark remarks comment comments opmerking opmerkingen notitie notities "
    "commentaar duration duur speelduur minutes minuten length players spelers aantal "
    "aantalspelers rounds rondes turns beurten average gemiddelde year jaar location locatie "
    "venue seat stoel phone telefoon tel gsm stand standings klassement wins gewonnen "
    "overwinningen played gespeeld gem avg highest hoogste lowest laagste winning winnende "
    "difference verschil margin stake inleg",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_SEATS = {
    1: "first eerste winner winnaar gewonnendoor wonby white wit home thuis player speler",
    2: "second tweede runnerup black zwart away uit opponent tegenstander",
    3: "third derde",
    4: "fourth vierde",
    5: "fifth vijfde",
    6: "sixth zesde",
    99: "loser verliezer",
}
_ORDINAL = re.compile(r"\d\d?(e|de|ste|st|nd|rd|th)(plaats|place)?")
_NUMBER = re.compile(r"\d+|(?<=\s)[a-f]$")

# What tells games apart, the best name for a game first.
GAME_KINDS = ("game", "table", "pool", "round", "date", "serial")


class Meaning(NamedTuple):
    kind: str
    """Empty for a heading that is not known."""
    is_numbered: bool = False
    """As in “Player 2”."""


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> Meaning:
    if (word := _word(heading)) in _KINDS:
        return Meaning(_KINDS[word])
    if _ORDINAL.fullmatch(word):
        return Meaning("finisher")
    if heading == "#":
        return Meaning("serial")
    kinds = {_KINDS.get(_word(each), "") for each in heading.split()}
    if kinds <= {*GAME_KINDS, "name"} and kinds - {"name", "serial"} and len(kinds) > 1:
        return Meaning("pool")  # Such as “Datum partij” or “Pool name”.
    kind = _KINDS.get(_word(_NUMBER.sub("", heading.casefold())), "")
    return Meaning(kind, bool(kind))


def meaning(heading: str) -> Meaning:
    return _meaning(heading[:80])


def _word(heading: str) -> str:
    """Reduce a heading to its bare word: “Score (pt):” is “score”."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading).casefold()


def is_a_time(heading: str) -> bool:
    return _word(heading[:80]) in _TIMES.split()


def named_player(heading: str) -> str:
    """The player whom a heading such as “An” or “Score An” names, if it may name one."""
    words = [(word, meaning(word.strip("()")).kind) for word in heading.split()[:10]]
    if meaning(heading).kind or any(kind in ("place", "total", "other") for _word, kind in words):
        return ""
    name = " ".join(word for word, kind in words if kind not in ("score", "points", "result"))
    return name if any(letter.isalpha() for letter in name) else ""


def seat_named(heading: str) -> int | None:
    """Which of a row's players a heading is about: 2 for “Score 2”, “Second” or “Score zwart”."""
    text = heading[:80].casefold()
    if number := _NUMBER.search(text):
        return int(number[0]) if number[0].isdigit() else ord(number[0]) - ord("a") + 1
    word = re.sub("score|punten|points", "", _word(text))
    return next((seat for seat, words in _SEATS.items() if word in words.split()), None)


def title_kind(title: str) -> str:
    """The kind of a title such as “Round 2 (9 April)”, which lasts until the next of its kind."""
    if date_key(title.rstrip(":")):
        return "date"
    first, *rest = title.split(maxsplit=2) or [""]
    is_numbered = rest and (rest[0][0].isdigit() or len(rest[0].rstrip(":,")) == 1)
    return first.casefold() if is_numbered and meaning(first).kind in GAME_KINDS else ""
