"""Finding a person's names in what others wrote, and telling them from ordinary words."""

import re
from collections.abc import Callable

_LONGEST_WORD = 4  # Most names that are also words are this short: Will, Mark, An, Ben.
# Articles and pronouns, English and Dutch. They go with nouns and verbs, and seldom with a name.
_LITTLE = r"(?i:\b(an?|the|my|y?our|i|you|s?he|it|we|they|de|het|een|mijn|ik|je|jij|hij|wij)\b)"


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
    is_short = len(word) <= _LONGEST_WORD
    if word.isalpha() and word.islower():
        return (is_short and word not in own) or bool(re.search(rf"{_LITTLE} $", before))
    return bool(
        is_short and re.search(r"(^|[.!?:\n])\W*$", before) and re.match(f" {_LITTLE}", after)
    )
