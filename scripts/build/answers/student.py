"""Train the default model, and calibrate either. Pairs are read by the code that runs for users."""

from collections.abc import Iterator, Sequence

import numpy as np
import spacy

from spacy_psss.annotate.annotator import Annotator
from spacy_psss.answers.answerer import Judge
from spacy_psss.answers.decision import settled
from spacy_psss.answers.inputs import Inputs, encode, line_up
from spacy_psss.answers.meanings import Meanings
from spacy_psss.answers.reading import Reading, read
from spacy_psss.answers.sites import given_site
from spacy_psss.answers.text import BatchText
from spacy_psss.answers.vocabulary import Vocabulary
from spacy_psss.lexicon.lexicon import load
from spacy_psss.pairs import paired_docs

from .fitting import fit_mixture
from .labelled import Example


def read_examples(
    examples: Sequence[Example], vocabulary: Vocabulary
) -> Iterator[tuple[BatchText, list[Reading]]]:
    nlp, annotator, meanings = spacy.blank("en"), Annotator(load()), Meanings(load())
    for docs, ends in paired_docs(nlp, [], [example[:2] for example in examples]):
        text = BatchText(docs, annotator(docs))
        sites = [given_site(text, *pair) for pair in enumerate(ends)]
        yield text, read(text, sites, meanings, vocabulary)


def encode_examples(examples: Sequence[Example], vocabulary: Vocabulary) -> Inputs:
    encoded = []
    for text, readings in read_examples(examples, vocabulary):
        inputs = encode(text, [line_up(reading, vocabulary) for reading in readings])
        encoded.append(inputs._replace(ngrams=inputs.ngrams.astype(np.int32)))
    return Inputs(*map(np.concatenate, zip(*encoded, strict=True)))


def calibrate(model: Judge, vocabulary: Vocabulary, kinds: list[list[Example]]) -> np.ndarray:
    """The mixture for a model, from held-out pairs. Each kind of dialogue counts the same."""
    examples = [example for kind in kinds for example in kind]
    scores, readings, is_left = [], [], []
    for text, batch in read_examples(examples, vocabulary):
        scores.append(model.judge(text, batch))
        readings += batch
        is_left += [not settled(text, reading, vocabulary) for reading in batch]
    shares = np.concatenate([np.full(len(k), len(examples) / len(kinds) / len(k)) for k in kinds])
    targets = np.array([example.target for example in examples])
    return fit_mixture(np.concatenate(scores), readings, targets, shares * is_left)
