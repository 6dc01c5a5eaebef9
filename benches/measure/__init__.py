"""What the benchmarks share: the cost of a command, the bare spawn, and `setter` itself."""
