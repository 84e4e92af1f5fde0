"""The patterns section of a report."""

from readfit.reports.patterns.overview import cautions, present, present_occurrences, section

__all__ = ["cautions", "present", "present_occurrences", "section"]
