"""Fixtures from a file or from pasted lines."""
