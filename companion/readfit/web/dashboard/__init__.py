"""The dashboard. Every module here is loaded by the app, and adds pages to `shell.pages`."""
