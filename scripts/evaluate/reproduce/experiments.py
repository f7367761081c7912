"""Runs of the three shipped configs with some settings changed. Nothing is computed twice."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.training.config import read_config
from spacy_psss.training.published.categories import CategorySettings, choose_seeds, intensities
from spacy_psss.training.published.enrichment import Enrichment, EnrichmentSettings
from spacy_psss.training.published.hidden import EMSettings, fewest_adequate, held_out_gains
from spacy_psss.training.published.lsa import lsa_vectors
from spacy_psss.training.published.models import HIDDEN_MODELS, train_hidden
from spacy_psss.training.published.synsets import Synsets
from spacy_psss.training.published.text import TaggedCorpus

from .baselines import score_baselines
from .tasks import Outcome, Tasks

Settings = TypeVar("Settings", EMSettings, EnrichmentSettings, CategorySettings)


@dataclass(frozen=True)
class Figure:
    """A measured number, over one seed or several."""

    mean: float
    spread: float | None
    """The standard deviation over seeds; None for a single run."""

    def __str__(self) -> str:
        return f"{self.mean:.2f}" + ("" if self.spread is None else f" ± {self.spread:.2f}")


def figure(runs: Sequence[Outcome], task: str, measure: str = "f1") -> Figure:
    values = [getattr(run[task], measure) for run in runs]
    spread = round(float(np.std(values, ddof=1)), 2) if len(values) > 1 else None
    return Figure(round(float(np.mean(values)), 2), spread)


class Experiments:
    """Trains the papers' models on one corpus, and measures them."""

    def __init__(self, text: TaggedCorpus, tasks: Tasks, seeds: Sequence[int]) -> None:
        self.text, self.tasks, self.seeds = text, tasks, seeds
        self._synsets: dict[tuple[object, ...], Synsets] = {}
        self._outcomes: dict[str, list[Outcome]] = {}

    def run(self, system: str, **changes: Any) -> list[Outcome]:
        """An outcome for each seed, or a single one if the system has no random start.

        `system` is a baseline or a config. The change `shuffled=True` shuffles the ratings.
        """
        if system in self._baselines:
            return [self._baselines[system]]
        values = _config_values(system) | changes
        key = repr(sorted(values.items()))
        if key not in self._outcomes:
            is_hidden = system in HIDDEN_MODELS
            self._outcomes[key] = self._hidden(system, values) if is_hidden else self._named(values)
        return self._outcomes[key]

    def automatic_count(self, model: str) -> int:
        """What `emotions = "auto"` chooses."""
        return fewest_adequate(held_out_gains(HIDDEN_MODELS[model], self.text, *_settings(model)))

    def lexicon(self, model: str) -> Lexicon:
        return train_hidden(model, self.text, *_settings(model), is_auto=False).lexicon

    def _hidden(self, model: str, values: dict[str, Any]) -> list[Outcome]:
        enriching = _pick(EnrichmentSettings, values)
        synsets, outcomes = self._synsets_for(enriching), []
        enrichment = Enrichment(synsets, self.text.stars, enriching)
        for seed in self.seeds:
            if values.get("shuffled"):
                stars = np.random.default_rng(seed).permutation(self.text.stars)
                enrichment = Enrichment(synsets, stars, enriching)
            hidden = HIDDEN_MODELS[model](enrichment, _pick(EMSettings, values | {"seed": seed}))
            outcomes.append(self.tasks.score_vectors(synsets, hidden.vectors))
        return outcomes

    def _named(self, values: dict[str, Any]) -> list[Outcome]:
        settings = _pick(CategorySettings, values)
        synsets, is_seed = self._synsets_for(settings), choose_seeds(self.text, self._lsa, settings)
        return [self.tasks.score_vectors(synsets, intensities(synsets, is_seed, settings))]

    def _synsets_for(self, settings: EnrichmentSettings | CategorySettings) -> Synsets:
        key = (settings.synonyms, *settings.relations)
        if key not in self._synsets:
            self._synsets[key] = Synsets(self.text, settings.relations, settings.synonyms)
        return self._synsets[key]

    @cached_property
    def _lsa(self) -> np.ndarray:
        return lsa_vectors(self.text)

    @cached_property
    def _baselines(self) -> dict[str, Outcome]:
        window = _config_values("categories")["window"]
        return score_baselines(self.text, self.tasks, self._lsa, window)


def _config_values(model: str) -> dict[str, Any]:
    section = read_config(model)["model"]
    return section.pop("enrichment", {}) | section


def _settings(model: str) -> tuple[EnrichmentSettings, EMSettings]:
    values = _config_values(model)
    return _pick(EnrichmentSettings, values), _pick(EMSettings, values)


def _pick(kind: type[Settings], values: dict[str, Any]) -> Settings:
    return kind(**{field.name: values[field.name] for field in fields(kind)})
