"""Played matches, made ready to learn from."""
