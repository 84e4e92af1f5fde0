"""The profile applied where the extension cannot run: HTML, EPUB, LaTeX and a user style sheet."""
