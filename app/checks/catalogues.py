"""Reading the messages in code and templates, and their translations in catalogues."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from babel.messages import extract
from babel.messages.pofile import escape, read_po
from jinja2.ext import babel_extract

from app import language

Forms = tuple[str, ...]  # One text, or a singular and a plural.

TEMPLATE_SUFFIXES = (".html", ".txt", ".svg")
_KEYWORDS = {"_": None, "ngettext": (1, 2)}


@dataclass(frozen=True)
class Entry:
    catalogue: Path
    english: Forms
    dutch: Forms
    fuzzy: bool

    @property
    def is_translated(self) -> bool:
        return all(self.dutch) and len(self.dutch) == len(self.english) and not self.fuzzy


def messages_in(source: Path) -> list[Forms]:
    method: Any = _extract_python if source.suffix == ".py" else babel_extract
    with source.open("rb") as file:
        # Unless told otherwise, Jinja passes over a broken template in silence.
        found = extract.extract(method, file, _KEYWORDS, options={"silent": "false"})
        return list(dict.fromkeys(_forms(message) for _line, message, _notes, _context in found))


def entries_in(catalogue: Path) -> list[Entry]:
    with catalogue.open("rb") as file:
        return [
            Entry(catalogue, _forms(message.id), _forms(message.string or ""), message.fuzzy)
            for message in read_po(file, abort_invalid=True)
            if message.id
        ]


def stanza(forms: Forms) -> str:
    if len(forms) == 1:
        return f'msgid {escape(forms[0])}\nmsgstr ""'
    one, many = map(escape, forms)
    return f'msgid {one}\nmsgid_plural {many}\nmsgstr[0] ""\nmsgstr[1] ""'


def gaps_in(text: str) -> set[str] | None:
    """The names between braces, or None if the braces do not match."""
    try:
        return language.gaps_in(text)
    except ValueError:
        return None


def _extract_python(file: IO[bytes], *_: object, **__: object) -> Iterator[tuple[object, ...]]:
    # Babel's own method misses a message in an f-string, or in a call within another message.
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _KEYWORDS:
            texts = tuple(arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, call.func.id, texts, []


def _forms(message: str | Sequence[str]) -> Forms:
    return (message,) if isinstance(message, str) else tuple(message)
