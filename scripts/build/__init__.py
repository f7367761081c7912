"""Makes spacy_psss/data: the inventory, the prior and the bundled models."""
