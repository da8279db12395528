"""Importing a list of fixtures."""
