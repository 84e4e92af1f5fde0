"""Benchmarks of reading logs and of behaviour profiles."""
