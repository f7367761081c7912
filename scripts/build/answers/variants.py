"""Other wordings of labelled pairs, whose answers follow from theirs."""

import re
from random import Random

from .labelled import Example

THIRD_PERSON = {
    "i'm": "they're", "i am": "they are", "i was": "they were", "i": "they", "you": "they",
    "my": "their", "your": "their", "me": "them", "mine": "theirs", "myself": "themselves",
}  # fmt: skip
PERSON = re.compile(rf"\b(?:{'|'.join(THIRD_PERSON)})\b", re.IGNORECASE)
INVERSION = re.compile(r"(?i)^(are|is|were|was|will|would|can|have) (they|it|there|he|she|that)\b")
CLAUSE = re.compile(r"(?i)(?:they|it|that|the|he|she|we|this)\b")
OPINION = re.compile(r"Do you think (?:it|this|that|he|she|they|the \w+) (?:is|was|are|were)(?= )")
ASKING = ("Do you think", "Would you say", "Do you believe", "Is it fair to say", "You think")
OPINING = (
    "I think", "I think that", "I would say", "I have to say", "I believe", "I'm afraid", "I guess",
    "To be honest,", "Larry, I think", "The truth is", "In my view,", "Let me tell you,",
)  # fmt: skip
TRAILING = (
    ", you know", ", to be honest", ", actually", ", I think", ", Anna", ", I have to say",
    ", and I've said so before", ", and I'll tell you why", ", from what I can see", ", sir",
    ". And I think most people know that", ". That's how I see it", ", I mean, at this point",
)  # fmt: skip


def retold(example: Example, random: Random) -> Example:
    """Circa's speakers talk of themselves. This is about others, as interviews are."""
    question, reply = (
        PERSON.sub(lambda match: THIRD_PERSON[match[0].lower()], text) for text in example[:2]
    )
    return spoken(Example(question, reply, example.target), random)


def spoken(example: Example, random: Random) -> Example:
    """With the words that speakers put around their point."""
    question, reply, target = example
    if random.random() < 0.4:
        question = INVERSION.sub(rf"{random.choice(ASKING)} \2 \1", question)
    if random.random() < 0.6 and CLAUSE.match(reply):
        reply = f"{random.choice(OPINING)} {reply[0].lower()}{reply[1:]}"
    if random.random() < 0.5 and not reply.endswith("?"):
        reply = f"{reply.rstrip('.!')}{random.choice(TRAILING)}."
    return Example(question, reply, target)


def denied(examples: list[Example]) -> list[Example]:
    """Unlike "Isn't it safe?", "Do you think it isn't safe?" turns yes and no round."""
    return [
        Example(OPINION.sub(r"\g<0>n't", question), reply, target[[1, 0, 2, 3]])
        for question, reply, target in examples
        if OPINION.match(question) and target[:2].max() > 0.8
    ]
