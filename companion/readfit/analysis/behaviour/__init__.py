"""Kinds of users: who behaves alike, and how each kind differs from the rest."""
