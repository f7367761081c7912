"""How far the network's reading of a lesson is from its labels."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss

from spacy_psss.annotate.passage import FEELING
from spacy_psss.annotate.pooling import ToneScale, lexicon_share

from .lessons import Lesson
from .student import Reading, Student, sums
from .targets import Labels, known_sum, leading_emotion_loss, opinion_loss, span_means, tone_loss

DOUBTED, BORNE_OUT = 0.35, 2.0
"""How much the rules count for a word that goes against its text, as in "the ache is over", or
whose text has no label; and for one that its text bears out."""
TRAINING_SCALE = ToneScale(4.5, 5.0, -2.8)
SIGN_SCALE = 6.0
"""From an opinion's orientation to the log-odds that it is praise."""
RATING_SCALE, RATING_BIAS = 10.0, -0.3
"""From a review's orientation to the log-odds that it was liked."""
LOSSES = {
    "tones": 1.9,
    "gist": 0.5,
    "orientation": 3.5,
    "ratings": 6.0,
    "emotions": 1.2,
    "leading emotion": 2.0,
    "opinions": 1.1,
    "sieve": 0.1,
    "signs": 0.3,
    "words": 0.13,
    "word emotions": 0.05,
}


def read_lesson(student: Student, lesson: Lesson) -> Reading:
    """With a row for every token of the examples: zeros for those that the network passes over."""
    count = len(lesson.owners)
    return Reading(
        *(
            x.new_zeros(count, *x.shape[1:]).index_copy(0, lesson.read, x)
            for x in student(lesson.inputs)
        )
    )


def pool(reading: Reading, lesson: Lesson) -> Tensor:
    """By example: the weighted means of orientation, of strength, and of each emotion."""
    orientations, owners = reading.orientations[:, None], lesson.owners
    share = lexicon_share(reading.orientations, lesson.orientations, lesson.gains)
    emotions = reading.emotions + share[:, None] * (lesson.emotions - reading.emotions)
    values = torch.cat([orientations, reading.strengths[:, None], emotions], 1)
    shares = reading.weights / (sums(reading.weights, owners) + 1e-20)[owners]
    return sums(values * shares[:, None], owners)


def tone_odds(means: Tensor, scale: ToneScale) -> Tensor:
    positive, negative = scale.log_odds(means[:, 0], means[:, 1], 0)
    return torch.stack([positive, torch.zeros_like(positive), negative], 1)


def lesson_loss(reading: Reading, lesson: Lesson) -> Tensor:
    terms = _of_texts(reading, lesson) | _of_opinions(reading, lesson.labels)
    terms |= _of_words(reading, lesson)
    return torch.stack([LOSSES[name] * term for name, term in terms.items()]).sum()


def _of_texts(reading: Reading, lesson: Lesson) -> dict[str, Tensor]:
    labels, means = lesson.labels, pool(reading, lesson)
    gists = sums(reading.gist_tones, lesson.owners) / lesson.owners.bincount()[:, None]
    errors = (means[:, 0] - labels.orientations.nan_to_num()) ** 2
    ratings = logistic_loss(
        RATING_SCALE * means[:, 0] + RATING_BIAS, labels.are_liked.nan_to_num(), reduction="none"
    )
    emotions = binary_cross_entropy(
        means[:, 2:].clamp(1e-5, 1 - 1e-5), labels.emotions.nan_to_num(), reduction="none"
    )
    return {
        "tones": tone_loss(tone_odds(means, TRAINING_SCALE), labels),
        "gist": tone_loss(gists, labels),
        "orientation": known_sum(errors, labels.orientations),
        "ratings": known_sum(ratings, labels.are_liked),
        "emotions": known_sum(emotions, labels.emotions),
        "leading emotion": leading_emotion_loss(means[:, 2:], labels),
    }


def _of_opinions(reading: Reading, labels: Labels) -> dict[str, Tensor]:
    has_role, weights = labels.roles.amax(1), reading.weights + 1e-12
    sieve = logistic_loss(reading.sieve, has_role.nan_to_num(), reduction="none")
    # An opinion's own words must carry its sign.
    own = span_means(torch.stack([weights * reading.orientations, weights], 1), labels.opinions)
    odds, are_praise = SIGN_SCALE * own[:, 0] / own[:, 1], (labels.opinions[:, 2] + 1) / 2
    return {
        "opinions": opinion_loss(reading.opinion_scores, labels),
        "sieve": known_sum(sieve, has_role),
        "signs": logistic_loss(odds, are_praise, reduction="sum"),
    }


def _of_words(reading: Reading, lesson: Lesson) -> dict[str, Tensor]:
    """Other things equal, a word has the value of the rules, and none in a neutral text."""
    tones, ruled = lesson.labels.tones[lesson.owners], lesson.orientations
    felt = (1 - tones[:, 1]).nan_to_num(1).mul(1.5).clamp(max=1)
    agreement = (tones[:, 0] - tones[:, 2]) * ruled.sign()
    trust = torch.where((agreement < -0.7) | agreement.isnan(), DOUBTED, 1)
    trust = torch.where((agreement > 0.7) & (ruled.abs() >= FEELING), BORNE_OUT, trust)
    emotions = (reading.emotions - lesson.emotions * felt[:, None]).abs()
    return {
        "words": trust @ (reading.orientations - ruled * felt).abs(),
        "word emotions": emotions.sum(),
    }
