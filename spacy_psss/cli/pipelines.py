"""The pipeline behind the commands that annotate."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotate.tokens import with_large_cache
from ..batching import batches
from ..component import EmotionAnnotator
from ..errors import PsssError
from ..lexicon.lexicon import load
from ..reading import Review
from .terminal import note

_BATCH_TEXTS = 128
_BATCH_CHARACTERS = 200_000


class Pipeline(NamedTuple):
    """A loaded pipeline, our component in it, and a line that tells the user which it is."""

    nlp: Language
    component: EmotionAnnotator
    description: str

    def annotate(
        self, reviews: Iterable[Review], *, at_once: bool = False
    ) -> Iterator[tuple[Doc, Review]]:
        """`at_once` gives each result without waiting for further texts."""
        # Bounded in characters too, since a parser's memory grows with the batch's tokens.
        most = 1 if at_once else _BATCH_TEXTS
        for batch in batches(
            reviews, most, full_size=_BATCH_CHARACTERS, size_of=lambda r: len(r.text)
        ):
            yield from zip(self.nlp.pipe(review.text for review in batch), batch, strict=True)


def load_pipeline(
    name: str | None,
    lexicon: Path | None,
    *,
    answers: bool = True,
    settings: dict[str, Any] | None = None,
) -> Pipeline:
    """Load it and say which it is. A saved component keeps every setting that is not given."""
    nlp = with_large_cache(_load(name) if name else spacy.blank("en"))
    own = next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, EmotionAnnotator)), None)
    config = ({} if answers else {"answers": "off"}) | (settings or {})
    if own:
        config = {**nlp.get_pipe_config(own.name), **config}
        pipe = nlp.replace_pipe(own.name, config.pop("factory"), config=config)
    else:
        pipe = nlp.add_pipe("psss_emotions", config={"lexicon": lexicon and str(lexicon)} | config)
    component = cast(EmotionAnnotator, pipe)
    component.prepare((load(lexicon) if lexicon else own.lexicon) if own else None)
    origin = lexicon or ("the pipeline's own" if own else "bundled")
    description = f"Pipeline: {name or 'blank English'}. Lexicon: {origin}."
    note(description)
    return Pipeline(nlp, component, description)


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
