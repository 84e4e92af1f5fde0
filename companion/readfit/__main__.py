"""`python -m readfit` is the `readfit` command."""

from readfit.cli import main

main()
