"""The `psss_emotions` factory. Every spaCy user of the environment imports this: keep it light."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .batching import batches
from .errors import LexiconError, PsssError

if TYPE_CHECKING:
    from .doc.engine import Engine
    from .lexicon.lexicon import Lexicon

ANSWER_MODES = ("learned", "paper", "off")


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
    return EmotionAnnotator(
        name, lexicon=lexicon, prefix=prefix, overrides=overrides, answers=answers, domains=domains
    )


class EmotionAnnotator(Pipe):
    """Gives words their senses and emotions, and reads indirect replies as yes or no.

    name: The component's name in the pipeline.
    lexicon: The folder of a trained lexicon, or None for the bundled one.
    prefix: Goes before every attribute name.
    overrides: Your own values for words and senses.
    answers: "learned", "paper" or "off".
    domains: WordNet Domains whose senses are preferred.
    """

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
        from .doc.attributes import register_extensions
        from .lexicon.lexicon import load
        from .lexicon.overrides import check_overrides
        from .wordnet.domains import check_domains

        if answers not in ANSWER_MODES:
            raise PsssError(f"answers must be one of {', '.join(ANSWER_MODES)}, not {answers!r}.")
        self.name = name
        self.prefix = prefix
        self.answers = answers
        self._folder = lexicon
        self._overrides = dict(overrides or {})
        self._domains = list(domains)
        self._engine: Engine | None = None
        self._lexicon: Lexicon | None = None
        check_overrides(self._overrides)
        if self._domains:
            check_domains(self._domains)
        # A saved pipeline brings its own lexicon, so a missing folder is no error until first use.
        with suppress(LexiconError):
            self._lexicon = load(lexicon)
        register_extensions(prefix)

    @property
    def lexicon(self) -> "Lexicon":
        return self.prepare().annotator.lexicon

    def prepare(self, lexicon: "Lexicon | None" = None) -> "Engine":
        """Load what is not loaded yet, or switch to the given lexicon."""
        if lexicon or not self._engine:
            from .annotate.annotator import Annotator
            from .doc.engine import Engine
            from .lexicon.lexicon import load

            self._lexicon = lexicon or self._lexicon or load(self._folder)
            annotator = Annotator(self._lexicon, self._overrides, self._domains)
            self._engine = Engine(annotator, self.prefix, self.answers)
        return self._engine

    def initialize(self, get_examples: Any = None, *, nlp: Language | None = None) -> None:
        """Load the lexicon and check the overrides against it. There is nothing to train."""
        self.prepare()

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
        from .lexicon.lexicon import load

        self.prepare(load(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.lexicon.to_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "EmotionAnnotator":
        from .lexicon.lexicon import Lexicon

        self.prepare(Lexicon.from_bytes(content))
        return self
