"""The walk: match, factors, votes, lock and result."""
