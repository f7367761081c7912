"""From tokens to records: forms, phrases, senses, and what the context does to them."""
