"""psss word: a word's senses, or two words side by side."""

from typing import Annotated

from typer import Argument, Option

from .options import LexiconFolder
from .terminal import printable


def word(
    word: Annotated[
        str, Argument(metavar="WORD", help="A word, a phrase, or a sense such as cool.a.06.")
    ],
    other: Annotated[
        str | None, Argument(metavar="OTHER", help="Another, to compare it with.")
    ] = None,
    pos: Annotated[
        str | None, Option("--pos", metavar="POS", help="Only NOUN, VERB, ADJ or ADV senses.")
    ] = None,
    lexicon: LexiconFolder = None,
) -> None:
    """List a word's senses and their emotions, or compare two words.

    \b
    Examples:
      psss word cool
      psss word good superb
    """
    from ..display.entries import compare_words, describe_word
    from ..lexicon.lexicon import load

    loaded = load(lexicon)
    word = printable(word).strip()
    if other is None:
        lines = describe_word(loaded, word, pos)
    else:
        lines = compare_words(loaded, word, printable(other).strip(), pos)
    for line in lines:
        print(printable(line))
