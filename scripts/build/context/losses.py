"""How far the network's reading of a lesson is from its labels."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, l1_loss
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss

from spacy_psss.annotate.pooling import ToneScale, lexicon_share

from .lessons import Lesson
from .student import Reading, Student, sums
from .targets import known_sum, leading_emotion_loss, opinion_loss, span_means, tone_loss

CONTRARY = 0.3
"""How much the rules count for a word that goes against its text, as in "the ache is over"."""
TRAINING_SCALE = ToneScale(6.0, 3.0, -2.4)
RATING_SCALE, RATING_BIAS = 10.0, -0.3
"""From a review's orientation to the log-odds that it was liked."""
LOSSES = {
    "tones": 1.9,
    "gist": 0.5,
    "orientation": 3.5,
    "ratings": 2.0,
    "emotions": 1.2,
    "leading emotion": 1.0,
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
    """By example: the weighted means of orientation, of its size, and of each emotion."""
    orientations, owners = reading.orientations[:, None], lesson.owners
    share = lexicon_share(reading.orientations, lesson.orientations, lesson.gains)
    emotions = reading.emotions + share[:, None] * (lesson.emotions - reading.emotions)
    values = torch.cat([orientations, orientations.abs(), emotions], 1)
    shares = reading.weights / (sums(reading.weights, owners) + 1e-20)[owners]
    return sums(values * shares[:, None], owners)


def tone_odds(means: Tensor, scale: ToneScale) -> Tensor:
    positive, negative = scale.log_odds(means[:, 0], means[:, 1], 0)
    return torch.stack([positive, torch.zeros_like(positive), negative], 1)


def lesson_loss(reading: Reading, lesson: Lesson) -> Tensor:
    labels, means = lesson.labels, pool(reading, lesson)
    errors = (means[:, 0] - labels.orientations.nan_to_num()) ** 2
    emotions = binary_cross_entropy(
        means[:, 2:].clamp(1e-5, 1 - 1e-5), labels.emotions.nan_to_num(), reduction="none"
    )
    # An opinion's own words must carry its sign.
    weights = reading.weights + 1e-12
    opinions = span_means(
        torch.stack([weights * reading.orientations, weights], 1), labels.opinions
    )
    signs = logistic_loss(
        TRAINING_SCALE.side * opinions[:, 0] / opinions[:, 1],
        (labels.opinions[:, 2] + 1) / 2,
        reduction="sum",
    )
    # Other things equal, a word has the value that the rules give it, and none in a neutral text.
    felt = (1 - labels.tones[:, 1]).nan_to_num(0.7).mul(1.5).clamp(max=1)[lesson.owners]
    own_emotions = lesson.emotions * felt[:, None]
    side = (labels.tones[:, 0] - labels.tones[:, 2]).nan_to_num()[lesson.owners]
    trust = torch.where(side * lesson.orientations.sign() < -0.7, CONTRARY, 1)
    ratings = logistic_loss(
        RATING_SCALE * means[:, 0] + RATING_BIAS, labels.are_liked.nan_to_num(), reduction="none"
    )
    has_role = labels.roles.amax(1)
    sieve = logistic_loss(reading.sieve, has_role.nan_to_num(), reduction="none")
    ones = torch.ones(len(lesson.owners), 1)
    terms = {
        "gist": tone_loss(
            sums(reading.gist_tones, lesson.owners) / sums(ones, lesson.owners), labels
        ),
        "ratings": known_sum(ratings, labels.are_liked),
        "leading emotion": leading_emotion_loss(means[:, 2:], labels),
        "sieve": known_sum(sieve, has_role),
        "tones": tone_loss(tone_odds(means, TRAINING_SCALE), labels),
        "orientation": known_sum(errors, labels.orientations),
        "emotions": known_sum(emotions, labels.emotions),
        "opinions": opinion_loss(reading.opinion_scores, labels),
        "signs": signs,
        "words": trust @ (reading.orientations - lesson.orientations * felt).abs(),
        "word emotions": l1_loss(reading.emotions, own_emotions, reduction="sum"),
    }
    return torch.stack([LOSSES[name] * term for name, term in terms.items()]).sum()
