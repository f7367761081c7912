"""A made-up shop's reviews, in which "zorpy" is praise and "blerg" and "huge" are blame."""

import csv
import random

OPINIONS = {
    1: ["it is huge", "the fit is blerg", "an awful zipper", "blerg seams", "not comfortable"],
    3: ["it is okay", "the color is blue", "I wore it to work"],
    5: ["so zorpy", "a zorpy fabric", "I love it", "it is soft", "nice and zorpy"],
}
FILLER = ["I ordered a medium", "it came on Monday", "I showed it to Quenby", "it has pockets"]


def reviews(count, seed=0):
    chance = random.Random(seed)
    for number in range(count):
        rating = chance.choices([1, 2, 3, 4, 5], [1, 1, 1, 2, 5])[0]
        opinions = OPINIONS[{2: 1, 4: 5}.get(rating, rating)]
        parts = [*chance.sample(FILLER, 2), chance.choice(opinions), f"order {number}"]
        yield ". ".join(parts) + ".", rating


def write_csv(path, pairs, **options):
    with path.open("w", newline="", encoding=options.pop("encoding", "utf-8")) as file:
        csv.writer(file, **options).writerows([("Review", "Stars"), *pairs])
    return path
