"""The quick environment renders what Jinja's own does."""

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, pass_context, select_autoescape
from markupsafe import Markup

from app.rendering.quick_jinja import QuickEnvironment

PARTS = {
    "part.html": "<i>{{ text }}</i>{% macro tag(x) %}<b>{{ x }}</b>{% endmacro %}",
    "part.txt": "<{{ text }}>{% macro tag(x) %}<b>{{ x }}</b>{% endmacro %}",
    "fixed.html": "<hr>",
    "layout.html": "[{% block main %}{% include 'part.html' %}{% endblock %}]",
}
VALUES = {
    "text": "<a href='x'>\"&",
    "values": [*"&<>'\"", "plain", Markup("<br>"), 1, True, None, 1.5, ["<"]],
    "peek": pass_context(lambda context, name: context[name]),
    "nothing_left": lambda: next(iter(())),
}
SOURCES = [
    "{% for each in values %}{{ each }} {% endfor %}",
    "{{ text if text }}{{ text if not text }}{{ '<' if false }}{{ (1 if false) is defined }}",
    "{{ text if unknown }}",
    "{{ unknown }}",
    "{{ unknown() }}",
    "{{ {'a': {'b': text}}.a.b.upper() }}{{ text.none is defined }}{{ text.none }}",
    "{% for each in values if each.upper is defined %}{{ loop.index }}{{ each.upper() }}"
    "{% endfor %}",
    "{{ values|map('string')|select|unique|join('<') }}{{ values|first }}",
    "{% from 'part.html' import tag with context %}{{ tag(text) }}{{ tag(1) ~ text }}",
    "{% from 'part.txt' import tag with context %}{{ tag(text) }}{{ tag(x=1) ~ text }}",
    "{% macro m(a, b='<') %}{{ a }}{{ b }}{% endmacro %}{{ m(1) }}{{ m(1, 2) }}{{ m(b=3, a=4) }}",
    "{% macro m(a) %}{{ a }}{% endmacro %}{{ m() }}",
    "{% macro m(a) %}{{ a }}{% endmacro %}{{ m(1, 2) }}",
    "{% macro m(a) %}{{ varargs }}{% endmacro %}{{ m(1) }}{{ m(1, text) }}",
    "{% macro m(a) %}{{ kwargs }}{% endmacro %}{{ m(1) }}{{ m(1, callee=text, self=2) }}",
    "{% macro m(a) %}{{ caller(a) if caller is defined }}{% endmacro %}"
    "{{ m(1) }}{% call(a) m(text) %}<{{ a }}>{% endcall %}",
    "{% for each in [1] %}{% set inner = text %}{{ peek('inner') }}{% endfor %}",
    "{% block main %}{% set inner = text %}{{ peek('inner') }}{{ text.upper() }}{% endblock %}",
    "{{ nothing_left() is defined }}",
    "a{% include 'part.txt' %}b{% include 'none' ignore missing %}c",
    "a{% include 'fixed.html' without context %}b",
    "{% set kept %}{% include 'part.html' %}{% endset %}{{ kept }}{{ kept|length }}",
    "{% for text in 'a<' %}{% include 'part.html' %}{% endfor %}",
    "{% extends 'layout.html' %}{% include 'part.txt' %}"
    "{% block main %}{{ super() }}{% endblock %}",
    "{% autoescape false %}{{ text }}{% endautoescape %}"
    "{% autoescape values|length > 1 %}{{ text }}{% endautoescape %}",
    "{% filter upper %}{{ text }}{% include 'part.html' %}{% endfilter %}",
]


def outcome(kind, name, source):
    environment = kind(
        loader=DictLoader(PARTS | {name: source}),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
    )
    template = environment.get_template(name)
    try:
        return template.render(VALUES)
    except Exception as error:
        return repr(error)


@pytest.mark.parametrize("name", ["page.html", "mail.txt"])
@pytest.mark.parametrize("source", SOURCES)
def test_the_text_or_error_is_the_same(name, source):
    assert outcome(QuickEnvironment, name, source) == outcome(Environment, name, source)
