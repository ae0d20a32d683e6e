"""Holding a solution against simulations that skip nothing."""

from rockfall import Solution
from rockfall.simulation.chamber import Chamber
from rockfall.simulation.fast.pile import Pile


def agrees(solution: Solution, rocks: int, max_pushes: float = float("inf")) -> bool | None:
    """Whether the first `rocks` rocks rest where the solution says. None if that costs too many pushes."""
    chamber = Chamber(solution.jets.pattern, solution.rules)
    tower = solution.tower
    for number in range(1, rocks + 1):
        spawn = chamber.height + solution.rules.gap
        _, x, y, _ = chamber.drop()
        if chamber.height != tower.height(number):
            return False
        if number > tower.simulated and ((rock := tower.rock(number)).x, rock.y) != (x, y):
            return False
        max_pushes -= spawn - y + 1
        if max_pushes < 0:
            return None
    return True


def agrees_with_fast(solution: Solution, rocks: int) -> bool:
    """`agrees` by the fast simulator, for falls too deep for the plain one."""
    pile = Pile(solution.jets.pattern, solution.rules)
    while len(pile.landings) < rocks:
        pile.drop_batch()
    height = 0
    for number, landing in enumerate(pile.landings, 1):
        rock = solution.tower.rock(number)
        if (rock.x, rock.y) != (landing.x, height - landing.depth):
            return False
        height += landing.added
    return True


def past_the_proof(solution: Solution) -> int:
    """A number of rocks that ends one whole period after the last that the search dropped."""
    return solution.simulated + (solution.proof.period if solution.proof else 0)
