"""Users' text for programs that turn whatever looks like a link, mention or emoji into one."""

import re

# Not a zero-width space, which link finders take for a part of a host name.
_HAIR_SPACE = "\u200a"


def inert(text: str) -> str:
    return re.sub(r"[@#:.。](?=\S)", rf"\g<0>{_HAIR_SPACE}", text)
