"""`python -m bot`, for where the console script is not on the PATH."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="friend-computer")
