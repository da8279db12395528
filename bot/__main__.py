if __name__ == "__main__":  # the worker process runs this file too, and needs none of it
    from bot.cli import main

    main()
