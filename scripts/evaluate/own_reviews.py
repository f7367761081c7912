"""What a user gains by training on their own reviews: one half trains, the other tests."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.reading import Review
from spacy_psss.training.adaptation import auc, orientations
from spacy_psss.training.counting import tokenize
from spacy_psss.training.train import train

from .words import polarity_scores

FEW = 500
MIDDLE_RATING = 3


def measure_adaptation(
    reviews: Sequence[Review], base: Lexicon, mpqa: Mapping[str, int]
) -> dict[str, dict[str, float]]:
    shuffled = np.random.default_rng(0).permutation(len(reviews))
    pairs = [(reviews[i].text, reviews[i].rating or 0) for i in shuffled]
    half, other_half = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    texts, is_high = low_and_high(other_half)
    docs = list(tokenize(texts))

    def figures(lexicon: Lexicon) -> dict[str, float]:
        f1 = polarity_scores(mpqa, lexicon.orientation).f1
        return {
            "Clothing AUC, other half": auc(is_high, orientations(lexicon, docs)),
            "MPQA macro-F1": f1,
        }

    results = {"Bundled": figures(base)}
    for size, part in ((f"{FEW} rows", half[:FEW]), ("half", half)):
        results[f"Adapted on {size}"] = figures(train(part, base=base))
        model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=3))
        scores = model.fit(*low_and_high(part)).decision_function(texts)
        results[f"TF-IDF on {size}"] = {"Clothing AUC, other half": auc(is_high, scores)}
    return results


def low_and_high(pairs: Sequence[tuple[str, float]]) -> tuple[list[str], list[bool]]:
    kept = [(text, rating) for text, rating in pairs if rating != MIDDLE_RATING]
    return [text for text, _ in kept], [rating > MIDDLE_RATING for _, rating in kept]
