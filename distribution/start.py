"""Where the program that needs no Python starts."""

from nfogen.cli import main

main()
