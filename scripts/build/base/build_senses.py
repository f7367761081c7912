"""The base step that writes the inventory, the glossary and the sense model."""

from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from spacy_psss.annotate.senses import SLOTS, ContextReader, SenseChooser
from spacy_psss.storage import pack_strings, write_archive
from spacy_psss.wordnet.inventory import PARTS_OF_SPEECH, Inventory

from .compile_inventory import compile_glossary, compile_inventory
from .corpora import Word
from .sense_examples import gloss_sentences, read_examples, usage_sentences
from .sense_features import CLASS_WORDS, form_tables, shared_features
from .sense_model import Source, fit_sense_model
from .word_classes import count_classes, learn_class_evidence
from .word_vectors import WordVectors
from .wordnet import WordNet


def build_senses(
    wordnet: WordNet,
    semcor: list[list[list[Word]]],
    tagged: list[Doc],
    vectors: WordVectors,
    gloss_embeddings: np.ndarray,
    output: Path,
) -> None:
    compiled = compile_inventory(wordnet, semcor, count_classes(tagged), vectors.ranks)
    inventory = Inventory(compiled.arrays)
    word_features, sense_features = shared_features(compiled, wordnet, vectors, gloss_embeddings)
    model = form_tables(compiled, wordnet)
    reader, class_features = (
        ContextReader(inventory, model),
        word_features[: PARTS_OF_SPEECH + CLASS_WORDS],
    )
    model |= {
        "class_evidence": learn_class_evidence(tagged, inventory, reader, class_features),
        # Reading examples takes word classes only.
        "context_vectors": np.zeros((len(SLOTS), 1, 1), dtype=np.int8),
        "sense_vectors": np.zeros((1, 1)),
        "scale": np.zeros(()),
    }
    chooser = SenseChooser(inventory, model)
    sentences = (sentence for document in semcor for sentence in document)
    sources = [
        Source(read_examples(sentences, chooser), 3000, prior_weight=1),
        # WordNet has about one example for each sense, however rare, so they follow no prior.
        Source(read_examples(gloss_sentences(wordnet), chooser), 600, prior_weight=0),
        Source(read_examples(usage_sentences(wordnet), chooser), 60, prior_weight=1),
    ]
    model |= fit_sense_model(sources, inventory, word_features, sense_features)
    names = pack_strings(synset.name for synset in wordnet.synsets)
    write_archive("sense inventory", output / "inventory.npz", {}, compiled.arrays)
    write_archive("sense model", output / "senses.npz", {}, model)
    write_archive("glossary", output / "names.npz", {}, {"names": names})
    write_archive("glossary", output / "glossary.npz", {}, compile_glossary(wordnet, vectors.ranks))
