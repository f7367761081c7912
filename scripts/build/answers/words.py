"""The answer model's vocabulary, and the pretrained vectors that it starts from."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import spacy
from huggingface_hub import hf_hub_download

from spacy_psss.errors import PsssError
from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import ADJECTIVE, PARTS_OF_SPEECH, load_inventory

from ..base.encoder import ENCODER, encode
from ..base.word_vectors import WordVectors, unit_rows

STATIC_VECTORS = "en_core_web_lg"


def pretrained_words(seen: Iterable[str]) -> tuple[list[str], int, np.ndarray]:
    """Return the words, how many at their start are adjectives, and a vector for each.

    They are the words seen in training, the encoder's whole words, and the adjectives that the
    bundled lexicon's reviews use.
    """
    if not spacy.util.is_package(STATIC_VECTORS):
        raise PsssError(f"Training answers needs {STATIC_VECTORS}. Get it with `spacy download`.")
    static = WordVectors(spacy.load(STATIC_VECTORS).vocab)
    tokenizer = json.loads(Path(hf_hub_download(ENCODER, "tokenizer.json")).read_bytes())
    synonyms = load_glossary().synonyms
    counted = (synonyms[row] for row in load().arrays["counted_rows"] if row < len(synonyms))
    used = {word for words in counted for word in words if _is_adjective(word)}
    common = {word for word in {*tokenizer["model"]["vocab"], *used} if word.isalpha()}
    chosen = (common & static.ranks.keys()) | {word for word in seen if word.strip()}
    words = sorted(chosen, key=lambda word: (not _is_adjective(word), word))
    encoded = encode(words)
    vectors = np.hstack([static.of_words(words), unit_rows(encoded - encoded.mean(axis=0))])
    return words, sum(map(_is_adjective, words)), vectors.astype(np.float32)


def _is_adjective(word: str) -> bool:
    inventory = load_inventory()
    form = inventory.form(word)
    return form >= 0 and bool(inventory.sizes[form * PARTS_OF_SPEECH + ADJECTIVE])
