"""Pattern mining: speed beside its peers, growth with size, and the quality of its findings."""
