"""Which words a negation reaches, and the phrases that only look like one."""

from ..english import grammar
from ..wordnet.inventory import ADJECTIVE, ADVERB, NOUN, VERB
from .passage import CLAUSE_ENDS, FEELING, Passage

REACH = 12
NEGATED_WORDS = 3
"""Content words that one negator reaches, not counting adverbs and verbs of opinion."""
SCOPE_ENDS = CLAUSE_ENDS | grammar.CLAUSE_OPENERS | {grammar.SYMBOL}
LINKS = frozenset({"or", "/", "-", grammar.INSIDE_PHRASE})
DEFINITE = grammar.words("the this these those my your his our their")
ABLE = grammar.words("ca can could cannot can't cant couldn't couldnt")
CONCORD = grammar.words("no nothing none never nor neither")
"""After another negator these deny once, not twice: "don't need no help"."""
UNSURPASSED = (grammar.COMPARATIVES - {"enough"}) | {"so", "such"}


def negator(text: Passage, i: int) -> None:
    if _is_idiom(text.words, i):
        if text.words[i] == "no":
            text.spent.append(i + 1)  # "no wonder" holds no wonder
    elif not _is_unsurpassed(text.words, i):
        is_second = i < text.denied_until
        if not is_second or text.words[i] not in CONCORD:
            deny(text, i, i + 1, cancel=is_second)
        elif text.words[i] in ("nor", "neither"):
            deny(text, i, i + 1)


def negating_word(text: Passage, i: int) -> None:
    """As in "far from perfect", "fails to impress" and "lacks charm"."""
    words, word = text.words, text.words[i]
    if words[i + 1] == grammar.NEGATING_PAIRS[word]:
        if word != "anything" or words[i - 1] in grammar.BE:
            deny(text, i, i + 2, cancel=i in text.negators)  # "never fails to amuse"
    elif word.startswith("lack") and text.classes[i + 1] in (NOUN, ADJECTIVE):
        deny(text, i, i + 1, cancel=i in text.negators)


def stopping(text: Passage, i: int) -> None:
    """As in "it stopped working"."""
    if (
        text.classes[i + 1] == VERB
        and i not in text.negators
        and text.words[i - 1] not in grammar.NEGATORS
    ):
        text.negators[i + 1] = i


def diminisher(text: Passage, i: int) -> None:
    target = i + 2 if text.words[i + 1] == "than" else i + 1
    if text.classes[target] not in (ADJECTIVE, ADVERB) or text.words[i - 1] == "at":
        return
    if text.negators.pop(target, None) is None:  # "no less good" is good
        text.negators[target] = i


def freedom(text: Passage, i: int) -> None:
    """As in "hassle-free", whose value is that of the missing hassle."""
    if text.words[i - 1] == "-" and text.orientations[i - 2] < 0:
        text.spent.append(i - 2)


def deny(text: Passage, cue: int, start: int, *, cancel: bool = False) -> None:
    words, classes, is_scorable = text.words, text.classes, text.is_scorable
    left, found_feeling, in_opinion = NEGATED_WORDS, False, False
    for j in range(start, start + REACH):
        word = words[j]
        if not is_scorable[j] or word == grammar.SYMBOL:
            if word == "or" or (word == "," and j > start and _continues_list(text, j)):
                left, found_feeling = 1, False
            elif (
                word in SCOPE_ENDS
                or (found_feeling and word not in LINKS)
                or not in_opinion
                and (
                    (word in grammar.SUBJECTS and j > start)
                    # In "don't miss this gem", the gem is taken for granted.
                    or (word in DEFINITE and left < NEGATED_WORDS and classes[j - 1] == VERB)
                )
            ):
                break
            continue
        if not left or (found_feeling and classes[j] == VERB):
            break
        if cancel:
            text.negators.pop(j, None)
        else:
            text.negators[j] = cue
        if word in grammar.OPINION_VERBS:
            in_opinion = True
        elif word not in grammar.DEGREES and classes[j] != ADVERB:
            found_feeling = found_feeling or abs(text.orientations[j]) >= FEELING
            left -= 1
    text.denied_until = j


def _continues_list(text: Passage, comma: int) -> bool:
    """As in "not dirty, noisy or small"."""
    words, classes = text.words, text.classes
    if words[comma + 1] == "or":
        return True
    is_alike = classes[comma + 1] == classes[comma - 1] and bool(text.is_scorable[comma + 1])
    return is_alike and words[comma + 2] in (",", "or") and "or" in words[comma + 2 : comma + 6]


def _is_idiom(words: list[str], i: int) -> bool:
    previous, word, following = words[i - 1 : i + 2]
    if following in grammar.CANNOT_CANCELLERS:
        return previous in ABLE or word in ABLE
    if following in ("but", "short"):
        return word == "nothing"
    return following in grammar.NEGATION_CANCELLERS or (word == "not" and previous == "why")


def _is_unsurpassed(words: list[str], i: int) -> bool:
    """As in "couldn't be happier" and "never felt so good": nothing goes further."""
    if words[i] == "never":
        marks = UNSURPASSED
    elif words[i] in ABLE or words[i - 1] in ABLE:
        marks = grammar.COMPARATIVES
    else:
        return False
    for j in range(i + 1, i + 7):
        if words[j] in SCOPE_ENDS:
            break
        if words[j] in marks and j > i + 1:
            return True
    return False
