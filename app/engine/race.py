"""Choosing among plans by playing each out on deals that the view allows."""

from collections.abc import Callable, Sequence
from math import ceil, log2
from typing import TypeVar

Candidate = TypeVar("Candidate")
Deal = TypeVar("Deal")


def race(
    plans: Sequence[Candidate],
    deal: Callable[[], Deal],
    outcome: Callable[[Candidate, Deal], float],
    playouts: int,
    out_of_time: Callable[[], bool],
) -> Candidate:
    """The plan with the best outcomes. The worse half drops out after each heat.

    All plans meet the same deals, so that luck cancels out. A tie goes to the earlier plan, and so
    does a race without time for one whole deal.
    """
    totals = dict.fromkeys(range(len(plans)), 0.0)
    heats = ceil(log2(len(plans)))

    def ranking() -> list[int]:
        return sorted(totals, key=lambda index: (-totals[index], index))

    for _heat in range(heats):
        for _deal in range(max(playouts // (heats * len(totals)), 1)):
            dealt, outcomes = deal(), {}
            for index in totals:
                if out_of_time():
                    return plans[ranking()[0]]
                outcomes[index] = outcome(plans[index], dealt)
            totals = {index: total + outcomes[index] for index, total in totals.items()}
        totals = {index: totals[index] for index in ranking()[: ceil(len(totals) / 2)]}
    return plans[ranking()[0]]
