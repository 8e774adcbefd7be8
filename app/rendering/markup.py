"""A forum post in BBCode and in Markdown. Whatever text goes in stays text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# BBCode has no escape, and forums find mentions, smileys and links after Markdown's escapes are
# gone. An invisible space inside such a code stops them all.
_BREAK = "\u200b"
_SYMBOL = r"[!-/:-@\[-`{-~]"
_INSIDE_A_CODE = re.compile(
    "|".join(
        [
            r"(?<=[\[<@])",
            r"(?<=[#&;=*_])(?=\S)",
            r"(?<=:)(?!\d\d\b)(?=\S)|(?<=\D:)(?=\d)",  # A time stays whole.
            r"(?<=\w\.)(?=[^\W\d])",
            rf"(?<={_SYMBOL})(?![.,:](?:\s|$))(?={_SYMBOL})",
            r"(?<=\b[8B])(?=-?\))|(?<=\b[xX])(?=[DP]\b)|(?<=\()(?=\w\))",
        ]
    )
)


class ForumPost(NamedTuple):
    bbcode: str
    markdown: str


def post(*parts: ForumPost) -> ForumPost:
    return ForumPost(*("\n\n".join(filter(None, texts)) for texts in zip(*parts, strict=True)))


def heading(text: str) -> ForumPost:
    return ForumPost(f"[b]{inert(text)}[/b]", f"### {_escaped(text)}")


def paragraph(*lines: str) -> ForumPost:
    return ForumPost("\n".join(map(inert, lines)), "  \n".join(map(_escaped, lines)))


def bullets(items: Sequence[str]) -> ForumPost:
    if not items:
        return ForumPost("", "")
    return ForumPost(
        "\n".join(["[list]", *(f"[*]{inert(item)}" for item in items), "[/list]"]),
        "\n".join(f"- {_escaped(item)}" for item in items),
    )


def link(label: str, address: str) -> ForumPost:
    """A link to an address of our own."""
    return ForumPost(f"[url={address}]{inert(label)}[/url]", f"[{_escaped(label)}](<{address}>)")


def preformatted(text: str) -> ForumPost:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    unclosable = re.sub(r"\[(?=/|code)", "[" + _BREAK, text, flags=re.IGNORECASE)
    return ForumPost(f"[code]{unclosable}[/code]", f"{fence}text\n{text}\n{fence}")


def inert(text: str) -> str:
    return _INSIDE_A_CODE.sub(_BREAK, " ".join(text.split()))


def _escaped(text: str) -> str:
    inline = re.sub(r"[\\`*_\[\]<>&~|#$^]", r"\\\g<0>", inert(text))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", inline)
