"""Title chances and the bracket game."""
