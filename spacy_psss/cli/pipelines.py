"""The pipeline behind the commands that annotate, in one process or several."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotate.tokens import with_large_cache
from ..batching import batches, map_in_order, process_pool, usable_cores
from ..component import EmotionAnnotator
from ..english.tokenizer import blank_english
from ..errors import PsssError
from ..lexicon.lexicon import load
from ..reading import Review
from ..reading.overrides import read_overrides
from .terminal import note

_BATCH_TEXTS = 1000
_BATCH_CHARACTERS = 100_000  # a parser's memory grows with the batch's tokens
_BATCHES_WORTH_A_POOL = 8
_MOST_WORKERS = 16  # by default: about as many as one process can read for

Result = TypeVar("Result")
Work = Callable[[Iterable[tuple[Doc, Review]]], Result]


class Pipeline(NamedTuple):
    """A loaded pipeline, our component in it, a line that names it, and how to load it again."""

    nlp: Language
    component: EmotionAnnotator
    description: str
    reload: Callable[[], "Pipeline"]

    def map(
        self,
        work: Work[Result],
        reviews: Iterable[Review],
        processes: int | None = None,
        *,
        at_once: bool = False,
    ) -> Iterator[Result]:
        """Annotate the reviews in batches, and yield what `work` makes of each, in order.

        `work` runs where its Docs were made, since rows pass between processes far faster than
        Docs. `at_once` gives each result without waiting for further texts.
        """
        most = 1 if at_once else _BATCH_TEXTS
        stream = batches(reviews, most, full_size=_BATCH_CHARACTERS, size_of=lambda r: len(r.text))
        workers = 1 if at_once else processes or min(usable_cores(), _MOST_WORKERS)
        enough = 2 if processes else _BATCHES_WORTH_A_POOL
        first = list(islice(stream, max(enough, workers) if workers > 1 else 0))
        if len(first) < enough:
            yield from (self.run(work, batch) for batch in chain(first, stream))
            return
        _in_this_process[:] = [self]
        with process_pool(min(workers, len(first))) as pool:
            job = partial(_run_in_worker, self.reload, work)
            yield from map_in_order(pool, workers, job, chain(first, stream))

    def run(self, work: Work[Result], batch: list[Review]) -> Result:
        return work(zip(self.nlp.pipe(review.text for review in batch), batch, strict=True))


_in_this_process: list[Pipeline] = []
"""A forked worker inherits the pipeline. Any other loads it, once."""


def _run_in_worker(
    reload: Callable[[], Pipeline], work: Work[Result], batch: list[Review]
) -> Result:
    _in_this_process[:] = _in_this_process or [reload()]
    return _in_this_process[0].run(work, batch)


def load_pipeline(
    name: str | None,
    lexicon: Path | None,
    *,
    answers: bool = True,
    overrides: Path | None = None,
    settings: dict[str, Any] | None = None,
) -> Pipeline:
    """Load it and say which it is. A saved component keeps every setting that is not given."""
    config = ({} if answers else {"answers": "off"}) | (settings or {})
    if overrides:
        config["overrides"] = read_overrides(overrides)
    loaded = _assemble(name, lexicon, config)
    note(loaded.description)
    return loaded


def _assemble(name: str | None, lexicon: Path | None, settings: dict[str, Any]) -> Pipeline:
    nlp = with_large_cache(_load(name) if name else blank_english())
    own = next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, EmotionAnnotator)), None)
    if own:
        saved = dict(nlp.get_pipe_config(own.name))
        config = saved | settings
        if "overrides" in settings:  # the file adds to the pipeline's own
            pairs = dict(saved.get("overrides") or {}) | dict(settings["overrides"])
            config["overrides"] = list(map(list, pairs.items()))
        pipe = nlp.replace_pipe(own.name, config.pop("factory"), config=config)
    else:
        pipe = nlp.add_pipe(
            "psss_emotions", config={"lexicon": lexicon and str(lexicon)} | settings
        )
    component = cast(EmotionAnnotator, pipe)
    component.prepare((load(lexicon) if lexicon else own.lexicon) if own else None)
    origin = lexicon or ("the pipeline's own" if own else "bundled")
    description = f"Pipeline: {name or 'blank English'}. Lexicon: {origin}."
    return Pipeline(nlp, component, description, partial(_assemble, name, lexicon, settings))


def _load(name: str) -> Language:
    try:
        return spacy.load(name)
    except PsssError:
        raise
    except (OSError, ValueError, ImportError) as error:
        if Path(name).exists() or spacy.util.is_package(name):
            cause = str(error).strip().partition("\n")[0]
            raise PsssError(f"The pipeline {name} cannot be loaded: {cause}") from error
        raise PsssError(
            f"The pipeline {name} is neither a folder nor installed. "
            f"For one of spaCy's, run: python -m spacy download {name}"
        ) from error
