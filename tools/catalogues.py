"""Check the Dutch catalogues against the messages in code and templates.

Run it as `python -m tools.catalogues [PATH ...]`. The exit status is 1 if anything is wrong.
"""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from babel.messages.pofile import escape
from jinja2 import TemplateSyntaxError

from app.checks.catalogues import (
    TEMPLATE_SUFFIXES,
    Entry,
    Forms,
    entries_in,
    gaps_in,
    messages_in,
    stanza,
)
from app.language import catalogue_files
from app.resources import PACKAGE, TEMPLATES


def source_files() -> list[Path]:
    templates = [path for path in TEMPLATES.rglob("*") if path.suffix in TEMPLATE_SUFFIXES]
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
            used[source] = messages_in(source)
        except (SyntaxError, TemplateSyntaxError) as error:
            if is_wanted(source):
                problems.append(f"# Cannot read {_name(source)}, line {error.lineno}: {error}")
    used_here = {source: messages for source, messages in used.items() if is_wanted(source)}
    texts_here = {forms[0] for messages in used_here.values() for forms in messages}
    entries = [entry for catalogue in catalogues for entry in entries_in(catalogue)]
    entries_here = [e for e in entries if is_wanted(e.catalogue) or e.english[0] in texts_here]
    return [
        *problems,
        *_untranslated(used_here, entries),
        *_unused(entries_here, {forms for messages in used.values() for forms in messages}),
        *_doubled(entries, {entry.english[0] for entry in entries_here}),
        *_wrong_gaps(entries_here),
    ]


def _untranslated(used: dict[Path, list[Forms]], entries: list[Entry]) -> Iterator[str]:
    # A message is offered once, so that pasting every stanza does not double it.
    done = {entry.english for entry in entries if entry.is_translated}
    for source, messages in used.items():
        if stanzas := [stanza(forms) for forms in messages if forms not in done]:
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
            gaps = gaps_in(dutch)
            if dutch and (gaps is None or gaps != gaps_in(english)):
                both = f"{escape(english)} and {escape(dutch)}"
                yield f"# Gaps differ, in {_name(entry.catalogue)}: {both}"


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
