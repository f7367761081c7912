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
LEAST_ROLE = -16
"""Before the last layer, a token with lower outputs is all but never in a target or an opinion."""
OUTSIDE = 2**30

_STEPS = np.array([
    [(-d if before >= d else OUTSIDE, 0, d if after >= d else OUTSIDE)
     for before, after in product(range(REACH + 1), repeat=2)]
    for d in DILATIONS
])  # fmt: skip
"""By layer and a token's room: the steps to its window."""


class Network:
    """From a batch's inputs to whole-number outputs for each token."""

    def __init__(self, arrays: Mapping[str, np.ndarray], roles: slice) -> None:
        """`roles` are the two outputs that say whether a token is in a target or an opinion."""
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
        self._of_roles = self._output[:, roles].copy()
        self._least_role = LEAST_ROLE - self._output_bias[roles].max()

    def __call__(self, inputs: Inputs) -> tuple[np.ndarray, np.ndarray]:
        """The tokens that may matter, and those by outputs, as int8.

        The others have no value and are in no opinion, so the last layer passes over them.
        """
        count = len(inputs.words)
        rooms, pairs = surroundings(inputs.words, inputs.starts, inputs.sizes, len(self._pairs))
        vectors = self._words.take(inputs.words, 0)
        vectors += self._pairs.take(pairs, 0)
        vectors += self._kinds.take(inputs.kinds, 0)
        per_block = max(len(inputs.starts) * BLOCK_TOKENS // count, 1)
        edges = [*inputs.starts[::per_block].tolist(), count]
        chosen, outputs = [], []
        for number, (start, end) in enumerate(pairwise(edges)):
            own, tokens = slice(number * per_block, (number + 1) * per_block), slice(start, end)
            table = np.empty((end - start + 1, vectors.shape[1]), dtype=np.float32)
            table[:-1], table[-1] = vectors[tokens], 0  # the last row is OUTSIDE
            table[:-1] += np.rint(inputs.values[tokens].astype(np.float32).dot(self._of_values))
            found = self._block(
                table,
                rooms[tokens],
                inputs.is_heard[tokens],
                inputs.starts[own] - start,
                inputs.sizes[own],
            )
            chosen.append(found[0] + start)
            outputs.append(found[1])
        return np.concatenate(chosen), np.concatenate(outputs)

    def _block(
        self,
        table: np.ndarray,
        rooms: np.ndarray,
        is_heard: np.ndarray,
        starts: np.ndarray,
        sizes: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        states, (*first_windows, last_window) = table[:-1], windows(rooms)
        for layer, window in enumerate(first_windows):
            states += self._step(layer, table, window)
        largest = np.maximum.reduceat(states[:, :POOLED], starts)
        states += np.rint(largest.dot(self._of_sentence)).repeat(sizes, 0)
        in_target, in_opinion = states.dot(self._of_roles).T
        (chosen,) = (is_heard | (np.maximum(in_target, in_opinion) > self._least_role)).nonzero()
        final = self._step(-1, table, last_window.reshape(-1, 3).take(chosen, 0))
        final += states.take(chosen, 0)
        outputs = final.dot(self._output)
        outputs += self._output_bias
        return chosen, np.rint(outputs, out=outputs).clip(-127, 127, out=outputs).astype(np.int8)

    def _step(self, layer: int, table: np.ndarray, window: np.ndarray) -> np.ndarray:
        weights = self._layers[layer]
        step = table.take(window, 0, mode="clip").reshape(-1, len(weights)).dot(weights)
        step += self._biases[layer]
        return np.rint(step, out=step).clip(0, LARGEST_STEP, out=step)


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
