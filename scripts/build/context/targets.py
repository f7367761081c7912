"""Examples' labels as arrays, and the losses that the teacher and the network share."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss

from spacy_psss.annotate.opinions import AS_OPINION, AS_TARGET, PAIR_FEATURES, pair_features
from spacy_psss.lexicon.emotions import EMOTIONS

from .examples import Example

CLEARLY_FELT = 0.5


class Labels(NamedTuple):
    """Of some examples, with their tokens end to end. NaN is a label that nobody gave."""

    tones: Tensor
    """Examples by 3."""
    orientations: Tensor
    are_liked: Tensor
    emotions: Tensor
    """Examples by emotions."""
    roles: Tensor
    """Tokens by 2: whether it is in a target, and in an opinion."""
    opinions: Tensor
    """Opinions by 3: first token, end, orientation."""
    pairs: Tensor
    """Pairs by 5 + PAIR_FEATURES: a target's bounds, an opinion's, whether they belong together."""


def labels_of(examples: Sequence[Example]) -> Labels:
    roles = np.full((sum(len(example.words) for example in examples), 2), np.nan)
    spans, pairs, start = [], [], 0
    for example in examples:
        if example.triplets is not None:
            roles[start : start + len(example.words)] = 0
            moved = [
                ((a + start, b + start), (c + start, d + start), x)
                for a, b, c, d, x in example.triplets
            ]
            targets = sorted({target for target, _, _ in moved if target[0] < target[1]})
            values = {opinion: value for _, opinion, value in moved}
            opinions, linked = sorted(values), {triplet[:2] for triplet in moved}
            for column, own in enumerate((targets, opinions)):
                for first, end in own:
                    roles[first:end, column] = 1
            spans += [(*opinion, values[opinion]) for opinion in opinions]
            pairs += [
                (*t, *o, (t, o) in linked, *pair_features(t, o, targets, opinions))
                for t, o in product(targets, opinions)
            ]
        start += len(example.words)
    columns: tuple[Any, ...] = (
        [example.tones or [np.nan] * 3 for example in examples],
        [example.orientation for example in examples],
        [example.is_liked for example in examples],
        [example.emotions or [None] * len(EMOTIONS) for example in examples],
        roles,
        np.reshape(spans, (-1, 3)),
        np.reshape(pairs, (-1, 5 + PAIR_FEATURES)),
    )
    return Labels(*(torch.from_numpy(np.array(column, dtype=np.float32)) for column in columns))


def known_sum(losses: Tensor, labels: Tensor) -> Tensor:
    """The losses must be worked out from `labels.nan_to_num()`, or their gradients are NaN."""
    return (losses * ~labels.isnan()).sum()


def tone_loss(logits: Tensor, labels: Labels) -> Tensor:
    return -(labels.tones.nan_to_num() * logits.log_softmax(1)).sum()


def leading_emotion_loss(amounts: Tensor, labels: Labels) -> Tensor:
    """Which emotion leads, where one is clearly felt. `amounts` is examples by emotions."""
    targets = labels.emotions.nan_to_num()
    shares = (targets - CLEARLY_FELT).relu() / (1 - CLEARLY_FELT)
    known = (amounts + 1e-4) * ~labels.emotions.isnan() + 1e-9
    return -(shares * (known / known.sum(1, keepdim=True)).log()).sum()


def span_means(values: Tensor, bounds: Tensor) -> Tensor:
    """`values` is tokens by columns, and `bounds` spans by 2."""
    starts, sizes = bounds[:, 0].long(), (bounds[:, 1] - bounds[:, 0]).long()
    offsets = sizes.cumsum(0) - sizes
    tokens = (starts - offsets).repeat_interleave(sizes) + torch.arange(int(sizes.sum()))
    return torch.nn.functional.embedding_bag(tokens, values, offsets, mode="mean")


def opinion_loss(scores: Tensor, labels: Labels) -> Tensor:
    """For the columns that `find_pairs` reads. `scores` is tokens by OPINION_SCORES."""
    roles = logistic_loss(scores[:, :2], labels.roles.nan_to_num(), reduction="none")
    pairs = labels.pairs
    targets = torch.cat([span_means(scores[:, AS_TARGET], pairs[:, :2]), pairs[:, 5:]], 1)
    odds = (span_means(scores[:, AS_OPINION], pairs[:, 2:4]) * targets).sum(1)
    return 0.4 * known_sum(roles, labels.roles) + 0.6 * logistic_loss(
        odds, pairs[:, 4], reduction="sum"
    )
