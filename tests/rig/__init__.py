"""The real bot and its surroundings on loopback, for the tests and the benchmarks."""
