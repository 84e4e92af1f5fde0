"""How many corrections a simulated reader needs. docs/learning.md gives the method."""
