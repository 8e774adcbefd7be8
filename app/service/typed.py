"""Names and addresses, cleaned of what typing and pasting add."""

import re
import unicodedata

from email_validator import EmailNotValidError, validate_email

from app.engine.phrase import _, ngettext
from app.engine.refusals import Refusal
from app.engine.unicode_forms import normalised

LONGEST_NAME = 40
LONGEST_TITLE = 100
_MOST_COMPOSED = 4  # No character is composed of more code points.

# Controls, halves of surrogate pairs, zero-width marks and marks that turn text round.
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def one_line(text: str, longest: int) -> str:
    """The text with single spaces and nothing invisible. Refuses what is too long."""
    return _within(_visible(text), longest)


def lines(text: str, longest: int) -> str:
    """Clean text as `one_line` does, but keep its line breaks."""
    joined = "\n".join(map(_visible, text.splitlines())).strip()
    return _within(re.sub(r"\n{3,}", "\n\n", joined), longest)


def passage(text: str, longest: int) -> str:
    """Clean text as `lines` does, but keep its spaces too, as a puzzle or a poem needs."""
    kept = (_INVISIBLE.sub("", line.expandtabs(4)).rstrip() for line in text.splitlines())
    joined = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")
    return _within(joined if "\n" in joined else joined.strip(), longest)


def _within(text: str, longest: int) -> str:
    if len(text) <= _MOST_COMPOSED * longest:
        text = normalised("NFC", text)
    if len(text) > longest:
        raise Refusal(
            ngettext(
                "This is too long: at most {n} character fits.",
                "This is too long: at most {n} characters fit.",
                longest,
            )
        )
    return text


def read_name(text: str) -> str:
    name = one_line(text, LONGEST_NAME)
    if all(unicodedata.category(char)[0] in "CMZ" for char in name):  # Joiners, accents, spaces.
        raise Refusal(_("A name is needed."))
    return name


def read_address(text: str) -> str:
    """A mail address in lower case. It may be pasted as `Name <address>` or `mailto:address`."""
    typed = _visible(text[:400]).strip(",;. ")
    if not typed:
        raise Refusal(_("An e-mail address is needed."))
    bracketed = re.fullmatch(r"[^<>]*<([^<>]*)>", typed)
    bare = (bracketed[1] if bracketed else typed).strip().lower().removeprefix("mailto:")
    try:
        address = validate_email(
            bare, check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except EmailNotValidError:
        address = None
    # Mail programs take "=?" for the start of encoded text.
    if address is None or "=?" in bare:
        raise Refusal(
            _("“{text}” is not an e-mail address like name@example.org.", text=typed[:80])
        )
    return address.ascii_email or address.normalized


def _visible(text: str) -> str:
    return " ".join(filter(None, (_INVISIBLE.sub("", word) for word in text.split())))


def name_key(name: str) -> str:
    """A key for comparing names, which ignores case and the ways of typing one."""
    return normalised("NFKC", _visible(name)).casefold().replace("’", "'")
