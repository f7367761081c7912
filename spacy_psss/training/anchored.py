"""The default model: BHEM, with a prior that anchors each hidden emotion to a named one."""

from dataclasses import dataclass

import numpy as np

from ..errors import PsssError
from ..lexicon.emotions import EMOTIONS, LEANS, SCALE
from ..lexicon.lexicon import Lexicon
from ..wordnet.inventory import FIRST_ADJECTIVE, SENSE_COUNT
from .assemble import assemble_lexicon
from .confidence import confidence, rating_sides
from .counts import NAME_USES, REVIEWS, USES, CountTable
from .em import fit_bhem

STATE_LEANS = np.append(LEANS, 0)
"""Which way each emotion, and last the neutral state, leans on the rating scale."""
OPENING = np.array([2, 4, 1, 0.2, 3, 0.3, 2, 6, 0.2, 0.5, 1.7, 0.3, 40]) / 1000
"""Added to every row's prior, since EM never leaves 0. Praise and blame get equal shares."""
PROFILE_SLOPE = 1.0
PROFILE_PRIOR_SHARE = 0.5
JARGON_REVIEWS = 5
JARGON_SHARE = 1 / 5000


@dataclass(frozen=True)
class AnchoredBHEM:
    """Moves a lexicon's values towards what the ratings of one corpus say."""

    prior_strength: float = 6.0
    """How many reviews the starting values are worth."""
    topic_factor: float = 2.5
    """Nouns and verbs name topics, which ratings colour by accident, so they hold on harder."""
    most_reviews: float = 50.0
    """However often a word occurs, its evidence counts as at most this many reviews."""
    contrary_discount: float = 3.0
    iterations: int = 60

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, int | float) or not value > 0:
                raise PsssError(f"The model's {name} must be a number above 0, not {value!r}.")

    def fit(self, table: CountTable, base: Lexicon) -> Lexicon:
        if base.is_published:
            raise PsssError(
                "The default model cannot start from a lexicon of one of the published models."
            )
        words, table_rows = _vocabulary(table, base)
        uses, reviews = (_rows_of(table.dense(layer), table_rows) for layer in (USES, REVIEWS))
        emotions, orientations, intensities = starting_values(base, words)
        seen = np.flatnonzero(reviews.any(axis=1))
        start = np.column_stack([emotions[seen], np.maximum(1 - emotions[seen].sum(axis=1), 0)])
        start = (start + OPENING) / (start + OPENING).sum(axis=1, keepdims=True)
        evidence, neutral = self._evidence(uses[seen], reviews[seen], table)
        profiles = _leaning_profiles(neutral, table.ratings)
        evidence *= self._credit(evidence, start @ profiles, orientations[seen], table.ratings)[
            :, None
        ]
        strengths = self.prior_strength * np.where(seen < FIRST_ADJECTIVE, self.topic_factor, 1)
        profile_strengths = np.full((len(STATE_LEANS), 1), PROFILE_PRIOR_SHARE * evidence.sum())
        fit = fit_bhem(
            evidence,
            start,
            profiles,
            emotion_prior=strengths[:, None] * start,
            profile_prior=profile_strengths * profiles,
            iterations=int(self.iterations),
        )
        shift = fit.emotions - start
        before = np.abs(orientations)
        emotions[seen] += shift[:, :-1]
        orientations[seen] = np.clip(orientations[seen] + shift @ STATE_LEANS, -1, 1)
        return assemble_lexicon(
            emotion_names=EMOTIONS,
            words=words,
            emotions=emotions,
            orientations=orientations,
            intensities=intensities + 0.5 * (np.abs(orientations) - before),
            ratings=table.ratings.tolist(),
            counts=uses,
            meta={
                "corpus": {"reviews": int(table.reviews.sum()), "tokens": table.tokens},
                "learned_from": [*base.meta.get("learned_from", []), table.fingerprint],
            },
            profiles=fit.profiles[:-1].round(6),
        )

    def _evidence(
        self, uses: np.ndarray, reviews: np.ndarray, table: CountTable
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the counts that EM sees, and the profile of a word that ratings do not touch.

        Low and high ratings are given equal weight, so that a skew to the top hides no praise.
        """
        sides, totals = rating_sides(table.ratings), reviews.sum(axis=0, dtype=float)
        low, high = (max(totals[sides == side].sum(), 1) for side in (-1, 1))
        # Scaling down the commoner side, and never up, invents no evidence.
        balance = np.choose((sides + 1).astype(int), [1 / low, 1 / (low + high), 1 / high])
        balance *= (low * high) ** 0.5 * (min(low, high) / max(low, high)) ** 0.25
        balanced = reviews * balance
        trust = confidence(uses * balance, balanced, sides)
        trust *= self.most_reviews / (self.most_reviews + balanced.sum(axis=1))
        neutral = totals * balance + 1e-9
        return balanced * trust[:, None], neutral / neutral.sum()

    def _credit(
        self, evidence: np.ndarray, expected: np.ndarray, priors: np.ndarray, ratings: np.ndarray
    ) -> np.ndarray:
        """Good reviews describe tragic stories, which makes "tragic" no less sad. So evidence
        that would weaken a word counts the less, the stronger the word is."""
        surplus = evidence @ ratings - evidence.sum(axis=1) * (expected @ ratings)
        discount = (1 - 0.9 * np.abs(priors)) ** self.contrary_discount
        return np.where(priors * surplus < 0, discount, 1)


def _leaning_profiles(neutral: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """P(rating | emotion) before any evidence: the neutral profile, tilted up or down."""
    offsets = ratings - neutral @ ratings
    offsets /= np.sqrt(neutral @ offsets**2) or 1
    profiles = neutral * np.exp(PROFILE_SLOPE * STATE_LEANS[:, None] * offsets)
    return profiles / profiles.sum(axis=1, keepdims=True)


def _vocabulary(table: CountTable, base: Lexicon) -> tuple[list[str], np.ndarray]:
    """Return the new lexicon's words, and the table's row for each of its rows, or -1."""
    uses, reviews, names = (
        table.dense(layer)[SENSE_COUNT:].sum(axis=1) for layer in (USES, REVIEWS, NAME_USES)
    )
    is_frequent = reviews >= max(JARGON_REVIEWS, JARGON_SHARE * table.reviews.sum())
    jargon = (table.words[i] for i in (is_frequent & (2 * names < uses)).nonzero()[0])
    words = list(dict.fromkeys([*base.words, *jargon]))
    rows = {word: row for row, word in enumerate(table.words, SENSE_COUNT)}
    return words, np.array([*range(SENSE_COUNT), *(rows.get(word, -1) for word in words)])


def _rows_of(counts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return counts[rows] * (rows >= 0)[:, None]


def starting_values(base: Lexicon, words: list[str]) -> list[np.ndarray]:
    """Emotions, orientations and intensities. A new word starts from its parts, or from 0."""
    new = len(words) - len(base.words)
    columns = [
        np.concatenate([table / SCALE, np.zeros((new, *table.shape[1:]))])
        for table in (base.arrays[name] for name in ("emotions", "orientations", "intensities"))
    ]
    for row, word in enumerate(words[len(base.words) :], SENSE_COUNT + len(base.words)):
        if entry := base.entry(word):
            columns[0][row], columns[1][row], columns[2][row] = base.values(entry)
    return columns
