"""Who is in a game: joining, leaving, and handing over the GM's seat."""
