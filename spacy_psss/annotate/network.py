"""The context model's arithmetic: word vectors, residual convolutions, then the sentence's gist.

Weights and states are whole numbers, whose float32 sums are exact. So the other texts of a batch
never change a value.
"""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from .context_inputs import NO_WORD, Inputs

STATE_UNIT, WEIGHT_UNIT = 32, 128
"""A state of 32 stands for 1, and likewise a weight of 128."""
VALUE_UNIT = 1024
"""The lexicon's thousandths are divided by this, since a power of two keeps sums exact."""
DILATIONS = (1, 2, 4)
REACH = max(DILATIONS)
HALVES = 4
"""A window has both halves of a token's state, the first half of one before it, and the second
half of one after it. Whole neighbours cost half as much again, and gain nothing."""
BLOCK_TOKENS = 1536
"""The states of about this many fit in the processor's cache."""
OUTSIDE = 2**30
LAYERS = ("of_values", "convolutions", "sieve", "gist", "of_gist", "mixing", "output")
BIASES = ("sieve_bias", "gist_bias", "output_bias")

_STEPS = np.array([
    [(0, 1, -2 * d if before >= d else OUTSIDE, 2 * d + 1 if after >= d else OUTSIDE)
     for before, after in product(range(REACH + 1), repeat=2)]
    for d in DILATIONS
])  # fmt: skip
"""By layer and a token's room: the steps from its first half to each half of its window."""


class Outputs(NamedTuple):
    """For the tokens that may matter. The others have no value, and are in no opinion."""

    tokens: np.ndarray
    """Where each is among the inputs."""
    sentences: np.ndarray
    levels: np.ndarray
    """Tokens by outputs, as int8."""


class Network:
    """From a batch's inputs to whole-number outputs for each token."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._words, self._pairs = arrays["word_vectors"], arrays["pair_vectors"]
        self._kinds = arrays["kind_vectors"]
        self._weights = {name: arrays[name].astype(np.float32) / WEIGHT_UNIT for name in LAYERS}
        self._weights |= {name: arrays[name].astype(np.float32) for name in BIASES}
        self._weights["of_values"] *= STATE_UNIT / VALUE_UNIT
        self._weights["output"] /= STATE_UNIT

    def __call__(self, inputs: Inputs) -> Outputs:
        rooms, pairs = surroundings(inputs, len(self._pairs))
        count = len(inputs.words)
        if count <= BLOCK_TOKENS:
            return self._block(inputs, rooms, pairs, slice(0, count))
        edges = [*inputs.starts[:: len(inputs.starts) * BLOCK_TOKENS // count].tolist(), count]
        blocks = [self._block(inputs, rooms, pairs, slice(*edge)) for edge in pairwise(edges)]
        return Outputs(*map(np.concatenate, zip(*blocks, strict=True)))

    def _block(self, inputs: Inputs, rooms: np.ndarray, pairs: np.ndarray, own: slice) -> Outputs:
        weights, is_heard = self._weights, inputs.is_heard[own]
        table = np.zeros((len(is_heard) + 1, self._words.shape[1]), dtype=np.float32)
        states, halves = table[:-1], table.reshape(2 * len(table), -1)  # the last row is OUTSIDE
        vectors = self._words.take(inputs.words[own], 0)
        vectors += self._pairs.take(pairs[own], 0)
        vectors += self._kinds.take(inputs.kinds[own], 0)
        states[:] = vectors
        (felt,) = inputs.is_felt[own].nonzero()
        added = inputs.values[own][felt].astype(np.float32).dot(weights["of_values"])
        states[felt] += np.rint(added)
        *first_windows, last_window = windows(rooms[own])
        for window, layer in zip(first_windows, weights["convolutions"], strict=False):
            states += _convolve(halves, window, layer)

        (chosen,) = (is_heard | (states.dot(weights["sieve"]) > -weights["sieve_bias"])).nonzero()
        final = _convolve(halves, last_window.take(chosen, 0), weights["convolutions"][-1])
        final += states.take(chosen, 0)
        sentences = inputs.sentences[own].take(chosen)
        final += self._gists(final * is_heard.take(chosen)[:, None], sentences)
        final += _rectified(final.dot(weights["mixing"]))
        levels = final.dot(weights["output"])
        levels += weights["output_bias"]
        np.rint(levels, out=levels).clip(-127, 127, out=levels)
        return Outputs(chosen + own.start, sentences, levels.astype(np.int8))

    def _gists(self, states: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """For each row of `states`: what the largest values of its sentence add to it."""
        weights = self._weights
        is_first = np.ones(len(sentences), dtype=bool)
        np.not_equal(sentences[1:], sentences[:-1], out=is_first[1:])
        # Floats above 0 are in the same order as their bits, which compare twice as fast.
        bits = np.maximum.reduceat(states.view(np.int32), is_first.nonzero()[0])
        largest = np.maximum(bits, 0).view(np.float32)
        gists = _rectified(largest.dot(weights["gist"]) + weights["gist_bias"])
        return np.rint(gists.dot(weights["of_gist"])).take(is_first.cumsum() - 1, 0)


def _convolve(halves: np.ndarray, window: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _rectified(halves.take(window, 0, mode="clip").reshape(-1, len(weights)).dot(weights))


def _rectified(sums: np.ndarray) -> np.ndarray:
    return np.rint(sums, out=sums).clip(0, np.inf, out=sums)  # far quicker than `maximum`


def surroundings(inputs: Inputs, pair_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """By token: its room, which says how near its sentence's ends are; and the row of the pair
    that it forms with the word before."""
    words, starts, sizes = inputs.words, inputs.starts, inputs.sizes
    before = np.arange(len(words)) - starts.take(inputs.sentences)
    after = (sizes - 1).take(inputs.sentences) - before
    previous = np.empty_like(words)
    previous[1:] = words[:-1]
    previous[starts] = NO_WORD
    rooms = np.minimum(before, REACH) * (REACH + 1) + np.minimum(after, REACH)
    return rooms, (previous * 40_503 + words * 9_973) & (pair_rows - 1)


def windows(rooms: np.ndarray) -> np.ndarray:
    """(layers, tokens, HALVES): the halves that each token reads. Past the last means none."""
    places = _STEPS.take(rooms, 1)
    places += _first_halves(1 << len(rooms).bit_length())[: len(rooms)]
    return places


@cache
def _first_halves(count: int) -> np.ndarray:
    return np.arange(0, 2 * count, 2).repeat(HALVES).reshape(-1, HALVES)
