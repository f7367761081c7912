"""How results are kept on a Doc, and read back as attributes."""
