"""Annotations for people to look at: the inline view, tables and the report."""
