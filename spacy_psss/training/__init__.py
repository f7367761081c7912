"""From star-rated reviews to a lexicon."""
