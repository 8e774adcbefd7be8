"""Checks of a game's templates, in the pages and mails that include them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import cycle
from typing import NamedTuple
from xml.etree import ElementTree

from lxml import html  # type: ignore[import-untyped]

from app.checks.check import Failed, brief, check
from app.checks.moments import Moment
from app.checks.pages import MARKUP, Pages
from app.checks.subject import Subject
from app.checks.views import viewer_name, viewers_of
from app.engine.entries import RESIGNED, LogEvent
from app.engine.moves import read_command, split_moves
from app.engine.refusals import UnreadableMove
from app.engine.turns import Seat
from app.language import LANGUAGE_NAMES, LANGUAGES, Language
from app.resources import game_file
from app.service.refusals import NotFound
from app.web.game_files import game_picture

Parts = dict[str, Callable[[], str]]
_IN_STYLES = re.compile(r"""url\(\s*["']?(\w[^:"')]*)["']?\s*\)""")


class _Shown(NamedTuple):
    moment: Moment
    viewer: Seat | None
    where: str
    part: str
    text: str


@check("Its pages and mails render for everyone, in each language", stops=True)
def rendering(game: Subject) -> str:
    cover = game_file(game.rules, "cover.svg")
    try:
        ElementTree.parse(cover)
    except ElementTree.ParseError as error:
        raise Failed(f"A browser cannot show {cover}: {error}.") from None
    return f"{len(_everything(game))} of them"


@check("Its pages have no inline style or script")
def no_inline(game: Subject) -> None:
    for shown, element in _elements(game):
        is_mail = shown.part == "HTML mail"
        has_style = element.tag == "style" or "style" in element.attrib
        has_script = (
            (element.tag == "script" and (is_mail or "src" not in element.attrib))
            or any(name.startswith("on") for name in element.attrib)
            or element.get("href", "").startswith("javascript:")
        )
        if has_script:
            raise Failed(f"Browsers block this script: {_quoted(element)}")
        if has_style and not is_mail:
            raise Failed(f"Browsers block this style, so move it to board.css: {_quoted(element)}")


@check("A player's name stays text")
def escaping(game: Subject) -> None:
    for _shown, element in _elements(game):
        if MARKUP in (element.tag, *element.attrib):
            raise Failed(
                f"A name has become markup: {_quoted(element.getparent())}\n"
                "Do not mark it `|safe`, put attributes in quotes, and include no .txt template "
                "in an .html one, since that is not escaped."
            )


@check("Its pictures exist")
def pictures(game: Subject) -> None:
    folder = f"/boards/{game.rules.name}/"
    addresses = {
        value.removeprefix(folder)
        for _shown, element in _elements(game)
        for value in element.attrib.values()
        if value.startswith(folder)
    }
    game.forget_trail()
    styles = game_file(game.rules, "board.css").read_text(encoding="utf-8")
    addresses |= {f"v{game.rules.version}/{name}" for name in _IN_STYLES.findall(styles)}
    for address in sorted({re.split("[?#]", each)[0] for each in addresses}):
        try:
            game_picture(game.rules.name, address)
        except NotFound:
            name = address.removeprefix(f"v{game.rules.version}/")
            raise Failed(
                f"The picture “{name}” cannot be served. Put it in `templates/`, with only ASCII "
                "letters, digits, `.`, `-` and `_` in its name, and no Jinja in it."
            ) from None


@check("Its board has a working button for each offer that is `on_board`")
def buttons(game: Subject) -> None:
    game.require_listed_moves()
    for shown in (each for each in _everything(game) if each.part == "table page"):
        game.at(shown.moment)
        game.doing = shown.where
        fields = html.document_fromstring(shown.text).xpath("//*[@name='move'][not(@disabled)]")
        values = [value for each in fields for value in each.xpath("@value | .//option/@value")]
        playable = {_moves_in(game, value) for value in values}
        for offer in game.sight(shown.moment, shown.viewer).offers:
            # A button may go on with further moves.
            moves = _moves_in(game, ";".join(offer.moves))
            if offer.on_board and not any(each[: len(moves)] == moves for each in playable):
                raise Failed(
                    f"The offer “{offer.label}” is `on_board`, so the page adds no button for it, "
                    f'and board.html has no <button name="move" value="{";".join(offer.moves)}">.'
                )


def _moves_in(game: Subject, value: str) -> tuple[str, ...]:
    try:
        return tuple(read_command(m) or str(game.rules.read_move(m)) for m in split_moves(value))
    except UnreadableMove as refusal:
        raise Failed(f"`read_move` cannot read the button “{value}”: {refusal}") from None


def _quoted(element: html.HtmlElement) -> str:
    return brief(" ".join(html.tostring(element, encoding="unicode", with_tail=False).split()))


def _elements(game: Subject) -> Iterator[tuple[_Shown, html.HtmlElement]]:
    for shown in _everything(game):
        if shown.text.strip() and shown.part.endswith(("page", "HTML mail")):
            game.at(shown.moment)
            game.doing = shown.where
            for element in html.document_fromstring(shown.text).iter("*"):
                yield shown, element


@lru_cache(maxsize=1)
def _everything(game: Subject) -> list[_Shown]:
    found = []
    for moment, viewer, language, parts_of in _occasions(game):
        game.at(moment)
        for part, rendered in parts_of(Pages(game, moment, viewer, language), language).items():
            game.doing = f"In the {part} for {viewer_name(viewer)}, in {LANGUAGE_NAMES[language]}."
            found.append(_Shown(moment, viewer, game.doing, part, rendered()))
    return found


def _occasions(
    game: Subject,
) -> Iterator[tuple[Moment, Seat | None, Language, Callable[[Pages, Language], Parts]]]:
    """Each kind of moment for each kind of viewer, and then moments from all the other games."""
    first = game.playouts[0]
    for language in LANGUAGES:
        yield first.moments[0], "A", language, _introduction
        for moment in _kinds_of_moment(game):
            for viewer in viewers_of(moment):
                yield moment, viewer, language, _table
            if game.rules.is_refereed:
                yield moment, None, language, _referees_table
    languages = cycle(LANGUAGES)
    for viewer in (None, "A", "A"):
        for moment in (*first.sample(1), first.end):
            yield moment, viewer, next(languages), _past
        next(languages)
    for number, moment in enumerate([*game.sample(2), *(each.end for each in game.tables)]):
        viewers = viewers_of(moment)
        yield moment, viewers[number % 3 % len(viewers)], next(languages), _table


def _kinds_of_moment(game: Subject) -> Iterator[Moment]:
    """The opening, a move that is not public yet, a resignation and the end."""
    playout = game.tables[:2][-1]
    yield playout.moments[0]
    yield from [each for each in playout.moments if each.match.drafts][-1:]
    for moment in playout.sample(1):
        yield game.after(moment, LogEvent(RESIGNED, moment.turns.seats[-1]))
    yield playout.end


def _introduction(pages: Pages, language: Language) -> Parts:
    texts = (f"{stem}.{language}.txt" for stem in ("pitch", "brief"))
    return {"rules page": pages.rules} | {name: partial(pages.own, name) for name in texts}


def _table(pages: Pages, _language: Language) -> Parts:
    return {
        "table page": pages.table,
        "plan page": pages.plan,
        "text mail": partial(pages.mail, "txt"),
        "HTML mail": partial(pages.mail, "html"),
        "forum post": pages.post,
    }


def _referees_table(pages: Pages, _language: Language) -> Parts:
    return {"game master's page": pages.as_referee().table}


def _past(pages: Pages, _language: Language) -> Parts:
    return {
        "log page": pages.log,
        "playback page": partial(pages.recap, 1),
        "first replay page": partial(pages.replay, 0),
        "middle replay page": partial(pages.replay, 0.5),
    }
