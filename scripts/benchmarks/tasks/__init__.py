"""The figures of docs/tasks.md."""

from pathlib import Path

HERE = Path(__file__).parent
MANUSCRIPT = HERE.parents[2] / "docs/examples/manuscript.task"
