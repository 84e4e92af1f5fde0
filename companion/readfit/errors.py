"""The one kind of failure that is shown to a person as it is."""


class ReadfitError(Exception):
    """Bad input or a fault that the user can mend. The message names the cause."""
