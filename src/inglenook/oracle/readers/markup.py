"""A row's words without the Markdown, HTML or link syntax around them."""

import re
from html import unescape

from inglenook.oracle.readers.dice import FORMULA
from inglenook.oracle.readers.links import not_run, roll_on
from inglenook.oracle.tables import CAST_MARK, with_cast_mark

# Every repeat is bounded or excludes its own opener, so that no row takes quadratic time.
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*+\)")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_UNSEEN = re.compile(
    r"%%[^%]*%%|<!--[^<>]*-->|\[\^\w{1,20}\](?!:)"
    r"|!\[\[[^\[\]]{0,200}\.(?:png|jpe?g|webp|gif|svg)[^\[\]]{0,40}\]\](?= \S)"
)
_ENCOUNTER = re.compile(r"`encounter: *+([^`]*)`")
_EMPHASIS = re.compile(
    r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]{1,2000}+)(?<=\S)\1(?!\w)",
)
_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|img|small|code)\b[^<>]*>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_DICE_LINK = re.compile(
    r"`dice(?:-mod|[-+])?: *+(?:(\d)d?)?(?:\[\[|\[[^\[\]`]*\]\()([^\[\]`^]*)\^([\w-]+)[^`]{0,200}`"
)
_INLINE_DICE = re.compile(r"`dice(?:-mod|[-+])?: *+([^`|\\]*+)[^`]*`")
_HIGHLIGHT = re.compile(r"==(?=\S)([^=]+)==")
_CODE = re.compile(r"<%[^<>]*%>|`(?:\$?=|(?:INPUT|VIEW|BUTTON)\[|button-)[^`]*`")
_COLUMN = re.compile(r"\]\]\\?\|(?!no|text|render|form|avg|flat)([^`|\\]+)")
"""Obsidian's link may name one column of a table, by its header."""
DICE_TITLE = re.compile(rf"(?i:roll )?({FORMULA})(?:[\s:.,–—-]+(.*))?")
_DECORATION = re.compile(r"^(?:#+|//|[Tt]able:|[-=~]{2,}) *| [-=~]{2,80}$|\[/?[biu]\]")
_ANY_MARKUP = re.compile(r"[\[*_`<&\\%=]")


def without_html(text: str) -> str:
    return unescape(_TAG.sub("", _BREAK.sub(" ", text))).strip()


def without_markdown(text: str) -> str:
    if not _ANY_MARKUP.search(text):
        return text.strip()
    text = _HIGHLIGHT.sub(r"\1", _UNSEEN.sub("", text))
    if "`" in text or "<%" in text:
        text = _ENCOUNTER.sub(_creatures, text)
        text = _INLINE_DICE.sub(_inline_dice, _DICE_LINK.sub(_dice_link, text))
        text = _CODE.sub(lambda code: not_run(code[0].strip("`")), text)
    text = _WIKI_LINK.sub(_note_name, _LINK.sub(r"\1", text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return without_html(_ESCAPE.sub(r"\1", text))


def _note_name(link: re.Match[str]) -> str:
    return link[2] or link[1].rpartition("/")[2].replace("#", ": ").strip(": ")


def _creatures(encounter: re.Match[str]) -> str:
    """Obsidian's `encounter: 1d4: Wolf, Bear`, in words."""
    return re.sub(r"(?<=\d): *", " ", encounter[1]).strip()


def _dice_link(link: re.Match[str]) -> str:
    """Obsidian's `dice: [[Note^id]]`, which draws from the block with that id."""
    column = _COLUMN.search(link[0])
    id = f"{link[3]}|{column[1].strip()}" if column else link[3]
    return ", ".join([roll_on(id.casefold(), link[3].replace("-", " "))] * int(link[1] or 1))


def _inline_dice(roll: re.Match[str]) -> str:
    is_dice = "[[" not in roll[1] and not roll[1].startswith("#")
    return roll[1].strip() if is_dice else not_run(f"dice: {roll[1].replace('[[', '[ [')}")


def name_in(title: str) -> str:
    """A title without the dice that lead it."""
    title = without_markdown(_DECORATION.sub("", title))
    dice = DICE_TITLE.fullmatch(title)
    return ((dice[2] or "") if dice else title).rstrip(":")


def with_details(*parts: str) -> str:
    """One result from its text and its details. ` ### ` sets details off within a text."""
    joined = " — ".join(filter(None, parts))
    if "|" in joined:  # Suggested characters come last, whichever part named them.
        texts, _, roles = zip(*(with_cast_mark(p).partition(CAST_MARK) for p in parts), strict=True)
        cast = "; ".join(filter(None, roles))
        joined = " — ".join(filter(None, texts)) + (cast and CAST_MARK + cast)
    return joined.replace(" ### ", " — ")
