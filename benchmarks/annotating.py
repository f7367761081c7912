"""Speed of the component beside VADER, asent and en_core_web_sm."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import asent  # noqa: F401  (registers its factory)
import spacy
from harness import Row, cpu_seconds, in_new_process, reviews
from spacy.tokens import Doc, DocBin
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

FOLDER = Path(__file__).parent
REVIEWS = 1000
REPEATS = 3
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

    def rounds(job: str, **config: str) -> tuple[float, float, float]:
        call = f"one_round({str(scratch / 'tagged.spacy')!r}, {job!r}, {config!r})"
        ours, peer, ratio = in_new_process(ROUND.format(folder=str(FOLDER), call=call), REPEATS)
        return ours, peer, ratio

    default = rounds("orientation")
    distilbert = _distilbert_speed(scratch / "tagged.spacy")
    for job, (ours, peer, ratio), target in (
        ("doc._.orientation / VADER", default, 1.5),
        ("the same with context='rules'", rounds("orientation", context="rules"), 2.5),
        ("doc._.orientation / DistilBERT", (default[0], distilbert, default[0] / distilbert), 300),
        ("from raw text / VADER", rounds("raw text"), None),
        ("doc._.opinions / VADER", rounds("opinions"), None),
        ("every token._.emotions / asent", rounds("tokens"), 5),
    ):
        yield Row(job, ratio, "x", target, detail=f"{ours:,.0f} and {peer:,.0f} tokens/s")


def one_round(path: str, job: str, config: dict[str, str]) -> None:
    nlp = spacy.blank("en")
    ours = nlp.add_pipe("psss_emotions", config=config)
    nlp("Was the food good? We never went back.")._.get("opinions")
    docs = list(DocBin().from_disk(path).get_docs(nlp.vocab))
    texts, sentences = [doc.text for doc in docs], [x.text for doc in docs for x in doc.sents]
    work = {
        "orientation": lambda: [doc._.orientation for doc in ours.pipe(docs)],
        "raw text": lambda: [doc._.orientation for doc in nlp.pipe(texts)],
        "opinions": lambda: [doc._.opinions for doc in ours.pipe(docs)],
        "tokens": lambda: sum(bool(token._.emotions) for doc in ours.pipe(docs) for token in doc),
    }
    speed = sum(map(len, docs)) / cpu_seconds(work[job])
    if job == "tokens":
        docs, peer = docs[::10], nlp.add_pipe("asent_en_v1")
        seconds = cpu_seconds(lambda: sum(bool(t._.polarity) for x in map(peer, docs) for t in x))
    else:
        vader = SentimentIntensityAnalyzer()
        seconds = cpu_seconds(lambda: [vader.polarity_scores(x)["compound"] for x in sentences])
    peer_speed = sum(map(len, docs)) / seconds
    print([speed, peer_speed, speed / peer_speed])


def _distilbert_speed(path: Path) -> float:
    """On sentences in batches of like length, which is its quickest way."""
    sys.path.append(str(FOLDER.parent))
    from scripts.evaluate.systems import distilbert_orientations

    docs = list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))[::25]
    orientations, texts = distilbert_orientations(), [x.text for doc in docs for x in doc.sents]
    return sum(map(len, docs)) / cpu_seconds(lambda: orientations(texts))


def single_sentences(archive: Path) -> Iterator[Row]:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    wholes = list(nlp.pipe(reviews(archive, 4167, skip=2)))
    parts = [nlp.make_doc(sentence.text) for doc in wholes for sentence in doc.sents]
    ours = nlp.add_pipe("psss_emotions")

    def read(docs: list[Doc]) -> float:
        for doc in docs:
            doc.user_data.clear()
        return cpu_seconds(lambda: [doc._.orientation for doc in ours.pipe(docs)])

    ratio = median(read(parts) / read(wholes) for _ in range(REPEATS))
    yield Row(f"{len(parts):,} single sentences / the same as reviews", ratio, "x", at_most=1.5)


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
    yield Row("memory of add_pipe and first call", memory, "MB", at_most=120)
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
        component(doc)._.get("orientation"), doc._.iqap_answer, doc._.opinions

    for kind, text in kinds.items():
        docs = [nlp.make_doc(text[: nlp.max_length // part]) for part in (10, 1)]
        short, long = (min(cpu_seconds(partial(read, doc)) for _ in range(REPEATS)) for doc in docs)
        detail = f"{long:.2f} s at nlp.max_length"
        yield Row(f"a Doc ten times as long: {kind}", long / short, "x", at_most=12, detail=detail)
