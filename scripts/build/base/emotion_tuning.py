"""Tune which emotions each sense carries, on comments that people labelled."""

import numpy as np
import torch
from scipy import sparse
from torch import nn

from spacy_psss.annotate.annotator import Annotator
from spacy_psss.annotate.passage import FULL_EMPHASIS
from spacy_psss.batching import batches
from spacy_psss.lexicon.emotions import EMOTIONS, SCALE, SIGNS
from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.training.counting import tokenize

from .optimizing import Group, minimize

EMOTION_OF_LABEL = {
    "anger": "anger", "annoyance": "anger", "disgust": "disgust", "fear": "fear",
    "nervousness": "fear", "remorse": "guilt", "sadness": "sadness", "grief": "sadness",
    "disappointment": "sadness", "embarrassment": "shame", "excitement": "interest", "joy": "joy",
    "amusement": "joy", "relief": "joy", "surprise": "surprise", "desire": "desire",
    "love": "love",
}  # fmt: skip
FLOOR = 0.01
PENALTY = 5.0
STEPS = 150
MOST_GAIN = 1.4
"""How many times stronger a vector may grow: the comments tell kinds better than amounts."""


def tune_emotions(lexicon: Lexicon, comments: list[tuple[str, list[str]]]) -> np.ndarray:
    """Return vectors (row, emotion) under which each comment's vector favours its label."""
    labelled = [
        (text, EMOTIONS.index(EMOTION_OF_LABEL[labels[0]]))
        for text, labels in comments
        if len(labels) == 1 and labels[0] in EMOTION_OF_LABEL
    ]
    uses = _uses(lexicon, [text for text, _ in labelled])
    rows = np.unique(uses.indices)
    labels = torch.tensor([label for _, label in labelled])
    sizes = labels.bincount(minlength=len(EMOTIONS)).clamp(min=1)
    importance = (len(labels) / len(EMOTIONS) / sizes).sqrt()
    emotions = lexicon.arrays["emotions"] / SCALE
    start, cells = torch.from_numpy(emotions[rows] + FLOOR).float(), uses[:, rows].tocoo()
    texts, senses = torch.from_numpy(cells.row).long(), torch.from_numpy(cells.col).long()
    weights = torch.from_numpy(cells.data).float()[:, None]
    logs = torch.zeros_like(start, requires_grad=True)

    def loss(step: int) -> torch.Tensor:
        vectors = start * logs.exp()
        terms = (vectors.amax(dim=1, keepdim=True) * vectors).index_select(0, senses) * weights
        totals = torch.full((len(labels), len(EMOTIONS)), FLOOR**2).index_add(0, texts, terms)
        return nn.functional.cross_entropy(totals.log(), labels, importance, reduction="sum")

    minimize(loss, [Group([logs], 0.08, PENALTY)], STEPS, "Tuning emotions")
    tuned = np.maximum((start * logs.detach().exp()).numpy() - FLOOR, 0)
    is_contrary = SIGNS * lexicon.arrays["orientations"][rows, None] < -0.1 * SCALE
    is_contrary[:, EMOTIONS.index("surprise")] = False
    tuned[is_contrary] = 0
    before, after = emotions[rows].sum(axis=1), tuned.sum(axis=1)
    allowed = np.minimum(after.clip(0.75 * before, MOST_GAIN * before + FLOOR), 1)
    emotions[rows] = tuned * (allowed / np.maximum(after, 1e-9))[:, None]
    return emotions


def _uses(lexicon: Lexicon, texts: list[str]) -> sparse.csr_array:
    """Texts by rows of the lexicon: each undenied word's weight in the text's vector."""
    parts = []
    for tokens, records, *_ in map(Annotator(lexicon), batches(tokenize(texts))):
        rows = records["sense"].copy()
        rows[list(tokens.unknown)] = [lexicon.word_rows.get(w, -1) for w in tokens.unknown.values()]
        (positions,) = (records["is_scored"] & (records["gain"] > 0) & (rows >= 0)).nonzero()
        owners = np.array(tokens.bounds)[:, 1].searchsorted(positions, "right")
        weights = (records["emphasis"] / FULL_EMPHASIS * (records["gain"] / SCALE) ** 2)[positions]
        shape = len(tokens.bounds), len(lexicon.arrays["known"])
        parts.append(sparse.csr_array((weights, (owners, rows[positions])), shape=shape))
    return sparse.vstack(parts, format="csr")
