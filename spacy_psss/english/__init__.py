"""Facts of English: closed word classes, spelling, inflection and derivation."""
