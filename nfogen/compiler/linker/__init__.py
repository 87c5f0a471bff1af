"""The last pass: from the steps that lowering leaves to the entries of the GRF."""
