"""`touchline check`: trials of the real services that change nothing, and take no updates."""
