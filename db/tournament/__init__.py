"""Keeping up with competitions, and their bracket pools."""
