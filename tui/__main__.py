from bayes_arcade.tui.cli.main import main

if __name__ == "__main__":
    main()
