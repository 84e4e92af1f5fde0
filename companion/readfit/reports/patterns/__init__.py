"""The patterns section of a report."""

from readfit.reports.patterns.overview import present, present_occurrences, section

__all__ = ["present", "present_occurrences", "section"]
