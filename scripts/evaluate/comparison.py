"""One table of this lexicon beside its peers, all measured in the same run."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from rich.console import Console
from rich.table import Table

from spacy_psss.lexicon.lexicon import load
from spacy_psss.progress import progress
from spacy_psss.training.counting import PRIOR

from ..build.base.labelled import read_scales, read_seeds, read_values
from ..build.base.wordnet import open_wordnet
from ..downloads import Downloads
from . import senses, words
from .answers import evaluate_answers
from .metrics import pearson
from .own_reviews import measure_adaptation
from .systems import System, distilbert_orientations, lexicon_system, peers
from .texts import TextTests

TAGGER = "en_core_web_sm"
Figures = dict[str, float]


class Benchmarks:
    """The test sets of words and senses, read once."""

    def __init__(self, data: Downloads) -> None:
        self.wordnet = open_wordnet(data["wordnet"])
        self.mpqa = words.read_mpqa(data["mpqa"])
        self.warriner = words.read_warriner(data["warriner"])
        self.scales = words.read_scales(data["scales"])
        synsets = {(s.pos().replace("s", "a"), s.offset()): s for s in self.wordnet.all_synsets()}
        self.rated_senses = [
            (synsets[pos, offset], rating)
            for pos, offset, rating in words.read_ntumc(data["ntumc"])
            if (pos, offset) in synsets
        ]
        self.sentences = list(senses.read_sentences(data["wsd"], self.wordnet))
        seeds = {seed.word.partition("/")[0] for seed in read_seeds("words.tsv")}
        seeds |= read_values("valence.tsv").keys()
        self.unseeded = {word: sign for word, sign in self.mpqa.items() if word not in seeds}
        labelled = [{word for step in scale for word in step} for scale in read_scales()]
        self.new_scales = [p for p in self.scales if not any(set(p) <= scale for scale in labelled)]

    def measure(self, system: System) -> Iterator[tuple[str, float]]:
        if system.word:
            yield "MPQA macro-F1", words.polarity_scores(self.mpqa, system.word).f1
            yield (
                "MPQA, words that are no seed",
                words.polarity_scores(self.unseeded, system.word).f1,
            )
            valences = list(self.warriner.values())
            yield "Warriner r", pearson(valences, map(system.word, self.warriner))
        if system.sense:
            synsets, ratings = zip(*self.rated_senses, strict=True)
            yield "NTU-MC r", pearson(ratings, map(system.sense, synsets))
        if system.intensity:
            yield "Adjective scales %", words.scale_accuracy(self.scales, system.intensity)
            yield (
                "Scales, pairs that are no seed %",
                words.scale_accuracy(self.new_scales, system.intensity),
            )

    def sense_choice(self, nlp: Any, *, tagged: bool) -> Figures:
        found = senses.sense_accuracy(self.sentences, self.wordnet, nlp, tagged=tagged)
        return {f"Senses, {kind} %": value for kind, value in found.items()}


def compare(data: Downloads, lexicon: Path | None, output: Path) -> None:
    benchmarks, texts = Benchmarks(data), TextTests(data)
    blank, tagged = _pipeline("blank:en", lexicon), _pipeline(TAGGER, lexicon)
    systems = [
        lexicon_system("psss, tagger", load(lexicon), tagged),
        lexicon_system("psss, no tagger", load(lexicon), blank),
        lexicon_system(
            "psss, rules", load(lexicon), _pipeline("blank:en", lexicon, context="rules")
        ),
        lexicon_system("psss, no ratings", load(PRIOR)),
        System("DistilBERT", texts=distilbert_orientations("bfloat16"), is_slow=True),
        *peers(benchmarks.wordnet, data["sentiwordnet"]),
    ]
    results = {
        s.name: dict(benchmarks.measure(s)) | dict(texts.measure(s))
        for s in progress(systems, "Measuring", "systems")
    }
    dialogue = data.require("circa", "iqap", "friends-qia")
    transformer = _pipeline("blank:en", lexicon, answers="transformer")
    results["psss, transformer"] = evaluate_answers(transformer, dialogue)
    for name, nlp in (("psss, tagger", tagged), ("psss, no tagger", blank)):
        # The sense protocol gives its own tags, which no tagger may overwrite.
        results[name] |= benchmarks.sense_choice(blank, tagged=nlp is tagged)
        results[name] |= evaluate_answers(nlp, dialogue)
    results["First sense"] = benchmarks.sense_choice(None, tagged=True)
    adapted = measure_adaptation(texts.reviews, load(), benchmarks.mpqa)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(results | adapted, indent=2) + "\n", encoding="utf-8")
    _print(results)
    _print(adapted)


def _pipeline(name: str, lexicon: Path | None, **config: str) -> Any:
    nlp = spacy.load(name, exclude=["parser", "ner", "lemmatizer"])
    nlp.add_pipe("psss_emotions", config={"lexicon": lexicon and str(lexicon), **config})
    return nlp


def _print(results: dict[str, Figures]) -> None:
    table = Table("Measure", *results)
    for measure in dict.fromkeys(name for figures in results.values() for name in figures):
        values = (figures.get(measure) for figures in results.values())
        cells = ("" if v is None else f"{v:.3f}" if abs(v) <= 1 else f"{v:,.1f}" for v in values)
        table.add_row(measure, *cells)
    Console(width=170).print(table)
