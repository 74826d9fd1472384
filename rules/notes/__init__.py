"""Private messages and the GM's speeches: whom they are for, and their answers."""
