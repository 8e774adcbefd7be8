"""Reading people from a line such as mail programs show: “To: An <an@example.org>; Bert”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BARE = r"""[^\s<>()\[\],;:"@]++@[^\s<>()\[\],;:"']++"""
_START = r"""(?<![^\s<>()\[\],;:"])"""
# Outlook writes an address as `<a@b<mailto:a@b>>`, `a@b<mailto:a@b>` or `[mailto:a@b]`.
_MAILTO_AGAIN = re.compile(r"(?<=\w) ?<mailto:([^<>]*)>", re.IGNORECASE)
_ADDRESS = re.compile(
    rf"""("[^"]*+"(?!@))|<([^<>]*)>|[(\[]\s?(?:mailto:|smtp:)?({_BARE})\s?[)\]]"""
    rf"""|{_START}'?(?:mailto:)?({_BARE})'?""",
    re.IGNORECASE,
)
_IN_A_NAME = re.compile(rf"""[(\[<]?{_START}(?:mailto:)?{_BARE}[)\]>']?""", re.IGNORECASE)
_PREFIX = re.compile(r"(?:(?:to|b?cc|from|aan|van) ?:|[-*•](?= )|\d+[.)](?= )) *", re.I)
INFIX = re.compile(r"(van|de|den|der|het|'t|te|ten|ter|op|in|du|le|la)( |$)")
_PHONE = re.compile(r"\+?\(?\d[\d ./()-]{6,}\d")


class Listed(NamedTuple):
    """One person in a list, as far as the text says."""

    line: int
    name: str
    """Never holds an address, and may be empty."""
    address: str = ""
    left_out: tuple[str, ...] = ()
    is_unclear: bool = False


def without_prefix(line: str) -> str:
    """Drop a bullet, a number or a “To:” at the start."""
    found = _PREFIX.match(line.lstrip(" "))
    return line.lstrip(" ")[found.end() :] if found else line


def addresses_in(text: str) -> list[str]:
    return [found[0].strip("()[]<>'") for found in _IN_A_NAME.finditer(text)]


def plain_name(text: str) -> str:
    """Drop the quotes and separators around a name, and any address in it."""
    name = " ".join(_IN_A_NAME.sub(" ", text).split()).strip(" ,;:").removesuffix(" -")
    while name[1:] and name[0] + name[-1] in ('""', "''", "“”", "‘’", "()"):
        name = name[1:-1].strip()
    return "" if not name.strip("\"'- ") else name.replace('\\"', '"').removeprefix("- ")


def recipients(number: int, line: str) -> list[Listed]:
    *pairs, (rest, _none) = _names_and_addresses(_MAILTO_AGAIN.sub(_once, line))
    phones = tuple(_PHONE.findall(rest))
    rest = _PHONE.sub("", rest)
    if len(pairs) == 1 and not plain_name(pairs[0][0]) and ";" not in rest.strip(" ;"):
        pairs, rest = [(rest, pairs[0][1])], ""  # The address stands first.
    people: list[Listed] = []
    for text, address in pairs:
        phones += tuple(_PHONE.findall(text))
        *others, name = _names(_PHONE.sub("", text)) or [""]
        if not name and people and _is_same(people[-1].address, address):
            continue
        people += [*(Listed(number, other) for other in others), Listed(number, name, address)]
    if names := _names(rest):
        is_listed = rest.lstrip().startswith((";", ",")) if pairs else _are_whole_names(names)
        is_unclear = not is_listed and bool(pairs or re.search("[,;]", rest.strip(" ,;")))
        people += [Listed(number, name, is_unclear=is_unclear) for name in names]
    if people and phones:
        people[-1] = people[-1]._replace(left_out=phones)
    return [p._replace(is_unclear=True) if re.search("[<>]|.@", p.name) else p for p in people]


def _once(again: re.Match[str]) -> str:
    """Drop a `<mailto:…>` that only repeats the address before it."""
    is_repeat = again.string[: again.start()].casefold().endswith(again[1].casefold())
    return "" if is_repeat else again[0]


def _is_same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _names_and_addresses(line: str) -> Iterator[tuple[str, str]]:
    """Yield each address with the text before it, and at last the text that remains."""
    start = 0
    for found in _ADDRESS.finditer(line):
        # Between quotes, an address is the name of the one that follows, if any does.
        is_name = re.match(r"\s*[<\[]", line[found.end() :]) and not found[2]
        inside = addresses_in(found[1]) if found[1] else [found[2] or found[3] or found[4] or ""]
        if inside and not is_name:
            name = line[start : found.start()] + (found[1] or "")
            yield name, inside[0].strip("' ")
            start = found.end()
    yield line[start:], ""


def _names(text: str) -> list[str]:
    """Cut names apart. A comma may also stand in one: “Peeters, An”."""
    names = []
    for part in re.findall(r'(?:"[^"]*"|[^;])+', text):
        pieces = [name for p in re.findall(r'(?:"[^"]*"|[^,])+', part) if (name := plain_name(p))]
        if len(pieces) > 2 or _are_whole_names(pieces):
            names += pieces
        elif pieces:
            names.append(", ".join(pieces))
    return names


def _are_whole_names(names: list[str]) -> bool:
    is_surname_first = len(names) == 2 and INFIX.match(names[0].partition(" ")[0].lower())
    return (
        len(names) > 1
        and not is_surname_first
        and all(" " in name and "," not in name for name in names)
    )
