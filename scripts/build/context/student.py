"""The network as torch trains it. `spacy_psss.annotate.network` runs it in whole numbers."""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from spacy_psss.annotate import context_model as layout
from spacy_psss.annotate import network
from spacy_psss.annotate.context_inputs import KINDS, VALUES, Inputs
from spacy_psss.annotate.network import DILATIONS, HALVES, STATE_UNIT, WEIGHT_UNIT

from .tables import Table

WIDTH, GIST_WIDTH = 48, 192
PAIR_ROWS = 2**16
WORD_RATE, PAIR_RATE = 0.035, 0.05
PAIR_DROPOUT, STATE_DROPOUT = 0.4, 0.07
LARGEST_OF_WORD, LARGEST_OF_PAIR, LARGEST_OF_KIND = 74, 33, 20
"""The three vectors of a token add up within a byte."""
PLAIN_LAYERS = ("of_values", "gist", "of_gist", "mixing")
LEAST_ROLE = 0.08
"""At run time, a token with no value goes on only if it is this likely to be part of an opinion
or a target."""


class Reading(NamedTuple):
    """By token."""

    orientations: Tensor
    strengths: Tensor
    weights: Tensor
    emotions: Tensor
    opinion_scores: Tensor
    sieve: Tensor
    """The log-odds of having a part in an opinion, as they look before the last layers."""
    gist_tones: Tensor
    """Its sentence's log-odds of each tone. They only help the gist to learn."""


class Student(nn.Module):
    """Word vectors and the lexicon's values, residual convolutions, then the sentence's gist."""

    def __init__(self, pretrained: np.ndarray) -> None:
        """A word's vector is a map of its row in `pretrained`, plus a vector of its own. So what
        common words teach carries over to rare ones."""
        super().__init__()
        self.pretrained = torch.from_numpy(pretrained).bfloat16()
        self.of_pretrained = nn.Linear(pretrained.shape[1], WIDTH, bias=False)
        self.words = Table(len(pretrained), WIDTH, WORD_RATE)
        self.pairs = Table(PAIR_ROWS, WIDTH, PAIR_RATE)
        self.kinds = nn.Parameter(torch.zeros(KINDS, WIDTH))
        self.of_values = nn.Linear(VALUES, WIDTH, bias=False)
        self.convolutions = nn.ModuleList(
            nn.Linear(HALVES * WIDTH // 2, WIDTH, bias=False) for _ in DILATIONS
        )
        self.sieve = nn.Linear(WIDTH, 1)
        self.gist = nn.Linear(WIDTH, GIST_WIDTH)
        self.of_gist = nn.Linear(GIST_WIDTH, WIDTH, bias=False)
        self.gist_tones = nn.Linear(GIST_WIDTH, 3)
        self.mixing = nn.Linear(WIDTH, WIDTH, bias=False)
        self.output = nn.Linear(WIDTH, len(layout.OUTPUT_UNITS))
        self.output.bias.data[layout.CONVEYED] = -3
        self.output.weight.data *= 0.3

    def forward(self, inputs: Inputs) -> Reading:
        sentences, is_heard = map(torch.from_numpy, (inputs.sentences, inputs.is_heard))
        with torch.autocast("cpu", torch.bfloat16):
            outputs, sieve, tones = (x.float() for x in self._outputs(inputs))
        orientations = outputs[:, layout.ORIENTATION].tanh() * is_heard
        emphases, importances, clarities = (
            (layout.MOST_EMPHASIS * outputs[:, column].tanh()).exp()
            for column in (layout.EMPHASIS, layout.IMPORTANCE, layout.CLARITY)
        )
        says = emphases * is_heard * (orientations.abs() + layout.LEAST_SAY)
        strengths = layout.strength_of(orientations.abs(), clarities)
        shares = says / (sums(says, sentences) + 1e-12)[sentences]
        weights = layout.sentence_weight(sums(shares * strengths, sentences)).detach()
        weights = shares * (weights * sums(shares * importances, sentences))[sentences]
        emotions = outputs[:, layout.CONVEYED].sigmoid() * is_heard[:, None]
        return Reading(
            orientations,
            strengths,
            weights,
            emotions,
            outputs[:, layout.OPINIONS],
            sieve,
            tones[sentences],
        )

    @torch.no_grad()
    def to_arrays(self) -> dict[str, np.ndarray]:
        """As `Network` takes them."""

        def whole(values: Tensor, unit: float) -> np.ndarray:
            return (values * unit).round().numpy().astype(np.int16)

        def vectors(values: Tensor, largest: int) -> np.ndarray:
            return whole(values, STATE_UNIT).clip(-largest, largest).astype(np.int8)

        units, weights = torch.from_numpy(layout.OUTPUT_UNITS), dict(self.named_parameters())
        words = self.words.vectors + self.of_pretrained(self.pretrained.float())
        layers = {
            **{name: weights[f"{name}.weight"].T for name in PLAIN_LAYERS},
            "convolutions": torch.stack([x.T for x in self.convolutions.parameters()]),
            "sieve": self.sieve.weight[0],
            "output": self.output.weight.T * units,
        }
        return {name: whole(x, WEIGHT_UNIT) for name, x in layers.items()} | {
            "word_vectors": vectors(words, LARGEST_OF_WORD),
            "pair_vectors": vectors(self.pairs.vectors * (1 - PAIR_DROPOUT), LARGEST_OF_PAIR),
            "kind_vectors": vectors(self.kinds, LARGEST_OF_KIND),
            "sieve_bias": whole(self.sieve.bias - log(LEAST_ROLE / (1 - LEAST_ROLE)), STATE_UNIT),
            "gist_bias": whole(self.gist.bias, STATE_UNIT),
            "output_bias": whole(self.output.bias * units, 1),
        }

    @classmethod
    @torch.no_grad()
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Student":
        """The reverse of `to_arrays`, but for rounding."""
        student = cls(np.zeros((len(arrays["word_vectors"]), 1), dtype=np.float32))
        units = torch.from_numpy(layout.OUTPUT_UNITS)

        def real(name: str, unit: float) -> Tensor:
            return torch.from_numpy(arrays[name] / unit)

        weights = {
            **{f"{name}.weight": real(name, WEIGHT_UNIT).T for name in PLAIN_LAYERS},
            **{
                f"convolutions.{i}.weight": x.T
                for i, x in enumerate(real("convolutions", WEIGHT_UNIT))
            },
            "sieve.weight": real("sieve", WEIGHT_UNIT)[None],
            "output.weight": (real("output", WEIGHT_UNIT) / units).T,
            "words.vectors": real("word_vectors", STATE_UNIT),
            "pairs.vectors": real("pair_vectors", STATE_UNIT) / (1 - PAIR_DROPOUT),
            "kinds": real("kind_vectors", STATE_UNIT),
            "sieve.bias": real("sieve_bias", STATE_UNIT) + log(LEAST_ROLE / (1 - LEAST_ROLE)),
            "gist.bias": real("gist_bias", STATE_UNIT),
            "output.bias": real("output_bias", 1) / units,
        }
        student.load_state_dict(student.state_dict() | weights)
        student.gist_tones.weight.zero_()  # it is not stored
        return student

    def _outputs(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """By token, the outputs and the sieve; by sentence, the gist's tones."""
        rooms, pairs = network.surroundings(inputs, PAIR_ROWS)
        states, count = self._first_states(inputs, pairs), len(rooms)
        windows = torch.from_numpy(network.windows(rooms)).clamp(max=2 * count)
        for layer, window in zip(self.convolutions, windows, strict=True):
            before_last, halves = (
                states,
                nn.functional.pad(states, (0, 0, 0, 1)).view(-1, WIDTH // 2),
            )
            states = states + layer(halves.index_select(0, window.ravel()).view(count, -1)).relu()
        heard = states.relu() * torch.from_numpy(inputs.is_heard)[:, None]
        starts = torch.from_numpy(inputs.starts)
        largest = nn.functional.embedding_bag(torch.arange(count), heard, starts, mode="max")
        gists = self.gist(largest).relu()
        states = states + self.of_gist(gists).float().index_select(
            0, torch.from_numpy(inputs.sentences)
        )
        states = states + self.mixing(states).relu()
        return self.output(states), self.sieve(before_last)[:, 0], self.gist_tones(gists)

    def _first_states(self, inputs: Inputs, pairs: np.ndarray) -> Tensor:
        rows, own, places = self.words(inputs.words)
        states = (own + self.of_pretrained(self.pretrained.index_select(0, rows))).index_select(
            0, places
        )
        _, own, places = self.pairs(pairs)
        is_paired = torch.rand(len(pairs), 1) >= PAIR_DROPOUT if self.training else 1 - PAIR_DROPOUT
        states = states + own.index_select(0, places) * is_paired
        states = states + self.kinds.index_select(0, torch.from_numpy(inputs.kinds))
        values = torch.from_numpy(inputs.values * inputs.is_felt[:, None])
        states = states + self.of_values(values / network.VALUE_UNIT)
        kept = torch.ones(len(inputs.starts), WIDTH)  # a whole sentence loses the same columns
        return states * nn.functional.dropout(kept, STATE_DROPOUT, self.training)[inputs.sentences]


def sums(values: Tensor, owners: Tensor) -> Tensor:
    """Add up the rows that have the same owner. Owners are sorted, and none is skipped."""
    return values.new_zeros((int(owners[-1]) + 1, *values.shape[1:])).index_add(0, owners, values)
