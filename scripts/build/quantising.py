"""Weights as small whole numbers, which compress well and add up exactly."""

import numpy as np

LARGEST = 127


def quantize(values: np.ndarray, step: float | None = None) -> tuple[np.ndarray, float]:
    """Return int8 of the same shape, and the step that it is to be multiplied by.

    The step is widened as far as the largest value needs. By default it is the finest that fits.
    """
    step = max(step or 0, float(np.abs(values).max(initial=0)) / LARGEST) or 1.0
    return np.rint(values / step).astype(np.int8), step
