"""A large table of vectors that learns only in the rows that a batch uses."""

import numpy as np
import torch
from torch import Tensor, nn


class Table(nn.Module):
    """Adagrad with one rate for each row, which is several times quicker than `SparseAdam`."""

    vectors: Tensor
    squares: Tensor

    def __init__(self, rows: int, width: int, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self.register_buffer("vectors", torch.zeros(rows, width))
        self.register_buffer("squares", torch.full((rows,), 1e-7))

    def forward(self, rows: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        """The distinct rows, their vectors, and the place among them of each of `rows`."""
        distinct, places = map(torch.from_numpy, np.unique(rows, return_inverse=True))
        self._used = distinct, self.vectors.index_select(0, distinct).requires_grad_(self.training)
        return *self._used, places

    @torch.no_grad()
    def step(self, share: float) -> None:
        """Move the rows of the last call against their gradient, at this share of the rate."""
        rows, vectors = self._used
        assert vectors.grad is not None
        squares = self.squares.index_select(0, rows) + vectors.grad.square().mean(1)
        steps = vectors.grad * (self.rate * share / squares.sqrt())[:, None]
        self.squares.index_copy_(0, rows, squares)
        self.vectors.index_copy_(0, rows, vectors - steps)
