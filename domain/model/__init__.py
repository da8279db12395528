"""The model: team ratings, learned match by match, and the forecasts that they give."""
