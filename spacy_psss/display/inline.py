"""One Doc as HTML, for a notebook or a page."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..doc.annotations import Annotations
from ..doc.exchanges import stored_exchanges
from ..lexicon.lexicon import Lexicon, load
from .pages import has_long_names, hues, templates
from .table import required_annotations
from .wording import qualify
from .words import NO_GLOSS, Word, bars, marked_words, phrase_continuations


class Html(str):
    """A string of HTML, which notebooks display."""

    def _repr_html_(self) -> str:
        return str(self)


class Piece(NamedTuple):
    text: str
    word: Word | None = None
    gloss: str = ""
    is_modifier: bool = False


def render(doc: Doc | Span, prefix: str = "", lexicon: Lexicon | None = None) -> Html:
    """The text with its emotional words marked, and its questions answered. Needs no script.

    `lexicon` gives the glosses; the values are always those that the Doc holds.
    """
    if isinstance(doc, Span):
        doc = doc.as_doc(copy_user_data=True)
    found = required_annotations(doc, prefix)
    template = templates().get_template("inline.html")
    return Html(
        template.render(
            pieces=_pieces(doc, found, (lexicon or load()).gloss),
            exchanges=stored_exchanges(doc, prefix),
            names=found.emotion_names,
            hues=list(hues(found.emotion_names).values()),
            long_names=has_long_names(found.emotion_names),
            bars=bars,
            qualify=qualify,
        )
    )


def _pieces(doc: Doc, found: Annotations, gloss: Callable[[str], str | None]) -> Iterator[Piece]:
    words = {word.i: word for word in marked_words(doc, found, *phrase_continuations([doc]))}
    modifiers = {i for word in words.values() for i in word.modifiers}
    text, position = doc.text, 0
    for token, sense in zip(doc, found.senses, strict=True):
        word = words.get(token.i)
        if token.idx < position or not (word or sense or token.i in modifiers):
            continue
        yield Piece(text[position : token.idx])
        position = word.end if word else token.idx + len(token)
        meaning = gloss(sense) or NO_GLOSS
        title = meaning if word else sense and f"{sense}: {meaning}"
        yield Piece(text[token.idx : position], word, title, token.i in modifiers)
    yield Piece(text[position:])
