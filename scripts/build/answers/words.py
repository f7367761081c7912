"""The default model's vocabulary, and the pretrained vectors that it starts from."""

from collections.abc import Iterable

import numpy as np
import spacy

from spacy_psss.answers.text import plain_word
from spacy_psss.errors import PsssError
from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import ADJECTIVE, PARTS_OF_SPEECH, load_inventory

from ..base.encoder import load_encoder
from ..base.word_vectors import WordVectors, unit_rows

STATIC_VECTORS = "en_core_web_lg"


def pretrained_words(texts: Iterable[str]) -> tuple[list[str], int, np.ndarray]:
    """Return the words, how many at their start are adjectives, and a row of numbers for each.

    They are the words of the texts, the encoder's whole words, and the adjectives that the
    bundled lexicon's reviews use.
    """
    if not spacy.util.is_package(STATIC_VECTORS):
        raise PsssError(f"Training answers needs {STATIC_VECTORS}. Get it with `spacy download`.")
    static = WordVectors(spacy.load(STATIC_VECTORS).vocab)
    encoder = load_encoder()
    synonyms = load_glossary().synonyms
    counted = (synonyms[row] for row in load().arrays["counted_rows"] if row < len(synonyms))
    used = {word for words in counted for word in words if _is_adjective(word)}
    common = {word for word in {*encoder.tokenizer.get_vocab(), *used} if word.isalpha()}
    seen = {token.text for doc in spacy.blank("en").pipe(set(texts)) for token in doc}
    chosen = (common & static.ranks.keys()) | {plain_word(text) for text in seen if text.strip()}
    words = sorted(filter(str.strip, chosen), key=lambda word: (not _is_adjective(word), word))
    encoded = encoder.embed(words)
    vectors = np.hstack([static.of_words(words), unit_rows(encoded - encoded.mean(axis=0))])
    return words, sum(map(_is_adjective, words)), vectors.astype(np.float32)


def _is_adjective(word: str) -> bool:
    inventory = load_inventory()
    form = inventory.form(word)
    return form >= 0 and bool(inventory.sizes[form * PARTS_OF_SPEECH + ADJECTIVE])
