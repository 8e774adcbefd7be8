"""Taking a mail apart, with a limit on every kind of work.

The email package's parser recurses once a level and keeps every line of every attachment, so
here it gets only the headers, and the parts are cut out by their boundaries.
"""

import codecs
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value
from itertools import islice, pairwise
from typing import NamedTuple

CUT = "[…]"
"""The mark that ends a text that was too long, so that half a list of moves is not played."""
_LONGEST_HEAD = 100_000
_LONGEST_PART_HEAD = 8_000
_LONGEST_HEADER = 4_000
_LONGEST_TEXT = 300_000
_DEEPEST = 8
_MOST_PARTS = 40
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_EMBEDDED_IMAGE = re.compile(rb";base64,[A-Za-z0-9+/=\r\n]+")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Mail programs put the first two on anything. The others are Python's own, and no charsets.
_UNTRUSTED = ("ascii", "iso8859-1", "idna", "punycode", "unicode-escape", "raw-unicode-escape")


class Part(NamedTuple):
    head: Message
    body: memoryview

    def parameter(self, name: str) -> str:
        """Get a parameter of the content type, or "" if it is missing or broken."""
        try:
            return collapse_rfc2231_value(self.head.get_param(name, "")).strip()
        except (ValueError, TypeError):  # The email package trips over broken continuations.
            return ""

    def text(self) -> str:
        """Decode the body. A long one is cut short, and ends in `CUT`."""
        carrier = Message()
        encoding = header(self.head, "Content-Transfer-Encoding")
        if encoding in ("base64", "quoted-printable"):
            carrier["Content-Transfer-Encoding"] = encoding
        # Room for a picture that is pasted into the HTML, ahead of the words.
        carrier.set_payload(str(self.body[: 5 * _LONGEST_TEXT], "ascii", "surrogateescape"))
        content = carrier.get_payload(decode=True)
        assert isinstance(content, bytes)
        content = _EMBEDDED_IMAGE.sub(b"", content)
        text = _decode(content[:_LONGEST_TEXT], self.parameter("charset"))
        is_cut = len(content) > _LONGEST_TEXT or len(self.body) > 5 * _LONGEST_TEXT
        return f"{text} {CUT}" if is_cut else text


def open_mail(raw: bytes) -> Part:
    return _open(memoryview(raw), _LONGEST_HEAD)


def leaf_parts(mail: Part) -> list[Part]:
    """The first parts that are not made of parts. An attached mail is one part."""
    parts = islice(_walk(mail, _DEEPEST), _MOST_PARTS)
    return [part for part in parts if part.head.get_content_maintype() != "multipart"]


def header(head: Message, name: str) -> str:
    """Get a header in lower case, or "" if it is missing."""
    return head.get(name, "").strip().lower()


def readable_header(head: Message, name: str) -> str:
    """Get a header with its encoded words decoded."""
    value = head.get(name, "")
    try:
        words = decode_header(value)
    except (HeaderParseError, ValueError):
        return value
    return "".join(
        word if isinstance(word, str) else _decode(word, charset or "") for word, charset in words
    )


def _open(raw: memoryview, longest_head: int) -> Part:
    start = b"\n" + raw[:longest_head]
    gap = _END_OF_HEAD.search(start)
    length = gap.end() - 1 if gap else len(raw)
    parsed = HeaderParser().parsestr(str(start[1 : length + 1], "utf-8", "replace"))
    head = Message()
    head.set_unixfrom(parsed.get_unixfrom() or "")
    for name, value in parsed.items():
        head[name] = " ".join(value[:_LONGEST_HEADER].split())
    return Part(head, raw[length:])


def _walk(part: Part, depth: int) -> Iterator[Part]:
    yield part
    if depth and part.head.get_content_maintype() == "multipart":
        for child in _children(part):
            yield from _walk(_open(child, _LONGEST_PART_HEAD), depth - 1)


def _children(part: Part) -> Iterator[memoryview]:
    boundary = re.escape(part.parameter("boundary").encode(errors="replace"))
    line = rb"--" + boundary + rb"(--)?[ \t]*\r?(?:\n|\Z)"
    first = re.match(line, part.body)
    later = islice(re.finditer(rb"\n" + line, part.body), _MOST_PARTS)
    for opening, closing in pairwise([*filter(None, [first]), *later, None]):
        if opening is None or opening[1]:
            return
        yield part.body[opening.end() : closing.start() if closing else None]


def _decode(content: bytes, charset: str) -> str:
    try:
        if codecs.lookup(charset).name in _UNTRUSTED:
            raise LookupError(charset)
        text = content.decode(charset, "replace")
    except (LookupError, ValueError):
        try:
            text = content.decode()
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text.removeprefix("\ufeff"))
