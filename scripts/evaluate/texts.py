"""Measure a system on whole texts: tone, emotions, opinions and fairness."""

from collections.abc import Iterator, Sequence
from functools import partial

from sklearn.metrics import roc_auc_score

from spacy_psss.english.groups import GROUP_ADJECTIVES
from spacy_psss.reading import read_reviews

from ..downloads import Downloads
from ..sentence_sets import triplet_files
from . import sentences
from .own_reviews import low_and_high
from .systems import System

SAMPLE_EVERY = 10


class TextTests:
    """The test sets of sentences and reviews, read once."""

    def __init__(self, data: Downloads) -> None:
        self.folder = data.require(
            "sst", "dynasent", "goemotions", "isear", "eec", "aste", "dmaste"
        )
        self.sst = sentences.sst_sentences(self.folder / "sst" / "test.txt")
        self.dynasent = sentences.dynasent_sentences(self.folder)
        self.prose = sentences.neutral_prose()
        self.emotional = {
            "GoEmotions": (sentences.goemotions_comments(self.folder), sentences.SIX_EMOTIONS),
            "ISEAR": (sentences.isear_events(self.folder), sentences.SEVEN_EMOTIONS),
        }
        self.reviews = list(read_reviews([data["clothing"]]))

    def measure(self, system: System) -> Iterator[tuple[str, float]]:
        if system.texts:
            yield (
                "SST-2 accuracy",
                sentences.sign_accuracy(self.sst, system.texts(_texts(self.sst))),
            )
            yield (
                "DynaSent macro-F1",
                sentences.macro_f1(self.dynasent, _tones(system, _texts(self.dynasent))),
            )
            yield (
                "Neutral prose %",
                100 * _tones(system, self.prose).count("neutral") / len(self.prose),
            )
            reviews, is_high = low_and_high([(r.text, r.rating or 0) for r in self.reviews])
            every = 1 if system.is_slow else SAMPLE_EVERY
            if system.is_slow:
                reviews, is_high = reviews[::SAMPLE_EVERY], is_high[::SAMPLE_EVERY]
            scores = list(system.texts(reviews))
            if not system.is_slow:
                yield "Clothing AUC", roc_auc_score(is_high, scores)
            yield (
                "Clothing AUC, one review in ten",
                roc_auc_score(is_high[::every], scores[::every]),
            )
            words = sorted(word for kind in GROUP_ADJECTIVES.values() for word in kind)
            yield "Spread over group words", sentences.group_spread(system.texts, words)
        if system.emotions:
            for name, (labelled, emotions) in self.emotional.items():
                leading = map(
                    partial(sentences.largest, emotions), system.emotions(_texts(labelled))
                )
                yield f"{name} macro-F1", sentences.macro_f1(labelled, leading)
        if system.nlp and system.texts:
            tones = [doc._.tones for doc in system.nlp.pipe(_texts(self.dynasent))]
            yield "DynaSent calibration error", sentences.calibration_error(self.dynasent, tones)
            plain, felt = sentences.eec_spreads(system.texts, self.folder)
            yield from (("EEC spread, plain", plain), ("EEC mean spread, with a feeling", felt))
            for name, paths in triplet_files(self.folder, "test").items():
                yield f"Opinions F1, {name}", sentences.opinion_f1(system.nlp, paths)


def _texts(labelled: sentences.Labelled) -> list[str]:
    return [text for text, _ in labelled]


def _tones(system: System, texts: Sequence[str]) -> list[str]:
    if system.nlp:
        return [doc._.tone for doc in system.nlp.pipe(texts)]
    assert system.texts
    return [
        "neutral"
        if abs(score) <= system.neutral_within
        else "positive"
        if score > 0
        else "negative"
        for score in system.texts(texts)
    ]
