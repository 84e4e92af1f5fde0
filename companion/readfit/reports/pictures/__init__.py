"""SVG pictures. They take their colours from the report's style sheet, by class."""
