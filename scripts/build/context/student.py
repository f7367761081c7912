"""The network as torch trains it. `spacy_psss.annotate.network` runs it in whole numbers."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from spacy_psss.annotate import context_model as layout
from spacy_psss.annotate import network
from spacy_psss.annotate.context_inputs import KINDS, VALUES, Inputs
from spacy_psss.annotate.network import DILATIONS, POOLED, STATE_UNIT, WEIGHT_UNIT

WIDTH = 64
PAIR_ROWS = 2**16
PAIR_DROPOUT = 0.4
LARGEST_OF_WORD, LARGEST_OF_PAIR, LARGEST_OF_KIND = 74, 33, 20
"""The three vectors of a token add up within a byte."""


class Reading(NamedTuple):
    """By token."""

    orientations: Tensor
    weights: Tensor
    emotions: Tensor
    opinion_scores: Tensor


class Student(nn.Module):
    """Word vectors and the lexicon's values, then residual convolutions."""

    def __init__(self, pretrained: np.ndarray) -> None:
        """A word's vector is a map of its row in `pretrained`, plus a vector of its own. So what
        common words teach carries over to rare ones."""
        super().__init__()
        self.pretrained = torch.from_numpy(pretrained)
        self.of_pretrained = nn.Linear(pretrained.shape[1], WIDTH, bias=False)
        self.words = nn.Embedding.from_pretrained(
            torch.zeros(len(pretrained), WIDTH), False, sparse=True
        )
        self.pairs = nn.Embedding.from_pretrained(torch.zeros(PAIR_ROWS, WIDTH), False, sparse=True)
        self.kinds = nn.Embedding.from_pretrained(torch.zeros(KINDS, WIDTH), False)
        self.of_values = nn.Linear(VALUES, WIDTH, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.of_sentence = nn.Linear(POOLED, WIDTH, bias=False)
        self.output = nn.Linear(WIDTH, len(layout.OUTPUT_UNITS))
        self.output.bias.data[layout.CONVEYED] = -3
        self.output.weight.data *= 0.3

    def forward(self, inputs: Inputs) -> Reading:
        rooms, pairs = network.surroundings(inputs.words, inputs.starts, inputs.sizes, PAIR_ROWS)
        words, kinds, values, is_heard, sizes = map(
            torch.from_numpy,
            (inputs.words, inputs.kinds, inputs.values, inputs.is_heard, inputs.sizes),
        )
        sentences = torch.arange(len(sizes)).repeat_interleave(sizes)
        is_paired = torch.rand(len(words), 1) >= PAIR_DROPOUT if self.training else 1 - PAIR_DROPOUT
        distinct, places = words.unique(return_inverse=True)
        states = self._word_vectors(distinct).index_select(0, places)
        states = states + self.pairs(torch.from_numpy(pairs)) * is_paired
        states = states + self.kinds(kinds) + self.of_values(values / network.VALUE_UNIT)
        windows = torch.from_numpy(network.windows(rooms)).clamp(max=len(words))
        for layer, window in zip(self.layers, windows, strict=True):
            if layer is self.layers[-1]:
                # Not `segment_reduce`, whose gradient is wrong where two tokens tie.
                places = sentences[:, None].expand(-1, POOLED)
                largest = states.new_zeros(len(sizes), POOLED).scatter_reduce(
                    0, places, states[:, :POOLED], "amax", include_self=False
                )
                states = states + self.of_sentence(largest).index_select(0, sentences)
            around = nn.functional.pad(states, (0, 0, 0, 1)).index_select(0, window)
            with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
                step = layer(around.view(len(words), -1))
            states = states + nn.functional.hardtanh(step, 0, network.LARGEST_STEP / STATE_UNIT)
        outputs = self.output(states)
        orientations = outputs[:, layout.ORIENTATION].tanh() * is_heard
        emphases = (layout.MOST_EMPHASIS * outputs[:, layout.EMPHASIS].tanh()).exp() * is_heard
        says = emphases * (orientations.abs() + layout.LEAST_STRENGTH)
        shares = says / (sums(says, sentences) + 1e-12)[sentences]
        strengths = sums(shares * orientations.abs(), sentences)
        weights = shares * layout.sentence_weight(strengths).detach()[sentences]
        emotions = outputs[:, layout.CONVEYED].sigmoid() * is_heard[:, None]
        return Reading(orientations, weights, emotions, outputs[:, layout.OPINIONS])

    def to_arrays(self) -> dict[str, np.ndarray]:
        """As `Network` takes them."""

        def whole(values: Tensor, unit: float) -> np.ndarray:
            return (values.detach() * unit).round().numpy().astype(np.int16)

        def vectors(values: Tensor, largest: int) -> np.ndarray:
            return whole(values, STATE_UNIT).clip(-largest, largest).astype(np.int8)

        units = torch.from_numpy(layout.OUTPUT_UNITS)
        return {
            "word_vectors": vectors(
                self._word_vectors(torch.arange(len(self.pretrained))), LARGEST_OF_WORD
            ),
            "pair_vectors": vectors(self.pairs.weight * (1 - PAIR_DROPOUT), LARGEST_OF_PAIR),
            "kind_vectors": vectors(self.kinds.weight, LARGEST_OF_KIND),
            "of_values": whole(self.of_values.weight.T, WEIGHT_UNIT),
            "layers": np.stack([whole(x.weight.T, WEIGHT_UNIT) for x in self.layers]),  # type: ignore[arg-type]
            "biases": np.stack([whole(x.bias, STATE_UNIT) for x in self.layers]),  # type: ignore[arg-type]
            "of_sentence": whole(self.of_sentence.weight.T, WEIGHT_UNIT),
            "output": whole(self.output.weight.T * units, WEIGHT_UNIT),
            "output_bias": whole(self.output.bias * units, 1),
        }

    def _word_vectors(self, rows: Tensor) -> Tensor:
        return self.words(rows) + self.of_pretrained(self.pretrained[rows])


def sums(values: Tensor, owners: Tensor) -> Tensor:
    """Add up the rows that have the same owner. Owners are sorted, and none is skipped."""
    return values.new_zeros((int(owners[-1]) + 1, *values.shape[1:])).index_add(0, owners, values)
