"""Train the answer model. Examples are read by the code that reads exchanges at run time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy

from spacy_psss.annotate.annotator import Annotator
from spacy_psss.answers.inputs import Inputs, encode, line_up
from spacy_psss.answers.meanings import Meanings
from spacy_psss.answers.model import KIND, AnswerModel
from spacy_psss.answers.reading import Reading, passages, read
from spacy_psss.answers.sites import Site, given_site
from spacy_psss.answers.text import BatchText
from spacy_psss.answers.vocabulary import Vocabulary
from spacy_psss.errors import needs_extra
from spacy_psss.lexicon.lexicon import load
from spacy_psss.pairs import paired_docs
from spacy_psss.storage import pack_strings, write_archive

from .examples import Example, circa_examples, dialogue_examples

SEED = 0
Batches = list[tuple[BatchText, list[Site]]]


def train_answer_model(circa: Path, output: Path) -> None:
    """Learn from the training part of Circa, as the bundled lexicon reads it."""
    with needs_extra("base"):
        import torch

        from .fitting import fit_mixture, fit_network, fit_ngrams, fit_whitening
        from .scales import learn_scale_vectors
        from .words import pretrained_words

    torch.manual_seed(SEED)
    random = np.random.default_rng(SEED)
    learned, held_out = circa_examples(circa, random)
    held_out += dialogue_examples()
    batches = annotate(learned)
    parts = (part for text, sites in batches for site in sites for part in passages(text, site))
    words, adjectives, pretrained = pretrained_words(w for part in parts for w in part.words)
    scale_vectors = learn_scale_vectors(words[:adjectives], pretrained[:adjectives], random)

    vocabulary = Vocabulary(words, scale_vectors)
    encoded = [
        encode(text, [line_up(reading, vocabulary) for reading in readings])
        for text, readings in read_all(batches, vocabulary)
    ]
    inputs = Inputs(*map(np.concatenate, zip(*encoded, strict=True)))
    arrays = {"words": pack_strings(words), "scale_vectors": scale_vectors}
    arrays |= fit_network(inputs, _targets(learned), pretrained, random)
    arrays |= fit_ngrams(inputs, _targets(learned)) | fit_whitening(arrays["vectors"])

    model = AnswerModel(arrays)
    unseen = list(read_all(annotate(held_out), vocabulary))
    scores = np.concatenate([model.scores(text, readings) for text, readings in unseen])
    weighed = [reading for _, readings in unseen for reading in readings]
    arrays["mixture"] = fit_mixture(scores, weighed, _targets(held_out))
    write_archive(KIND, output, {"examples": len(learned), "held_out": len(held_out)}, arrays)


def annotate(examples: list[Example]) -> Batches:
    nlp, annotator = spacy.blank("en"), Annotator(load())
    batches = []
    for docs, ends in paired_docs(nlp, [], [example[:2] for example in examples]):
        text = BatchText(docs, annotator(docs))
        batches.append((text, [given_site(text, *pair) for pair in enumerate(ends)]))
    return batches


def read_all(batches: Batches, vocabulary: Vocabulary) -> Iterator[tuple[BatchText, list[Reading]]]:
    meanings = Meanings(load())
    return ((text, read(text, sites, meanings, vocabulary)) for text, sites in batches)


def _targets(examples: list[Example]) -> np.ndarray:
    return np.array([example.target for example in examples])
