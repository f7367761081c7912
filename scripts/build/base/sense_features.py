"""What the sense model knows of words and senses before it sees an example."""

import re

import numpy as np

from spacy_psss.english import grammar
from spacy_psss.wordnet.inventory import PARTS_OF_SPEECH, VERB, WORD_CLASSES

from .compile_inventory import CompiledInventory
from .encoder import Encoder
from .spreading import RELATIONS, relation_graph
from .word_vectors import WordVectors, principal_components, unit_rows
from .wordnet import Synset, WordNet

CONTEXT_WORDS = 24_000
CLASS_WORDS = 5_000
SHARED_DIMENSIONS = 256


def form_tables(compiled: CompiledInventory, wordnet: WordNet) -> dict[str, np.ndarray]:
    """By form: its row among the words of sense context and of class context, and its ending."""
    likeliest = _class_priors(compiled)[:, :PARTS_OF_SPEECH].argmax(axis=1)
    own_rows = np.arange(len(likeliest)) + PARTS_OF_SPEECH

    def rows(count: int) -> np.ndarray:
        """A rarer form is known by its likeliest part of speech alone."""
        return np.where(own_rows < count + PARTS_OF_SPEECH, own_rows, likeliest).astype(np.uint16)

    def ending(word: str) -> int:
        if re.search("[^su]s$", word):
            return 1
        return 2 if re.search("..(ed|ing)$", word) or (word, VERB) in wordnet.irregular else 0

    endings = np.array([ending(form.split()[0]) for form in compiled.forms], dtype=np.uint8)
    return {"vocabulary": rows(CONTEXT_WORDS), "class_words": rows(CLASS_WORDS), "endings": endings}


def describe_senses(wordnet: WordNet, vectors: WordVectors, embeddings: np.ndarray) -> np.ndarray:
    """(sense id, feature): the encoder's view of its gloss and kin, then the word vectors'."""
    synsets = wordnet.synsets
    kin = relation_graph(wordnet, dict.fromkeys([*RELATIONS, "topic"], 1.0), 1.0)
    texts = vectors.of_texts(synset.definition for synset in synsets)
    texts += vectors.of_texts(map(_example_contexts, synsets))
    texts += 0.6 * vectors.of_texts(" ".join(synset.lemmas) for synset in synsets)
    near = unit_rows(kin @ texts)
    texts = unit_rows(texts + near + 0.6 * unit_rows(kin @ near))
    glosses = _centred(embeddings)
    return np.hstack([unit_rows(glosses + 0.5 * unit_rows(kin @ glosses)), texts], dtype=np.float32)


def with_categories(features: np.ndarray, wordnet: WordNet) -> np.ndarray:
    """Add to (sense id, feature) a column for each of WordNet's categories, such as noun.food."""
    files = np.unique([synset.category for synset in wordnet.synsets], return_inverse=True)[1]
    return np.hstack([features, 0.5 * np.eye(files.max() + 1)[files]], dtype=np.float32)


def shared_features(
    compiled: CompiledInventory, of_senses: np.ndarray, vectors: WordVectors, encoder: Encoder
) -> tuple[np.ndarray, np.ndarray]:
    """(context word, feature) and (sense id, feature), whose first columns are in one space."""
    words = compiled.forms[:CONTEXT_WORDS]
    of_words = np.hstack([_centred(encoder.embed(words)), vectors.of_words(words)])
    of_words[[word in grammar.STAND_INS for word in words]] = 0
    of_words = np.pad(of_words, ((PARTS_OF_SPEECH, 0), (0, 0)))
    projection = principal_components(np.vstack([of_words, of_senses[::4]]), SHARED_DIMENSIONS)
    classes = np.exp(_class_priors(compiled)[:CONTEXT_WORDS])
    classes = np.concatenate([np.eye(PARTS_OF_SPEECH, WORD_CLASSES), classes])[:, :-1]
    word_features = np.hstack([of_words @ projection, 0.5 * classes], dtype=np.float32)
    return word_features, 1.5 * of_senses @ projection


def _class_priors(compiled: CompiledInventory) -> np.ndarray:
    return compiled.arrays["class_priors"][compiled.arrays["class_patterns"]].astype(np.float32)


def _centred(embeddings: np.ndarray) -> np.ndarray:
    return unit_rows(embeddings - embeddings.mean(axis=0))


def _example_contexts(synset: Synset) -> str:
    stems = tuple(lemma[:5].lower() for lemma in synset.lemmas)
    words = re.findall("[a-z]+", " ".join(synset.examples).lower())
    return " ".join(word for word in words if not word.startswith(stems))
