from sprouts_lab.cli.main import main

main()
