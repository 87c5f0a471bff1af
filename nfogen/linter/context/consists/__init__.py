"""Road vehicles as they are built and run, for the rules about callbacks and graphics."""
