"""Finding a person's names in what others wrote, and telling them from ordinary words."""

import re
from collections.abc import Callable

# First names that are also everyday words, in English or Dutch.
_WORDS = re.compile(
    r"(?i)al|an|art|ben|bill|chance|chase|dan|door|drew|hope|lot|mark|max|may|mei|pat|ton|wil|will|win"
)
_ARTICLE = r"(?i:\b(a|the|my|y?our|de|het|een|mijn|jouw) $)"
_PRONOUN = r"(?i: (i|you|s?he|it|we|they|ik|je|jij|hij|wij)\b)"


def scrubber(own: set[str], everyones: set[str]) -> Callable[[str], str]:
    """Make a function that replaces `own` names by ✕, except inside someone's longer name."""
    mention = _any_of(own)
    longer = {name for name in everyones if mention.search(name) and not mention.fullmatch(name)}
    pattern = _any_of(own | longer)

    def replace(found: re.Match[str]) -> str:
        return "✕" if mention.fullmatch(found[0]) and not _is_word(found, own) else found[0]

    return lambda text: pattern.sub(replace, text)


def _any_of(names: set[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({longest_first})(?!\w)", re.IGNORECASE)


def _is_word(found: re.Match[str], own: set[str]) -> bool:
    """Whether a name reads as an ordinary word here: "I will", "the hunter", "Will you?"."""
    word, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    if word.isalpha() and word.islower():
        return bool((_WORDS.fullmatch(word) and word not in own) or re.search(_ARTICLE, before))
    starts_sentence = re.search(r"(^|[.!?:\n])\W*$", before)
    return bool(_WORDS.fullmatch(word) and starts_sentence and re.match(_PRONOUN, after))
