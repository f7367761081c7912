"""WordNet 3.0 as compiled tables: the inventory of forms, the glossary and the domains."""
