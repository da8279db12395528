"""The filter: what it knows, how that ages, and what each match teaches."""
