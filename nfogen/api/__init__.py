"""One function for each command. The package `nfogen` exports them."""
