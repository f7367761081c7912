"""The base step that writes the inventory, the glossary and the sense model."""

from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from spacy_psss.annotate.senses import SLOTS, ContextReader, SenseChooser
from spacy_psss.storage import pack_strings, write_archive
from spacy_psss.wordnet.inventory import PARTS_OF_SPEECH, Inventory

from .compile_inventory import compile_glossary, compile_inventory
from .corpora import Document, gloss_sentences
from .encoder import Encoder
from .labelled import read_prose_uses
from .sense_examples import labelled_sentences, read_examples, taught_examples, usage_sentences
from .sense_features import CLASS_WORDS, form_tables, shared_features, with_categories
from .sense_model import Source, fit_sense_model
from .teacher import Lessons
from .word_classes import count_classes, learn_class_evidence
from .word_vectors import WordVectors
from .wordnet import WordNet


def build_senses(
    wordnet: WordNet,
    semcor: list[Document],
    tagged: list[Doc],
    lessons: Lessons,
    vectors: WordVectors,
    encoder: Encoder,
    of_senses: np.ndarray,
    output: Path,
) -> None:
    """`lessons` are the teacher's on `tagged`, and `of_senses` is (sense id, feature)."""
    sentences = [[token.text for token in doc] for doc in tagged]
    compiled = compile_inventory(wordnet, semcor, sentences, count_classes(tagged), vectors.ranks)
    inventory = Inventory(compiled.arrays)
    word_features, sense_features = shared_features(compiled, of_senses, vectors, encoder)
    model = form_tables(compiled, wordnet)
    reader = ContextReader(inventory, model)
    class_features = word_features[: PARTS_OF_SPEECH + CLASS_WORDS]
    model |= {
        "class_evidence": learn_class_evidence(tagged, inventory, reader, class_features),
        # Reading examples takes word classes only.
        "context_vectors": np.zeros((len(SLOTS), 1, 1), dtype=np.int8),
        "sense_vectors": np.zeros((1, 1)),
        "scale": np.zeros(()),
    }
    chooser = SenseChooser(inventory, model)
    in_prose = list(usage_sentences(read_prose_uses(wordnet), wordnet))
    sources = [
        # The teacher passes on most of what SemCor knows, over far more text.
        Source(read_examples(semcor, chooser, compiled.weights), 400),
        Source(taught_examples(tagged, lessons, chooser), 6000),
        # WordNet has about one example for each sense, however rare, so they follow no prior.
        Source(read_examples([list(gloss_sentences(wordnet))], chooser), 600, prior_weight=0),
        Source(read_examples([list(labelled_sentences(wordnet))], chooser), 300),
        Source(read_examples([in_prose], chooser), 600),
    ]
    sense_features = with_categories(sense_features, wordnet)
    model |= fit_sense_model(sources, inventory, word_features, sense_features)
    names = pack_strings(synset.name for synset in wordnet.synsets)
    write_archive("sense inventory", output / "inventory.npz", {}, compiled.arrays)
    write_archive("sense model", output / "senses.npz", {}, model)
    write_archive("glossary", output / "names.npz", {}, {"names": names})
    write_archive("glossary", output / "glossary.npz", {}, compile_glossary(wordnet, vectors.ranks))
