"""Benchmarks of menu ranking and of the menu finder. docs/menus.md holds their figures."""
