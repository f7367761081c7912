"""Data set readers, peers and metrics."""
