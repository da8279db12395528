"""The chances while a match is being played."""
