"""Jottings and clocks, and their lines and buttons on other cards."""
