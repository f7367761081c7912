"""The registered models: from a config's settings and a corpus to a lexicon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ...errors import CorpusError, PsssError
from ...lexicon.emotions import EMOTIONS, SIGNS
from ...lexicon.lexicon import Lexicon
from ...registry import enrichments, models
from ...wordnet.inventory import SENSE_COUNT
from ..config import Trained
from ..corpus import Corpus
from ..direction import check_direction, turned
from .categories import CategorySettings, choose_seeds, intensities
from .enrichment import Enricher, EnrichmentSettings
from .hidden import (
    AUTO_COUNTS,
    EMSettings,
    Fitter,
    Hidden,
    fewest_adequate,
    fit_bridged,
    fit_series,
    held_out_gains,
)
from .lsa import lsa_vectors
from .naming import describe_emotions, name_emotions, sort_by_stars
from .scaling import make_lexicon
from .synsets import Synsets
from .text import TaggedCorpus, by_rating, read_text
from .trust import trust_by_ratings, trust_by_seeds

FEWEST_REVIEWS = 20
ENOUGH_REVIEWS = 2000
HIDDEN_MODELS: dict[str, Fitter] = {"bhem": fit_bridged, "shem": fit_series}


@dataclass(frozen=True)
class BridgedModel:
    """BHEM, with the settings of its config."""

    name: ClassVar[str] = "bhem"
    emotions: int | str
    iterations: int
    start: str
    seed: int
    enrichment: Any

    def __post_init__(self) -> None:
        if not callable(self.enrichment):
            raise PsssError(
                "The config needs a [model.enrichment] section with an @enrichments line."
            )
        self._settings()

    def __call__(self, corpus: Corpus, base: Lexicon) -> Trained:
        text, is_auto = _read(corpus, self.name), self.emotions == "auto"
        ratings = np.unique(text.stars)
        reviews = text.rows_by_review[:SENSE_COUNT].sign() @ by_rating(text.stars, ratings)
        check_direction(reviews.toarray(), ratings, corpus.lowest_is_best)
        return train_hidden(self.name, text, self.enrichment, self._settings(), is_auto)

    def _settings(self) -> EMSettings:
        count: Any = AUTO_COUNTS[0] if self.emotions == "auto" else self.emotions
        return EMSettings(count, self.iterations, self.start, self.seed)


class SeriesModel(BridgedModel):
    """SHEM, which has the same settings."""

    name = "shem"


class CategoriesModel(CategorySettings):
    """The twelve categories, with the settings of their config."""

    def __call__(self, corpus: Corpus, base: Lexicon) -> Trained:
        return train_categories(_read(corpus, "categories"), self)


enrichments.register("psss.synsets.v1", func=EnrichmentSettings)
models.register("psss.bhem.v1", func=BridgedModel)
models.register("psss.shem.v1", func=SeriesModel)
models.register("psss.categories.v1", func=CategoriesModel)


def train_hidden(
    name: str,
    text: TaggedCorpus,
    enrich: Enricher,
    settings: EMSettings,
    is_auto: bool,
) -> Trained:
    fit, report = HIDDEN_MODELS[name], []
    if is_auto:
        count = fewest_adequate(held_out_gains(fit, text, enrich, settings))
        settings = replace(settings, emotions=count)
        report.append(f"{count} emotions fit held-out reviews about as well as any number.")
    matrix = enrich(text)
    lexicon = hidden_lexicon(matrix.synsets, fit(matrix, settings))
    return Trained(lexicon, [*report, *describe_emotions(lexicon), *_cautions(text)])


def hidden_lexicon(synsets: Synsets, hidden: Hidden) -> Lexicon:
    hidden = sort_by_stars(hidden, np.unique(synsets.text.stars))
    numbers = [str(number) for number in range(len(hidden.shares))]
    lexicon = make_lexicon(
        synsets, hidden.vectors, trust_by_ratings(synsets), numbers, hidden.shares
    )
    return name_emotions(lexicon, hidden, synsets.text)


def train_categories(text: TaggedCorpus, settings: CategorySettings) -> Trained:
    is_seed = choose_seeds(text, lsa_vectors(text), settings)
    sizes, uses = is_seed.sum(axis=0), text.frequencies @ is_seed
    for sign, side in ((-1, "negative"), (1, "positive")):
        if not sizes[sign == SIGNS].any():
            raise CorpusError(
                f"These reviews are too few for the categories model: they have no word for any "
                f"{side} emotion. Give it more, or use the default model."
            )
    synsets = Synsets(text, settings.relations, settings.synonyms)
    vectors = intensities(synsets, is_seed, settings)
    lexicon = make_lexicon(synsets, vectors, trust_by_seeds(synsets, vectors, is_seed), EMOTIONS)
    report = [
        f"  {name:<10}{sizes[column]:6,.0f} seeds, used {uses[column]:,.0f} times"
        for column, name in enumerate(EMOTIONS)
    ]
    return Trained(lexicon, ["Emotion categories:", *report, *_cautions(text)])


def _cautions(text: TaggedCorpus) -> Iterator[str]:
    if len(text.stars) < ENOUGH_REVIEWS:
        yield (
            f"This model learns from the reviews alone, so with fewer than {ENOUGH_REVIEWS:,} many "
            "of its values are chance. The default model suits a small corpus better."
        )


def _read(corpus: Corpus, name: str) -> TaggedCorpus:
    corpus.require_reviews(name)
    text = read_text(corpus)
    if np.count_nonzero(text.lengths) < FEWEST_REVIEWS:
        raise CorpusError(
            f"The {name} model needs at least {FEWEST_REVIEWS} reviews with words in them, and "
            f"there are {np.count_nonzero(text.lengths)}. Give it more, or use the default model."
        )
    return replace(text, stars=turned(text.stars, text.stars)) if corpus.lowest_is_best else text
