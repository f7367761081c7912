"""Batches of examples as the network sees them, each with its labels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from spacy_psss.annotate.annotator import Annotator, intensify
from spacy_psss.annotate.context_inputs import InputReader, Inputs
from spacy_psss.annotate.pooling import RuleValues
from spacy_psss.batching import batches
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.lexicon.lexicon import load

from .examples import Example
from .graded import SHOUTING
from .targets import Labels, labels_of

BATCH_TOKENS = 3000
SHOUTED, LOWERED, UNSTOPPED = 0.01, 0.06, 0.15
"""The shares of examples that are put in capitals, in lower case, or lose their full stop."""


class Lesson(NamedTuple):
    """One batch. The tensors are by token, and hold what the rules make of each."""

    inputs: Inputs
    labels: Labels
    read: Tensor
    """The tokens that are among the inputs."""
    owners: Tensor
    """The example that it is in."""
    orientations: Tensor
    emotions: Tensor
    gains: Tensor


def lessons(examples: Iterable[Example], read: InputReader) -> Iterator[Lesson]:
    annotate = Annotator(load())
    for own in batches(examples, full_size=BATCH_TOKENS, size_of=lambda x: len(x.words)):
        batch = annotate([example.doc() for example in own])
        inputs = read(batch)
        sizes = torch.tensor([len(example.words) for example in own])
        positions = np.concatenate([np.arange(*bounds) for bounds in batch.tokens.bounds])
        ruled = RuleValues(batch.records[positions], EMOTIONS)
        yield Lesson(
            inputs,
            labels_of(own),
            torch.from_numpy(positions.searchsorted(inputs.positions)),
            torch.arange(len(own)).repeat_interleave(sizes),
            torch.from_numpy(ruled.orientations).float(),
            torch.from_numpy(ruled.emotions).bfloat16(),
            torch.from_numpy(batch.records["gain"][positions]),
        )


def as_people_type(example: Example, random: Random) -> Example:
    words, chance = example.words, random.random()
    is_in_triplet = any(max(triplet[:4]) == len(words) for triplet in example.triplets or ())
    if len(words) > 1 and words[-1] == "." and not is_in_triplet and random.random() < UNSTOPPED:
        example = replace(example, words=words[:-1], spaces=example.spaces[:-1])
    if chance < LOWERED:
        return replace(example, words=[word.lower() for word in example.words])
    if chance < LOWERED + SHOUTED:
        return _louder(replace(example, words=[word.upper() for word in example.words]))
    if chance < LOWERED + 3 * SHOUTED and len(example.triplets or ()) == 1:
        opinion = range(*(example.triplets or [])[0][2:4])
        loud = [word.upper() if i in opinion else word for i, word in enumerate(example.words)]
        return _louder(replace(example, words=loud))
    return example


def _louder(example: Example) -> Example:
    def stronger(value: float | None) -> float | None:
        return value and intensify(value, SHOUTING)

    emotions = example.emotions and list(map(stronger, example.emotions))
    return replace(example, orientation=stronger(example.orientation), emotions=emotions)
