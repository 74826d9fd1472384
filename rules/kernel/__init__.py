"""What a game is, and what any action may do to one."""
