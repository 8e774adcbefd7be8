"""Check the Dutch catalogues against the messages in code and templates.

Run it as `python -m tools.catalogues [PATH ...]`. The exit status is 1 if anything is wrong.
"""

import argparse
import ast
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import IO, Any

from babel.messages import extract
from babel.messages.pofile import escape, read_po
from jinja2 import TemplateSyntaxError
from jinja2.ext import babel_extract

from app.language import catalogue_files
from app.resources import PACKAGE, TEMPLATES

Forms = tuple[str, ...]  # One text, or a singular and a plural.

_KEYWORDS = {"_": None, "ngettext": (1, 2)}
_TEMPLATE_SUFFIXES = (".html", ".txt", ".svg")


@dataclass(frozen=True)
class Entry:
    catalogue: Path
    english: Forms
    dutch: Forms
    fuzzy: bool

    @property
    def is_translated(self) -> bool:
        return all(self.dutch) and len(self.dutch) == len(self.english) and not self.fuzzy


def source_files() -> list[Path]:
    templates = [path for path in TEMPLATES.rglob("*") if path.suffix in _TEMPLATE_SUFFIXES]
    return sorted([*PACKAGE.rglob("*.py"), *templates])


def find_problems(
    sources: Iterable[Path], catalogues: Iterable[Path], only: Sequence[Path] = ()
) -> list[str]:
    """A paragraph for each problem; with `only`, for those that concern these files or folders."""

    def is_wanted(path: Path) -> bool:
        return not only or any(path.is_relative_to(limit) for limit in only)

    problems = []
    used: dict[Path, list[Forms]] = {}
    for source in sources:
        try:
            used[source] = _messages(source)
        except (SyntaxError, TemplateSyntaxError) as error:
            if is_wanted(source):
                problems.append(f"# Cannot read {_name(source)}, line {error.lineno}: {error}")
    used_here = {source: messages for source, messages in used.items() if is_wanted(source)}
    texts_here = {forms[0] for messages in used_here.values() for forms in messages}
    entries = [entry for catalogue in catalogues for entry in _entries(catalogue)]
    entries_here = [e for e in entries if is_wanted(e.catalogue) or e.english[0] in texts_here]
    return [
        *problems,
        *_untranslated(used_here, entries),
        *_unused(entries_here, {forms for messages in used.values() for forms in messages}),
        *_doubled(entries, {entry.english[0] for entry in entries_here}),
        *_wrong_gaps(entries_here),
    ]


def _messages(source: Path) -> list[Forms]:
    method: Any = _extract_python if source.suffix == ".py" else babel_extract
    with source.open("rb") as file:
        # Unless told otherwise, Jinja passes over a broken template in silence.
        found = extract.extract(method, file, _KEYWORDS, options={"silent": "false"})
        return list(dict.fromkeys(_forms(message) for _line, message, _notes, _context in found))


def _extract_python(file: IO[bytes], *_: object, **__: object) -> Iterator[tuple[object, ...]]:
    # Babel's own method misses a message in an f-string, or in a call within another message.
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _KEYWORDS:
            texts = tuple(arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, call.func.id, texts, []


def _entries(catalogue: Path) -> list[Entry]:
    with catalogue.open("rb") as file:
        return [
            Entry(catalogue, _forms(message.id), _forms(message.string or ""), message.fuzzy)
            for message in read_po(file, abort_invalid=True)
            if message.id
        ]


def _untranslated(used: dict[Path, list[Forms]], entries: list[Entry]) -> Iterator[str]:
    # A message is offered once, so that pasting every stanza does not double it.
    done = {entry.english for entry in entries if entry.is_translated}
    for source, messages in used.items():
        if stanzas := [_stanza(forms) for forms in messages if forms not in done]:
            yield f"# No Dutch for {_name(source)}\n" + "\n\n".join(stanzas)
        done.update(messages)


def _unused(entries: list[Entry], used: set[Forms]) -> Iterator[str]:
    for entry in entries:
        if entry.english not in used:
            yield f"# No longer used, in {_name(entry.catalogue)}: {escape(entry.english[0])}"


def _doubled(entries: list[Entry], texts: set[str]) -> Iterator[str]:
    places = defaultdict(list)
    for entry in entries:
        places[entry.english[0]].append(_name(entry.catalogue))
    for text in sorted(texts):
        if len(places[text]) > 1:
            yield f"# In more than one catalogue ({', '.join(places[text])}): {escape(text)}"


def _wrong_gaps(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        for english, dutch in zip(entry.english, entry.dutch, strict=False):
            gaps = _gaps(dutch)
            if dutch and (gaps is None or gaps != _gaps(english)):
                both = f"{escape(english)} and {escape(dutch)}"
                yield f"# Gaps differ, in {_name(entry.catalogue)}: {both}"


def _gaps(text: str) -> set[str] | None:
    """The names between braces, or None if the braces do not match."""
    try:
        return {name for _text, name, _format, _how in Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def _stanza(forms: Forms) -> str:
    if len(forms) == 1:
        return f'msgid {escape(forms[0])}\nmsgstr ""'
    one, many = map(escape, forms)
    return f'msgid {one}\nmsgid_plural {many}\nmsgstr[0] ""\nmsgstr[1] ""'


def _forms(message: str | Sequence[str]) -> Forms:
    return (message,) if isinstance(message, str) else tuple(message)


def _name(path: Path) -> str:
    return os.path.relpath(path)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="report only on these files or folders")
    paths = parser.parse_args(arguments).paths
    for path in paths:
        if not path.exists():
            parser.error(f"there is no {path}")
    problems = find_problems(source_files(), catalogue_files("nl"), [p.resolve() for p in paths])
    print("\n\n".join(problems) or "Every message has its Dutch.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
