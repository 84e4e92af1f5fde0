"""Routines in a log, and which of them set groups apart."""
