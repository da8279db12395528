"""What forecasts teach: explanations, Bayes, and each member's record."""
