"""What a user gains by training on their own reviews: one half trains, the other tests."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.reading import Review
from spacy_psss.training.counting import tokenize
from spacy_psss.training.held_out import read_docs
from spacy_psss.training.train import train

from .words import polarity_scores

FEW = (300, 1000)
MIDDLE_RATING = 3
AUC = "Clothing AUC, other half"


def measure_adaptation(
    reviews: Sequence[Review], base: Lexicon, mpqa: Mapping[str, int], seed: int = 0
) -> dict[str, dict[str, float]]:
    shuffled = np.random.default_rng(seed).permutation(len(reviews))
    pairs = [(reviews[i].text, reviews[i].rating or 0) for i in shuffled]
    half, other_half = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    texts, is_high = low_and_high(other_half)
    docs = list(tokenize(texts))

    def figures(lexicon: Lexicon) -> dict[str, float]:
        area = roc_auc_score(is_high, read_docs(lexicon, docs)[0])
        return {AUC: area, "MPQA macro-F1": polarity_scores(mpqa, lexicon.orientation).f1}

    results = {"Bundled": figures(base)}
    for size, part in (*((f"{count:,} rows", half[:count]) for count in FEW), ("half", half)):
        results[f"Adapted on {size}"] = figures(train(part, base=base))
        model = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
            LogisticRegression(C=3, class_weight="balanced"),
        )
        scores = model.fit(*low_and_high(part)).decision_function(texts)
        results[f"TF-IDF on {size}"] = {AUC: roc_auc_score(is_high, scores)}
    return results


def low_and_high(pairs: Sequence[tuple[str, float]]) -> tuple[list[str], list[bool]]:
    kept = [(text, rating) for text, rating in pairs if rating != MIDDLE_RATING]
    return [text for text, _ in kept], [rating > MIDDLE_RATING for _, rating in kept]
