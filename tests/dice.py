import random
from collections import defaultdict, deque


class ScriptedDice:
    """Gives the rolls that a test has queued, and seeded ones when there are none."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.queued = defaultdict(deque)
        self.thrown = []

    def d20(self, *faces):
        self.queued[20].extend(faces)

    def d6(self, *faces):
        self.queued[6].extend(faces)

    def chip(self, name):
        """The next draw from the standard bag."""
        points, pool = name.split()
        self.queued[12].append({"1": 1, "2": 4, "3": 6}[points] + 6 * (pool == "Access"))

    def roll(self, sides):
        self.thrown.append(sides)
        queue = self.queued[sides]
        return queue.popleft() if queue else self.random.randint(1, sides)
