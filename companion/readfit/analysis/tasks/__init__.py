"""Task models: compile them, align traces with them, and learn them from a log."""
