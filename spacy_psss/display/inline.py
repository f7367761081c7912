"""One Doc as HTML, for a notebook or a page."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..doc.annotations import Annotations
from ..doc.exchanges import stored_exchanges
from ..doc.opinions import opinions
from ..lexicon.lexicon import Lexicon, load
from .pages import hues, templates
from .table import required_annotations
from .wording import qualify
from .words import NO_GLOSS, Mark, marks


class Html(str):
    """A string of HTML, which notebooks display."""

    def _repr_html_(self) -> str:
        return str(self)


class Piece(NamedTuple):
    """A stretch of the text that has one look."""

    text: str
    mark: Mark | None = None
    gloss: str = ""
    is_target: bool = False
    is_modifier: bool = False


def render(
    doc: Doc | Span, prefix: str = "", lexicon: Lexicon | None = None, *, page: bool = False
) -> Html:
    """The text with its feelings marked, its opinions and its answers. Needs no script.

    prefix: The component's prefix.
    lexicon: Gives the glosses. The values are always those that the Doc holds.
    page: Make a whole page, to save as a file, in place of a part of one.
    """
    if isinstance(doc, Span):
        doc = doc.as_doc(copy_user_data=True)
    found = required_annotations(doc, prefix)
    views = opinions(doc, found)
    pieces = list(_pieces(doc, found, views, (lexicon or load()).gloss))
    template = templates().get_template("view.html" if page else "inline.html")
    return Html(
        template.render(
            pieces=pieces,
            # Cards are found by their ids, and a notebook shows many views.
            name="psss-" + hashlib.blake2b(ascii(pieces).encode(), digest_size=5).hexdigest(),
            tone=found.tone(),
            emotion=found.emotion() if len(doc) else "",
            opinions=views,
            exchanges=stored_exchanges(doc, prefix),
            hues=hues(found.emotion_names),
            qualify=qualify,
        )
    )


def _pieces(
    doc: Doc,
    found: Annotations,
    views: Sequence[dict[str, Any]],
    gloss: Callable[[str], str | None],
) -> Iterator[Piece]:
    marked = {mark.start: mark for mark in marks(doc, found)}
    targets = {i for x in views if x["target"] for i in range(x["target_start"], x["target_end"])}
    modifiers = {
        token.i + distance
        for token, distances in zip(doc, found.records[["negator", "adverb"]].tolist(), strict=True)
        for distance in distances
        if distance and token.idx in marked
    }
    text, position = doc.text, 0
    for token, sense in zip(doc, found.senses, strict=True):
        mark, is_target = marked.get(token.idx), token.idx in targets
        if token.idx < position or not (mark or sense or is_target or token.i in modifiers):
            continue
        yield Piece(text[position : token.idx], is_target=is_target and position in targets)
        position = mark.end if mark else token.idx + len(token)
        meaning = (gloss(sense) or NO_GLOSS) if mark or sense else ""
        yield Piece(text[token.idx : position], mark, meaning, is_target, token.i in modifiers)
    yield Piece(text[position:])
