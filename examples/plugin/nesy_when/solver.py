"""Try every value for every variable until nothing new follows. Slow, and plainly right."""

import itertools

from nesy_reason.plugins import Firing, Numbered, RuleSolver


class NaiveSolver(RuleSolver):
    name = "naive"
    isolated = True  # run in the worker process, under the time and memory limits

    def firings(self, program: Numbered) -> set[Firing]:
        known, fired, before = set(program.facts), set[Firing](), -1
        while len(fired) > before:
            before = len(fired)
            for index, rule in enumerate(program.rules):
                for values in itertools.product(program.constants.values(), repeat=rule.variables):
                    head, body = (
                        {
                            (name, tuple(values[~a] if a < 0 else a for a in args))
                            for name, args in side
                        }
                        for side in (rule.head, rule.body)
                    )
                    if body <= known:
                        fired.add((index, values))
                        known |= head
        return fired
