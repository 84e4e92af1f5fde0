"""Analyses of an `EventLog`. They take values and return values."""
