"""Speed of the component beside VADER, asent and en_core_web_sm."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import asent  # noqa: F401  (registers its factory)
import spacy
from harness import Row, cpu_seconds, in_new_process, reviews
from spacy.tokens import Doc, DocBin
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

REVIEWS = 1000
REPEATS = 5
SENTENCES = [
    "The hotel was not very good, but the staff were lovely.",
    "I really liked the second half.",
    "The battery died after two days.",
    "Delivery was quick and the price is fair.",
]
START_UP = """
import json, time, psutil, spacy
clock, memory = time.process_time, lambda: psutil.Process().memory_info().rss / 1e6
start = clock(); import spacy_psss.component; imported = clock() - start
start = clock(); nlp = spacy.load("en_core_web_sm"); loaded = clock() - start
text = "Was the hotel good? We never went back."; nlp(text)
start, before = clock(), memory()
nlp.add_pipe("psss_emotions"); doc = nlp(text); doc[3]._.sense, doc._.iqap_answer
print(json.dumps([imported, loaded, clock() - start, memory() - before]))
"""
# Each round has a process of its own, so that no cache has seen the reviews.
ROUND = "import sys; sys.path.insert(0, {folder!r}); import annotating; annotating.{call}"


def throughput(archive: Path, scratch: Path) -> Iterator[Row]:
    tagger = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    DocBin(docs=tagger.pipe(reviews(archive, REVIEWS))).to_disk(scratch / "tagged.spacy")
    call = f"one_round({str(scratch / 'tagged.spacy')!r})"
    code = ROUND.format(folder=str(Path(__file__).parent), call=call)
    ours, vader, ours_by_token, peer_by_token, ratio, ratio_by_token = in_new_process(code, REPEATS)
    yield Row(
        "pipe, reading doc._.orientation / VADER",
        ratio,
        "x",
        at_least=2,
        detail=f"{ours:,.0f} and {vader:,.0f} tokens/s",
    )
    yield Row(
        "pipe, reading every token._.emotions / asent",
        ratio_by_token,
        "x",
        at_least=5,
        detail=f"{ours_by_token:,.0f} and {peer_by_token:,.0f} tokens/s",
    )


def one_round(path: str) -> None:
    nlp = spacy.blank("en")
    ours, peer = nlp.add_pipe("psss_emotions"), nlp.add_pipe("asent_en_v1")
    ours(nlp.make_doc("Was it good? We never went back."))._.get("iqap_answer")
    docs = list(DocBin().from_disk(path).get_docs(nlp.vocab))
    sentences = [sentence.text for doc in docs for sentence in doc.sents]
    vader = SentimentIntensityAnalyzer()
    some = docs[::10]
    jobs = [
        (docs, lambda: [doc._.orientation for doc in ours.pipe(docs)]),
        (docs, lambda: [vader.polarity_scores(sentence)["compound"] for sentence in sentences]),
        (docs, lambda: sum(bool(token._.emotions) for doc in ours.pipe(docs) for token in doc)),
        (some, lambda: sum(bool(token._.polarity) for doc in map(peer, some) for token in doc)),
    ]
    speeds = [sum(map(len, read)) / cpu_seconds(work) for read, work in jobs]
    print([*speeds, speeds[0] / speeds[1], speeds[2] / speeds[3]])


def latency() -> Iterator[Row]:
    plain, extended = spacy.load("en_core_web_sm"), spacy.load("en_core_web_sm")
    extended.add_pipe("psss_emotions")
    rounds = [
        (
            cpu_seconds(lambda: [plain(text) for text in SENTENCES * 5]),
            cpu_seconds(lambda: [extended(text)._.orientation for text in SENTENCES * 5]),
        )
        for _ in range(40)
    ]
    added = 100 * (median(after / before for before, after in rounds) - 1)
    detail = f"on {1000 * median(before for before, _ in rounds) / len(SENTENCES) / 5:.1f} ms"
    yield Row("one short sentence, added to en_core_web_sm", added, "%", at_most=10, detail=detail)


def start_up() -> Iterator[Row]:
    imported, loaded, added, memory = in_new_process(START_UP)
    detail = f"{added:.2f} and {loaded:.2f} s"
    yield Row("add_pipe and first call / spacy.load", added / loaded, "x", at_most=1, detail=detail)
    yield Row("memory of add_pipe and first call", memory, "MB", at_most=100)
    yield Row("importing the entry point", 1000 * imported, "ms", at_most=30)


def growth(archive: Path) -> Iterator[Row]:
    nlp = spacy.blank("en")
    component = nlp.add_pipe("psss_emotions")
    prose = " ".join(reviews(archive, REVIEWS, skip=1))
    kinds = {
        "reviews": prose,
        "all questions": "Was it good? It was not bad. Is it far? " * 25_000,
        "all negators": "not never no without hardly good " * 31_000,
        "no punctuation": "".join(letter for letter in prose if letter.isalpha() or letter == " "),
    }

    def read(doc: Doc) -> None:
        component(doc)._.get("orientation"), doc._.iqap_answer

    for kind, text in kinds.items():
        docs = [nlp.make_doc(text[: nlp.max_length // part]) for part in (10, 1)]
        short, long = (min(cpu_seconds(partial(read, doc)) for _ in range(REPEATS)) for doc in docs)
        detail = f"{long:.2f} s at nlp.max_length"
        yield Row(f"a Doc ten times as long: {kind}", long / short, "x", at_most=12, detail=detail)
