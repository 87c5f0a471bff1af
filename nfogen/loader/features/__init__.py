"""What the game does with each feature's records. `registry` lists the models; any other feature is unmodelled."""
