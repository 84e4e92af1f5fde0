"""What a reader needs: feedback becomes a ledger and preferences, and those become a policy."""
