"""Looking at a game across its features. These change nothing."""
