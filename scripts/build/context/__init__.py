"""Trains the context model: a teacher learns from people's labels, and the network from it."""
