import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.rendering.markup import bullets, heading, inert, paragraph, post, preformatted

CODES = "[b] [/code] <b> @all #news :) :-D ;) 8) B-) xD :smile: :100: (y) ^^ &amp; x.be https://x"


@pytest.mark.parametrize("code", CODES.split())
def test_a_forums_code_is_broken_invisibly(code):
    shown = inert(f"An {code} Bert")
    assert code not in shown
    assert shown.replace("\u200b", "") == f"An {code} Bert"


def test_ordinary_text_is_left_alone():
    text = "1. Jean-Luc O'Neil (Zoë): 3,5 at 20:00, table 2."
    assert inert(text) == text


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text("[]()<>*_`~#&;!\\-+=.1 ab/|:", min_size=1).filter(str.strip))
def test_any_text_comes_out_of_both_formats_as_it_went_in(text):
    made = post(heading(text), paragraph(text, text), bullets([text]))
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(made.markdown)
    inline = [child for token in tokens for child in token.children or ()]
    shown = [child.content.replace("\u200b", "") for child in inline if child.type != "hardbreak"]
    assert shown == [" ".join(text.split())] * 4
    assert re.findall(r"\[[^\u200b]*?]", made.bbcode) == ["[b]", "[/b]", "[list]", "[*]", "[/list]"]


def test_nothing_closes_a_preformatted_block_early():
    made = preformatted("```\n[/CODE]")
    assert [token.content for token in MarkdownIt().parse(made.markdown)] == ["```\n[/CODE]\n"]
    assert made.bbcode.lower().count("[/code]") == 1
