"""The `psss_emotions` factory. Every spaCy user of the environment imports this: keep it light."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from traceback import walk_stack
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .errors import PsssError

if TYPE_CHECKING:
    from .engine import Engine
    from .lexicon import Lexicon

ANSWER_MODES = ("learned", "paper", "off")
BATCH_TOKENS = 32_000
"""Enough to spread numpy's overhead, and few enough to stay in the processor's cache."""


@Language.factory(
    "psss_emotions",
    default_config={
        "lexicon": None,
        "prefix": "",
        "overrides": {},
        "answers": "learned",
        "domains": [],
    },
    assigns=[
        *(f"token._.{name}" for name in ("sense", "emotions", "emotion", "orientation", "negated")),
        *(f"span._.{name}" for name in ("emotions", "orientation")),
        *(f"doc._.{name}" for name in ("emotions", "orientation", "iqap_answer", "iqap_exchanges")),
    ],
)
def make_psss_emotions(
    nlp: Language,
    name: str,
    lexicon: str | None,
    prefix: str,
    overrides: dict[str, str | None],
    answers: str,
    domains: list[str],
) -> "EmotionAnnotator":
    if nlp.lang != "en":
        raise PsssError(f"psss_emotions reads English only, and this pipeline is {nlp.lang!r}.")
    component = EmotionAnnotator(
        name, lexicon=lexicon, prefix=prefix, overrides=overrides, answers=answers, domains=domains
    )
    if not _is_restoring():
        component.prepare()
    return component


def _is_restoring() -> bool:
    """A saved pipeline brings its own lexicon, and the folder that its config names may be gone.

    Only the call stack tells a factory that; otherwise a bad setting could not fail at `add_pipe`.
    """
    return any(frame.f_code.co_name == "from_config" for frame, _ in walk_stack(None))


class EmotionAnnotator(Pipe):
    def __init__(
        self,
        name: str = "psss_emotions",
        *,
        lexicon: str | None = None,
        prefix: str = "",
        overrides: dict[str, str | None] | None = None,
        answers: str = "learned",
        domains: Iterable[str] = (),
    ) -> None:
        from .extensions import register_extensions

        if answers not in ANSWER_MODES:
            raise PsssError(f"answers must be one of {', '.join(ANSWER_MODES)}, not {answers!r}.")
        self.name = name
        self.prefix = prefix
        self.answers = answers
        self._folder = lexicon
        self._overrides = dict(overrides or {})
        self._domains = list(domains)
        self._engine: Engine | None = None
        register_extensions(prefix)

    @property
    def lexicon(self) -> "Lexicon":
        return self.prepare().annotator.lexicon

    def prepare(self, lexicon: "Lexicon | None" = None) -> "Engine":
        """Load what is not loaded yet, or switch to the given lexicon."""
        if lexicon or not self._engine:
            from .annotator import Annotator
            from .engine import Engine
            from .lexicon import load

            annotator = Annotator(lexicon or load(self._folder), self._overrides, self._domains)
            self._engine = Engine(annotator, self.prefix, self.answers)
        return self._engine

    def __call__(self, doc: Doc) -> Doc:
        self.prepare()([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        engine = self.prepare()
        for docs in batches(stream, batch_size):
            try:
                engine(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.lexicon.to_disk(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EmotionAnnotator":
        from .lexicon import load

        self.prepare(load(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.lexicon.to_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "EmotionAnnotator":
        from .lexicon import Lexicon

        self.prepare(Lexicon.from_bytes(content))
        return self


def batches(docs: Iterable[Any], most_docs: int = 1000) -> Iterator[list[Doc]]:
    batch, size = [], 0
    for doc in docs:
        batch.append(doc)
        size += len(doc)
        if size >= BATCH_TOKENS or len(batch) >= most_docs:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
