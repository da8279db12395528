"""What earlier results say about a match: the evidence that some factors bring by themselves."""
