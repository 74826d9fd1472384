"""Who reads each passage of a GM's notes: the GM, the players, or nobody yet."""
