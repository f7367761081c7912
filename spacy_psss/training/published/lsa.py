"""Latent semantic analysis of the reviews."""

import numpy as np
from scipy.sparse import csr_array, diags
from scipy.sparse.linalg import svds
from scipy.special import xlogy

from .synsets import FEWEST_USES, row_shares
from .text import TaggedCorpus, divide

DIMENSIONS = 100
TOLERANCE = 1e-2


def lsa_vectors(text: TaggedCorpus) -> np.ndarray:
    """(words, dimensions), of length 1, from log-entropy weights. Rare words get zeros."""
    is_common = text.frequencies >= FEWEST_USES
    counts = text.words_by_review[is_common]
    spread = row_shares(counts)
    spread.data = xlogy(spread.data, spread.data)
    weights = 1 + spread.sum(axis=1) / np.log(counts.shape[1])
    table = csr_array(diags(weights) @ counts.log1p(), dtype=np.float32)
    dimensions = max(min(DIMENSIONS, min(table.shape) // 2), 0)
    vectors = np.zeros((text.size, dimensions))
    if dimensions and table.count_nonzero():
        start = np.random.default_rng(0).random(min(table.shape), dtype=np.float32)
        words, strengths, _ = svds(table, dimensions, tol=TOLERANCE, v0=start)
        vectors[is_common] = words * strengths
    return divide(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
