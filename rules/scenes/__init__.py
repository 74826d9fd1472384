"""Where the team is and what it does there: scenes, parties, rounds and targets."""
