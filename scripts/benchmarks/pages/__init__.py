"""Scores the real extension on real pages. docs/pages.md gives the method."""
