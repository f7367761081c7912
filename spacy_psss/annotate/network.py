"""The context model's arithmetic: word vectors, then residual convolutions within a sentence.

Weights and states are whole numbers, whose float32 sums are exact. So the other texts of a batch
never change a value.
"""

from collections.abc import Mapping
from itertools import pairwise, product

import numpy as np

from .context_inputs import NO_WORD, Inputs

STATE_UNIT, WEIGHT_UNIT = 32, 128
"""A state of 32 stands for 1, and likewise a weight of 128."""
LARGEST_STEP = 255
"""The most that one layer adds to a state."""
VALUE_UNIT = 1024
"""The lexicon's thousandths are divided by this, since a power of two keeps sums exact."""
DILATIONS = (1, 2, 4)
REACH = max(DILATIONS)
POOLED = 32
"""Before the last layer, each token gets the sentence's largest values in this many columns."""
BLOCK_TOKENS = 1024
"""The states of about this many fit in the processor's cache."""
OUTSIDE = 2**30

_STEPS = np.array([
    [(-d if before >= d else OUTSIDE, 0, d if after >= d else OUTSIDE)
     for before, after in product(range(REACH + 1), repeat=2)]
    for d in DILATIONS
])  # fmt: skip
"""By layer and a token's room: the steps to its window."""


class Network:
    """From a batch's inputs to whole-number outputs for each token."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._words, self._pairs = arrays["word_vectors"], arrays["pair_vectors"]
        self._kinds = arrays["kind_vectors"]
        self._of_values, self._layers, self._of_sentence, self._output = (
            arrays[name].astype(np.float32) / WEIGHT_UNIT
            for name in ("of_values", "layers", "of_sentence", "output")
        )
        self._of_values *= STATE_UNIT / VALUE_UNIT
        self._output /= STATE_UNIT
        self._biases = arrays["biases"].astype(np.float32)
        self._output_bias = arrays["output_bias"].astype(np.float32)

    def __call__(self, inputs: Inputs) -> np.ndarray:
        """Tokens by outputs, as int8."""
        count = len(inputs.words)
        rooms, pairs = surroundings(inputs.words, inputs.starts, inputs.sizes, len(self._pairs))
        vectors = self._words.take(inputs.words, 0)
        vectors += self._pairs.take(pairs, 0)
        vectors += self._kinds.take(inputs.kinds, 0)
        outputs = np.empty((count, len(self._output_bias)), dtype=np.int8)
        per_block = max(len(inputs.starts) * BLOCK_TOKENS // count, 1)
        edges = [*inputs.starts[::per_block].tolist(), count]
        for number, (start, end) in enumerate(pairwise(edges)):
            own = slice(number * per_block, (number + 1) * per_block)
            outputs[start:end] = self._block(
                vectors[start:end],
                inputs.values[start:end],
                rooms[start:end],
                inputs.starts[own] - start,
                inputs.sizes[own],
            )
        return outputs

    def _block(
        self,
        vectors: np.ndarray,
        values: np.ndarray,
        rooms: np.ndarray,
        starts: np.ndarray,
        sizes: np.ndarray,
    ) -> np.ndarray:
        count = len(vectors)
        table = np.zeros((count + 1, vectors.shape[1]), dtype=np.float32)  # the last is OUTSIDE
        states = table[:-1]
        np.rint(values.astype(np.float32).dot(self._of_values), out=states)
        states += vectors
        for layer, window in enumerate(windows(rooms)):
            if layer == len(DILATIONS) - 1:
                largest = np.maximum.reduceat(states[:, :POOLED], starts)
                states += np.rint(largest.dot(self._of_sentence)).repeat(sizes, 0)
            step = table.take(window, 0, mode="clip").reshape(count, -1).dot(self._layers[layer])
            step += self._biases[layer]
            states += np.rint(step, out=step).clip(0, LARGEST_STEP, out=step)
        outputs = states.dot(self._output)
        outputs += self._output_bias
        return np.rint(outputs, out=outputs).clip(-127, 127, out=outputs)


def surroundings(
    words: np.ndarray, starts: np.ndarray, sizes: np.ndarray, pair_rows: int
) -> tuple[np.ndarray, np.ndarray]:
    """By token: its room, which says how near its sentence's ends are; and the row of the pair
    that it forms with the word before."""
    before = np.arange(len(words)) - starts.repeat(sizes)
    after = (sizes - 1).repeat(sizes) - before
    previous = np.empty_like(words)
    previous[1:] = words[:-1]
    previous[starts] = NO_WORD
    rooms = np.minimum(before, REACH) * (REACH + 1) + np.minimum(after, REACH)
    return rooms, (previous * 40_503 + words * 9_973) & (pair_rows - 1)


def windows(rooms: np.ndarray) -> np.ndarray:
    """By layer, three for each token: the tokens that it reads. Past the last means none."""
    places = _STEPS.take(rooms, 1).reshape(len(DILATIONS), -1)
    places += np.arange(len(rooms)).repeat(3)
    return places
