from bayes_arcade.tui.cli import main

if __name__ == "__main__":
    main()
