"""Results as a person reads them: sentences, tables and pictures."""
