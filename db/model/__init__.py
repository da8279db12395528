"""The model as a player in each group."""
