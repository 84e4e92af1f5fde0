"""The JSON API. Every module here is loaded by the app, and declares `endpoint`s."""
