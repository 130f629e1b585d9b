"""A row's words without the Markdown, HTML or link syntax around them."""

import re
from html import unescape

# Every repeat is bounded or excludes its own opener, so that no row takes quadratic time.
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*+\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_EMPHASIS = re.compile(
    r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]{1,2000}+)(?<=\S)\1(?!\w)",
)
_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|img|small|code)\b[^<>]*>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_ANY_MARKUP = re.compile(r"[\[*_`<&\\]")


def without_html(text: str) -> str:
    return unescape(_TAG.sub("", _BREAK.sub(" ", text))).strip()


def without_markdown(text: str) -> str:
    if not _ANY_MARKUP.search(text):
        return text.strip()
    text = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return without_html(_ESCAPE.sub(r"\1", text))


def with_details(*parts: str) -> str:
    """One result from its text and its details. ` ### ` sets details off within a text."""
    return " — ".join(filter(None, parts)).replace(" ### ", " — ")
