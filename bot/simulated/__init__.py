"""The real bot on SimCord, a simulated Discord: for the demo, the practice table and tests."""
