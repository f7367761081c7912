"""Adam, for the few small models of the base build."""

from collections.abc import Mapping

import numpy as np


class Adam:
    def __init__(self, weights: Mapping[str, np.ndarray], rates: Mapping[str, float]) -> None:
        self._weights, self._rates = weights, rates
        self._means = {name: np.zeros_like(value) for name, value in weights.items()}
        self._squares = {name: np.zeros_like(value) for name, value in weights.items()}
        self._steps = 0

    def step(self, gradients: Mapping[str, np.ndarray], pace: float = 1.0) -> None:
        """Move the weights, in place, against the gradients."""
        self._steps += 1
        correction = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square = self._means[name], self._squares[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight = self._weights[name]
            weight -= self._rates[name] * pace * correction * mean / (np.sqrt(square) + 1e-8)
