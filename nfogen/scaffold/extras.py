"""What `nfogen new --with` can add to a new set."""

# For each extra: the files that it adds to, and the template that goes at the end of each.
EXTRAS = {"stop": {"main.nml": "stop.nml", "lang/english.lng": "stop.lng"}}
