"""Getting the extension into a browser."""
