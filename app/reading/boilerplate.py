"""Recognising greetings, closings, signatures and labels in a message, in Dutch and English."""

import re

_HELLO = (
    r"hi|hello|hey|hiya|dear|good (?:morning|afternoon|evening)|hoi|hallo|dag|h[eé]+j?|yo"
    r"|beste|geachte|goe[di]e?n?[ -]?(?:morgen|middag|avond|dag)"
)
_THANKS = (
    r"(?:many )?thanks(?: a lot| in advance)?|thank you|thx|(?:alvast )?(?:bedankt|dank)"
    r"|dank ?(?:je|u)(?: ?wel)?|merci"
)
_GOODBYE = (
    r"(?:(?:with )?(?:kind|best|warm)(?:est)? )?(?:regards|wishes)|(?:all the )?best|cheers|bye"
    r"|good luck|have fun|(?:veel )?succes|veel (?:plezier|geluk)|fijne? (?:dag|avond|weekend)"
    r"|greetings|(?:yours )?sincerely|yours|see you|take care|ciao|salu(?:t|kes)?|doei"
    r"|(?:met )?(?:(?:vriendelijke|hartelijke|sportieve|vele|lieve|warme|beste) )?groet(?:en|jes)?"
    r"|m\.?v\.?g|gr(?:t[jsz]?|tjs|oetn)?|hoogachtend|tot (?:later|straks|ziens|morgen|binnenkort)"
)
_GREETING = re.compile(rf"(?:{_HELLO})(?: [^\W\d]+){{0,2}}[ ,.!:]*", re.I)
_CLOSING = re.compile(
    rf"(?:(?:{_GOODBYE}|{_THANKS})\b(?: (?:en|and|uit|from)\b)?[ ,.!/|]*){{1,3}}"
    r"|(?:[—–]|[-_=*]{3,})$",
    re.I,
)
_OPENING = re.compile(
    rf"(?:(?:{_HELLO})(?: turnpost)?[,.!:] )?(?:(?:(?:my|mijn) )?(?:moves?|zet(?:ten)?): )?", re.I
)
_ENDING = re.compile(rf"(?<=[,.!;]) (?=(?:{_GOODBYE}|{_THANKS})\b)", re.I)
_PLEASE = re.compile(r"\b(?:please|pls|a\.?u\.?b|alsjeblieft|alstublieft|graag)\b", re.I)
_SMILEY = re.compile(r" ?(?:[:;]-?\)|[😀-😎🙂👍]){1,5}$")
_DEVICE = re.compile(
    r"(?:(?:sent|verstuurd|verzonden) (?:from|with|via|using|vanaf|vanuit|van|met|uit)"
    r"|get outlook|download outlook|outlook (?:voor|for)|envoyé de)\b(.*)",
    re.I,
)
_TALK = re.compile(
    r"(?:(?:table )?talk|tell (?:the (?:table|others)|everyone)|(?:to|for) the table"
    r"|(?:tafel)?praat|zeg (?:aan|tegen) (?:de anderen|iedereen)"
    r"|(?:zeg )?(?:aan|tegen|voor) (?:de )?tafel) ?: ?(?=\S)",
    re.I,
)
_PARTICLES = ("van", "de", "den", "der", "het", "ten", "ter", "du", "le", "la", "von")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*\.?")


def is_greeting(line: str) -> bool:
    return bool(_GREETING.fullmatch(line))


def talk_in(line: str) -> str:
    """What a line that starts with a label like "talk:" is to say at the table."""
    label = _TALK.match(line)
    return line[label.end() :] if label else ""


def device_in(line: str) -> str | None:
    """What follows the opening of a line like "Sent from my iPhone", which may stand anywhere."""
    found = _DEVICE.fullmatch(line.replace("<link>", "").strip(" -"))
    return found[1] if found else None


def is_closing(line: str) -> bool:
    """Whether the line is a closing, with at most a name after it."""
    if (rest := after_closing(line)) == line:
        return False
    return not any(map(str.isalnum, rest)) or rest.isalpha() or is_like_a_name(rest)


def after_closing(line: str) -> str:
    closing = _CLOSING.match(line)
    return line[closing.end() if closing else 0 :]


def is_like_a_name(text: str) -> bool:
    words = text.strip("-–—~*/ !").split()
    return (
        0 < len(words) <= 5
        and all(_NAME_WORD.fullmatch(word) for word in words)
        and all(word[0].isupper() or word in _PARTICLES for word in words)
    )


def is_like_a_card(line: str) -> bool:
    """Whether the line is like one on a business card: names and numbers, and no sentence."""
    words = re.findall(r"[^\s,|•·]+", line)
    lower = [word for word in words if re.fullmatch(r"[a-zà-ÿ]{3,}\W?", word)]
    return not set(lower) - set(_PARTICLES) and (
        len(words) > 1 or not line.islower() or "." in line
    )


def without_title(line: str) -> str:
    """Strip a job title: "An Peeters | Sales" gives "An Peeters"."""
    return re.split(r" [|•·–—-] ", line)[0]


def split_closing(line: str) -> list[str]:
    """Split a line into bare message and closing, as in "Hi, draw please. Thanks, An"."""
    if is_closing(line):
        return [line]
    opening = _OPENING.match(line)
    message, *closing = _ENDING.split(line[opening.end() if opening else 0 :], maxsplit=1)
    message = " ".join(_PLEASE.sub("", message).split())
    return [_SMILEY.sub("", message) or message, *closing]
