"""Playing a crowded game, and holding each move to every law."""

from tests.laws import conservation, once, round_trip, true_cards, undo
from tests.laws.crowded import Crowded


def breaches(system, seed, moves, succeeded):
    """Each as (law, action, what, detail). The names of actions that succeed join `succeeded`."""
    game = Crowded(system, seed, succeeded)
    for number in range(moves):
        caller, action, wait = game.monkey.next_move()
        if type(action).__name__ == "End" and action.confirmed and number < moves - 20:
            continue
        game.now += wait
        view = undo.before(game, action)
        move = game.move(caller, action)
        game.monkey.watch(caller, move.outcome)
        if not move.refused:
            succeeded.add(move.name)
        if game.game.ended_at:
            return
        found = {
            "once": once.after(game, move),
            "undo": undo.after(game, move, view),
            "conservation": conservation.after(game, move),
            "true cards": true_cards.after(game, move),
            "round trip": round_trip.after(game, move),
        }
        for law, faults in found.items():
            for what, detail in faults:
                yield (
                    law,
                    move.name,
                    what,
                    f"{system} seed {seed}, move {number}: {action} {detail}",
                )
