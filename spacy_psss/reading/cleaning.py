"""A review's words, without the markup and invisible characters that came with them."""

import html
import re
import unicodedata

MAX_REVIEW_LENGTH = 1_000_000  # characters; spaCy's own limit for one Doc

_BLOCK_TAGS = (
    "article|blockquote|body|br|center|dd|div|dl|dt|footer|h[1-6]|head|header|hr|html|li|ol|p|"
    "pre|section|table|tbody|td|th|thead|title|tr|ul"
)
_INLINE_TAGS = (
    "a|abbr|b|big|cite|code|del|em|font|i|img|ins|mark|o:p|q|s|small|span|spoiler|strike|strong|"
    "sub|sup|tt|u|wbr"
)
# Only what is surely markup goes: "<3", "a <b and c> d" and "<sigh>" are the writer's own.
_ATTRIBUTES = r"\s[^<>=]*+=[^<>]*+"
_BLOCK = re.compile(rf"</?(?:{_BLOCK_TAGS})(?:{_ATTRIBUTES}|\s*+/?)>", re.I)
_INLINE = re.compile(
    rf"<(?:(?:{_INLINE_TAGS})\s*+/?|/[a-z][\w:-]*+\s*+|[a-z][\w:-]*+{_ATTRIBUTES}|![^<>]*+)>", re.I
)
_CODE = re.compile(r"<(script|style)\b[^<>]*+>(?:[^<]|<(?!/?\1))*+</\1\s*>", re.I)
# html.unescape alone would also take the "&not" out of "this&nothing".
_ENTITY = re.compile(r"&(?:amp;)*+#?\w{1,32};|&amp;")
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u2060\ufeff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")
_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\x7f-\xa0\u2000-\u200a\u202f\u3000\ud800-\udfff]")
_RUN = 100
_LONG_RUN = re.compile(rf"\S{{{2 * _RUN + 1},}}")
_MANY_SYMBOLS = re.compile(r"(?:[\W_][^\W_]*+){30}")
_PLACEHOLDERS = frozenset({"na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "-"})


def clean_text(cell: object) -> str:
    """The text to score; empty if the cell holds none."""
    text = as_text(cell)
    if "&" in text:
        text = _ENTITY.sub(_unescape, text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ZERO_WIDTH.sub("", text))
    if not text.isprintable():
        text = _UNPRINTABLE.sub(" ", _TERMINAL_COLOUR.sub("", text).replace("\r", "\n"))
    if "<" in text:
        text = _BLOCK.sub("\n", text)
    if "<" in text:
        text = _INLINE.sub("", _CODE.sub(" ", text))
    while "  " in text:
        text = text.replace("  ", " ")
    text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    return "" if len(text) < 5 and text.lower() in _PLACEHOLDERS else space_long_runs(text)


def space_long_runs(text: str) -> str:
    """spaCy's tokenizer takes quadratic time over symbols with no space among them."""
    if all(text.find(" ", i, i + _RUN) >= 0 for i in range(0, len(text) - _RUN, _RUN)):
        return text
    return _LONG_RUN.sub(lambda run: _MANY_SYMBOLS.sub(r"\g<0> ", run[0]).rstrip(), text)


def as_text(cell: object) -> str:
    """Any cell as a string. A list, such as a review's paragraphs, gives a line for each item."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode("utf-8")
    if isinstance(cell, list):
        return "\n".join(map(as_text, cell))
    if isinstance(cell, float) and cell.is_integer():  # workbooks have no whole numbers
        return str(int(cell))
    return "" if cell is None else str(cell)


def _unescape(entity: re.Match[str]) -> str:
    # Scraped text is often escaped twice, as in "&amp;quot;".
    return html.unescape(entity[0].replace("amp;", ""))
