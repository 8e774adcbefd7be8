"""A mail's body as lines, in which whatever the mail marks as quoted starts with ">"."""

import re
from collections.abc import Mapping
from itertools import groupby

from app.replies.mime import CUT, Part

_MOST_TAGS = 10_000
_BLOCKS = {"blockquote", "div", "dd", "dt", "h2", "h3", "h4", "hr", "li", "p", "pre", "table", "tr"}
_UNSEEN = {"del", "s", "script", "strike", "style", "title"}
_QUOTE_CLASS = re.compile(r"yahoo_quoted|protonmail_quote")
_KEEPS_LINES = re.compile(r"white-space: ?pre")


def lines_of(part: Part) -> list[str]:
    text = part.text()
    if part.head.get_content_subtype() == "html":
        # Imported here: it takes 5 MB, and only a site that reads mail needs it.
        from lxml import etree  # type: ignore[import-untyped]

        # The parser's time grows with the square of the number of tags that are left open.
        pieces = text.split("<", _MOST_TAGS)
        if len(pieces) > _MOST_TAGS:
            text = "<".join(pieces[:-1]) + f" {CUT}"
        parser = etree.HTMLParser(target=_HtmlLines(), encoding="utf-8", no_network=True)
        lines: list[str] = etree.fromstring(f"<html>{text}".encode(), parser)
        return lines
    if part.parameter("format").lower() == "flowed":
        return _unfold(text.splitlines(), part.parameter("delsp").lower() == "yes")
    return text.splitlines()


def _unfold(lines: list[str], delete_space: bool) -> list[str]:
    """Join flowed lines (RFC 3676): one that ends in a space goes on, within a quoting depth."""
    unfolded = []
    for depth, run in groupby(lines, lambda line: len(line) - len(line.lstrip(">"))):
        pieces = []
        for line in run:
            text = line[depth:].removeprefix(" ")
            flows = text.endswith(" ") and text != "-- "
            pieces.append((text[:-1] if delete_space else text) if flows else f"{text}\n")
        mark = "> " if depth else ""
        unfolded += [mark + line for line in "".join(pieces).splitlines()]
    return unfolded


class _HtmlLines:
    """A target for lxml's parser that collects lines of text, without building a tree."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._words: list[str] = []
        # For each open element: whether its text is quoted, is unseen, and keeps its lines.
        self._open = [(False, False, False)]
        self._in_our_mail = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _BLOCKS or tag in ("br", "h1"):
            self._end_line(even_if_empty=tag == "br")
        quoted, unseen, keeps_lines = self._open[-1]
        # Our mails open with the game's title, which anyone may have chosen, as their heading.
        self._in_our_mail |= tag == "h1" and not quoted
        self._open.append(
            (
                quoted
                or tag == "blockquote"
                or bool(_QUOTE_CLASS.search(attributes.get("class", ""))),
                unseen or tag in _UNSEEN,
                keeps_lines
                or tag == "pre"
                or bool(_KEEPS_LINES.search(attributes.get("style", ""))),
            )
        )
        if tag == "a" and attributes.get("href", "").startswith("http"):
            self.data(" <link> ")  # So that the label of one of our buttons is no move.
        elif tag in ("td", "th"):
            self.data(" ")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        if tag == "p":
            self._end_line(even_if_empty=True)
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        _quoted, unseen, keeps_lines = self._open[-1]
        if unseen or self._in_our_mail:
            return
        *whole, rest = text.split("\n") if keeps_lines else [text]
        for line in whole:
            self._words.append(line)
            self._end_line(even_if_empty=True)
        self._words.append(rest)

    def close(self) -> list[str]:
        self._end_line()
        return self._lines

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self._words).split())
        self._words.clear()
        if line or even_if_empty:
            self._lines.append(f"> {line}" if self._open[-1][0] else line)
