"""The GM's pencil: jottings and clocks, on whichever card the GM has open."""
