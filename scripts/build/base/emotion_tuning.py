"""Tune which emotions each sense carries, on comments that people labelled."""

import numpy as np
from scipy import sparse

from spacy_psss.annotate.annotator import Annotator
from spacy_psss.annotate.passage import FULL_EMPHASIS
from spacy_psss.batching import batches
from spacy_psss.lexicon.emotions import EMOTIONS, SCALE, SIGNS
from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.training.counting import tokenize

from .optimizer import Adam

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
    """Return emotion vectors under which each comment's vector favours its label."""
    labelled = [
        (text, EMOTIONS.index(EMOTION_OF_LABEL[labels[0]]))
        for text, labels in comments
        if len(labels) == 1 and labels[0] in EMOTION_OF_LABEL
    ]
    uses = _uses(lexicon, [text for text, _ in labelled])
    rows = np.unique(uses.indices)
    truth = np.eye(len(EMOTIONS))[[label for _, label in labelled]]
    sizes = truth @ truth.sum(axis=0)
    importance = np.sqrt(len(truth) / len(EMOTIONS) / sizes)[:, None]
    emotions = lexicon.arrays["emotions"] / SCALE
    start, uses = emotions[rows] + FLOOR, uses[:, rows]
    weights = {"logs": np.zeros_like(start)}
    optimizer = Adam(weights, {"logs": 0.08})
    for step in range(STEPS):
        vectors = start * np.exp(weights["logs"])
        strengths = vectors.max(axis=1, keepdims=True)
        totals = uses @ (strengths * vectors) + FLOOR**2
        to_totals = importance * (1 / totals.sum(axis=1, keepdims=True) - truth / totals)
        to_terms = (uses.T @ to_totals) * strengths * vectors
        gradient = to_terms + (vectors == strengths) * to_terms.sum(axis=1, keepdims=True)
        optimizer.step({"logs": gradient + PENALTY * weights["logs"]}, pace=1 - step / STEPS)
    tuned = np.maximum(start * np.exp(weights["logs"]) - FLOOR, 0)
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
