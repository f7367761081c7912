"""The base step that writes the inventory, the glossary and the sense model."""

from pathlib import Path

import numpy as np
from scipy import sparse
from spacy.tokens import Doc

from ... import grammar
from ...inventory import PARTS_OF_SPEECH, WORD_CLASSES, Inventory
from ...senses import SLOTS, SenseChooser
from ...storage import pack_strings, write_archive
from .compile_inventory import (
    FORM_COUNT_WEIGHT,
    CompiledInventory,
    compile_glossary,
    compile_inventory,
)
from .corpora import Word
from .sense_examples import gloss_sentences, read_examples, usage_sentences
from .sense_model import Source, fit_sense_model
from .word_classes import count_classes, learn_class_evidence
from .word_vectors import WordVectors, principal_components, unit_rows
from .wordnet import WordNet

CONTEXT_WORDS = 24_000
SHARED_DIMENSIONS = 160
GLOSS_DIMENSIONS = 160


def build_senses(
    wordnet: WordNet,
    semcor: list[list[list[Word]]],
    tagged: list[Doc],
    vectors: WordVectors,
    gloss_embeddings: np.ndarray,
    output: Path,
) -> None:
    compiled = compile_inventory(wordnet, semcor, count_classes(tagged))
    inventory = Inventory(compiled.arrays)
    vocabulary, word_features, sense_features = features(
        compiled, wordnet, vectors, gloss_embeddings
    )
    model = {
        "vocabulary": vocabulary,
        "class_evidence": learn_class_evidence(tagged, inventory, vocabulary, word_features),
        "context_vectors": np.zeros((len(SLOTS), len(word_features), 1), dtype=np.int8),
        "sense_vectors": np.zeros((len(sense_features), 1), dtype=np.int8),
        "scale": np.zeros(()),
    }
    sources = read_sources(wordnet, semcor, compiled, SenseChooser(inventory, model))
    model |= fit_sense_model(sources, inventory, word_features, sense_features)
    names = pack_strings(synset.name for synset in wordnet.synsets)
    write_archive("sense inventory", output / "inventory.npz", {}, compiled.arrays)
    write_archive("sense model", output / "senses.npz", {}, model)
    write_archive("glossary", output / "names.npz", {}, {"names": names})
    write_archive("glossary", output / "glossary.npz", {}, compile_glossary(wordnet, vectors.ranks))


def read_sources(
    wordnet: WordNet,
    semcor: list[list[list[Word]]],
    compiled: CompiledInventory,
    chooser: SenseChooser,
) -> list[Source]:
    priors = np.log(compiled.weights)
    left_out = np.log(np.maximum(compiled.weights - FORM_COUNT_WEIGHT - 0.7, 0.3))
    # WordNet has about one example for each sense, however rare, so they follow no prior.
    flat = np.zeros_like(priors)
    sentences = (sentence for document in semcor for sentence in document)
    return [
        Source(read_examples(sentences, chooser), 3000, priors, left_out),
        Source(read_examples(gloss_sentences(wordnet), chooser), 1000, flat, flat),
        Source(read_examples(usage_sentences(wordnet), chooser), 60, priors, priors),
    ]


def features(
    compiled: CompiledInventory, wordnet: WordNet, vectors: WordVectors, embeddings: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each form's context word, and the features of those words and of all senses."""
    ids = {form: number for number, form in enumerate(compiled.forms)}
    common = (word for word in vectors.ranks if word in ids)
    words = list(dict.fromkeys([*sorted(grammar.NEVER_SCORED), grammar.UNKNOWN, *common]))
    words = words[:CONTEXT_WORDS]
    priors = compiled.arrays["class_priors"][compiled.arrays["class_patterns"]].astype(np.float32)
    # Any other form is known by its likeliest part of speech alone.
    vocabulary = priors[:, :PARTS_OF_SPEECH].argmax(axis=1).astype(np.int32)
    forms = [ids[word] for word in words]
    vocabulary[forms] = PARTS_OF_SPEECH + np.arange(len(words))
    word_vectors = vectors.of_words([""] * PARTS_OF_SPEECH + words)
    projection = principal_components(word_vectors, SHARED_DIMENSIONS)
    classes = np.concatenate([np.eye(PARTS_OF_SPEECH, WORD_CLASSES), np.exp(priors[forms])])
    word_features = np.hstack([word_vectors @ projection, 0.5 * classes[:, :-1]])
    word_features[vocabulary[ids[grammar.EDGE]]] = 0

    glosses = vectors.of_glosses(wordnet.synsets)
    glosses = unit_rows(glosses + 0.7 * unit_rows(_related(wordnet) @ glosses)) @ projection
    embeddings = embeddings - embeddings.mean(axis=0)
    categories = np.unique([synset.category for synset in wordnet.synsets], return_inverse=True)[1]
    sense_features = np.hstack([
        glosses,
        embeddings @ principal_components(embeddings, GLOSS_DIMENSIONS),
        0.5 * np.eye(categories.max() + 1)[categories],
    ])  # fmt: skip
    return vocabulary, word_features.astype(np.float32), sense_features.astype(np.float32)


def _related(wordnet: WordNet) -> sparse.csr_array:
    pairs = np.concatenate([pairs for name, pairs in wordnet.relations.items() if name != "usage"])
    size = len(wordnet.synsets)
    links = sparse.csr_array((np.ones(len(pairs), np.float32), tuple(pairs.T)), shape=(size, size))
    return links + links.T
