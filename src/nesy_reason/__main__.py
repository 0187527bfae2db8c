from nesy_reason.cli import main

main()
