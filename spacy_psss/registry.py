"""Functions that configs name. Other packages add theirs through entry points."""

import catalogue

readers = catalogue.create("spacy_psss", "readers", entry_points=True)
models = catalogue.create("spacy_psss", "models", entry_points=True)
enrichments = catalogue.create("spacy_psss", "enrichments", entry_points=True)
