"""Which link of a menu a person wants next. Nothing here loads numpy."""
