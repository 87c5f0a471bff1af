"""What builds nfogen for its users. None of it is installed."""
