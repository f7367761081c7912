"""The `psss_emotions` factory. Every spaCy user of the environment imports this: keep it light."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import load_config

from .batching import batches
from .errors import LexiconError, PsssError

if TYPE_CHECKING:
    from .doc.engine import Engine
    from .lexicon.lexicon import Lexicon

MODES = {"context": ("learned", "rules"), "answers": ("learned", "transformer", "paper", "off")}
ORIGIN_FILE = "origin.json"
"""In a saved pipeline: the `lexicon` setting that its lexicon was loaded by."""
TOKEN_NAMES = (
    "sense emotions emotion emotion_in_context orientation negated negator weight strength lean"
)
STRETCH_NAMES = "emotions emotion orientation tone tones opinions"


@Language.factory(
    "psss_emotions",
    default_config={
        "lexicon": None,
        "prefix": "",
        "overrides": {},
        "context": "learned",
        "spans_key": None,
        "answers": "learned",
        "answer_model": None,
        "domains": [],
    },
    assigns=[
        *(f"token._.{name}" for name in TOKEN_NAMES.split()),
        *(f"{owner}._.{name}" for owner in ("span", "doc") for name in STRETCH_NAMES.split()),
        "doc._.iqap_answer",
        "doc._.iqap_exchanges",
    ],
)
def make_psss_emotions(
    nlp: Language,
    name: str,
    lexicon: str | None,
    prefix: str,
    overrides: Any,
    context: str,
    spans_key: str | None,
    answers: str,
    answer_model: str | None,
    domains: list[str],
) -> "EmotionAnnotator":
    if nlp.lang != "en":
        raise PsssError(f"psss_emotions reads English only, and this pipeline is {nlp.lang!r}.")
    component = EmotionAnnotator(
        name, lexicon=lexicon, prefix=prefix, overrides=overrides, context=context,
        spans_key=spans_key, answers=answers, answer_model=answer_model, domains=domains,
    )  # fmt: skip
    if _names_with_prefix(nlp.components, prefix):
        # No error yet: the other may still be removed or disabled.
        component.shared_pipeline = nlp
    return component


class EmotionAnnotator(Pipe):
    """Gives words their senses and emotions, texts their tone and opinions, and replies an answer.

    name: The component's name in the pipeline.
    lexicon: The folder of a trained lexicon, or None for the bundled one.
    prefix: Goes before every attribute name.
    overrides: Your own values for words, phrases and senses.
    context: "learned", or "rules" to skip the context model.
    spans_key: If set, opinions also go to `doc.spans[spans_key]`.
    answers: "learned", "transformer", "paper" or "off".
    answer_model: A folder with the transformer, in place of downloading it.
    domains: WordNet Domains whose senses are preferred.
    """

    def __init__(
        self,
        name: str = "psss_emotions",
        *,
        lexicon: str | None = None,
        prefix: str = "",
        overrides: Any = None,
        context: str = "learned",
        spans_key: str | None = None,
        answers: str = "learned",
        answer_model: str | None = None,
        domains: Iterable[str] = (),
    ) -> None:
        from .doc.attributes import register_extensions
        from .doc.engine import Settings
        from .lexicon.lexicon import load
        from .lexicon.overrides import check_overrides
        from .wordnet.domains import check_domains

        for setting, mode in (("context", context), ("answers", answers)):
            if mode not in MODES[setting]:
                raise PsssError(
                    f"{setting} must be one of {', '.join(MODES[setting])}, not {mode!r}."
                )
        self.name, self.prefix, self.answers = name, prefix, answers
        self.shared_pipeline: Language | None = None
        """Set if another component there has the same prefix."""
        self._settings = Settings(prefix, context, answers, answer_model, spans_key)
        self._folder, self._overrides, self._domains = lexicon, overrides or {}, list(domains)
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
        from .lexicon.lexicon import load

        self._lexicon = self._lexicon or load(self._folder)
        return self._lexicon

    def prepare(self, lexicon: "Lexicon | None" = None) -> "Engine":
        """Load what is not loaded yet, or switch to the given lexicon."""
        if self.shared_pipeline:
            _check_prefix(self.shared_pipeline, self.prefix)
        if lexicon or not self._engine:
            from .annotate.annotator import Annotator
            from .doc.engine import Engine

            self._lexicon = lexicon or self.lexicon
            annotator = Annotator(self._lexicon, self._overrides, self._domains)
            self._engine = Engine(annotator, self._settings)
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

    def score(self, examples: Iterable[Any], **kwargs: Any) -> dict[str, Any]:
        """Tone against the examples' `cats`, and opinions against their `spans`."""
        from .doc.scoring import score

        return score(examples, self.prefix, self._settings.spans_key)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.lexicon.to_disk(path)
        srsly.write_json(Path(path) / ORIGIN_FILE, {"lexicon": self._folder})

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EmotionAnnotator":
        """Take the saved lexicon, unless the `lexicon` setting has been changed since."""
        from .lexicon.lexicon import load

        path = Path(path)
        origin, config = path / ORIGIN_FILE, path.parent / "config.cfg"
        saved = srsly.read_json(origin) if origin.is_file() else {}
        if not saved and config.is_file():  # release 0.1 wrote no origin
            saved = load_config(config, interpolate=True)["components"].get(self.name, {})
        # Only within a pipeline's folder can the setting have come from `spacy.load`.
        is_changed = config.is_file() and saved.get("lexicon", self._folder) != self._folder
        self._lexicon, self._engine = load(self._folder if is_changed else path), None
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.lexicon.to_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "EmotionAnnotator":
        from .lexicon.lexicon import Lexicon

        self._lexicon, self._engine = Lexicon.from_bytes(content), None
        return self


def _names_with_prefix(components: Iterable[tuple[str, Any]], prefix: str) -> list[str]:
    return [
        name for name, x in components if isinstance(x, EmotionAnnotator) and x.prefix == prefix
    ]


def _check_prefix(nlp: Language, prefix: str) -> None:
    if len(names := _names_with_prefix(nlp.pipeline, prefix)) > 1:
        raise PsssError(
            f"The components {' and '.join(map(repr, names))} have the same prefix, so one would "
            "overwrite the other's values. Give one its own, as in config={'prefix': 'shop_'}."
        )
