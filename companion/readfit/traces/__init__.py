"""Interaction logs: reading them into one `EventLog`, and keeping a reader's own."""
