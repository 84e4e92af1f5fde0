"""Readfit learns how a person needs text to look, and explains interaction logs."""
