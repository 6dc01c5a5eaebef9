"""Benchmarks. Run one from the top of the repository: `python3 -m benches.NAME`."""
