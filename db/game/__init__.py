"""A match from its card to its scores."""
