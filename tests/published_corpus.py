"""Invented reviews for the tests of the published models."""

import random

PRAISE = "good nice excellent superb wonderful delightful charming happy lovely zorgful".split()  # noqa: SIM905
BLAME = "bad nasty poor awful dreadful disgusting sad shameful horrible blarghy".split()  # noqa: SIM905
TOPICS = "room hotel table street window coffee door morning".split()  # noqa: SIM905


def invent_reviews(count, scale=(1, 2, 4, 5), seed=0):
    """The higher the rating, the more of the adjectives are praise."""
    chance, reviews = random.Random(seed), []
    for _ in range(count):
        place = chance.randrange(len(scale))
        share = 0.03 + 0.94 * place / (len(scale) - 1)
        sentences = [
            "The {} was {}, {} and {}.".format(
                chance.choice(TOPICS),
                *chance.sample(PRAISE if chance.random() < share else BLAME, 3),
            )
            for _ in range(4)
        ]
        reviews.append((" ".join(sentences), scale[place]))
    return reviews
