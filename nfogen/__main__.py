from nfogen.cli import main

main()
