from bot.cli import main

if __name__ == "__main__":  # the worker process imports this too
    main()
