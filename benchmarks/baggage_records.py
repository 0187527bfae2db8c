"""Put the baggage cases into the vocabulary that the measured build chose.

A model names things as it likes, so another build needs these names changed. No amount or limit
stands here: the policy decides which items go in the cabin, and every fee.
"""

import functools

CABINS = {"basic": "basic_economy", "main": "main_cabin", "premium": "premium_economy"}
PLACES = {"south_america": "other_South_America"}
SIDES = ("length", "width", "height")
NO_PRIVILEGES = {
    "american_operated": True,
    "via_europe": False,
    "aadvantage_status": "no_aadvantage_status",
    "oneworld_status": "no_oneworld_status",
    "eligible_cardmember": False,
    "gol_diamond": False,
    "military": "not_military",
    "size_unit": "inches",
    "weight_unit": "lbs",
}


def record_for(policy, case, *, is_cheapest):
    """With `is_cheapest`, bags are checked in their cheapest order, as the cases' totals assume."""
    ends = ["US", PLACES.get(case["route"], case["route"])]
    origin, destination = ends if case["direction"] == "from_us" else reversed(ends)
    cabin = CABINS.get(case["cabin"], case["cabin"])
    trip = {**NO_PRIVILEGES, "origin": origin, "destination": destination, "cabin": cabin}
    bags = _checked(policy, case["Bag"])
    return _with_bags(trip, _cheapest_order(policy, trip, bags) if is_cheapest else bags)


def _with_bags(trip, bags):
    listed = [
        {"name": f"bag{number}", "bag_number": number} | {k: bag[k] for k in (*SIDES, "weight")}
        for number, bag in enumerate(bags, 1)
    ]
    return {**trip, "Bag": listed}


def _checked(policy, items):
    """Without the first item that passes as the personal item, and as the carry-on."""
    left = list(items)
    for kind in ("personal_item", "carry_on"):
        for item in left:
            record = {f"{kind}_{side}": item[side] for side in SIDES}
            record |= {"size_unit": "inches", "carry_on_kind": "carry_on_bag"}
            if policy.decide(record, f"{kind}_size_allowed").answer == "True":
                left.remove(item)
                break
    return left


def _cheapest_order(policy, trip, bags):
    fees = [
        policy.decide(_with_bags(trip, [bag] * len(bags)), "find bag_total").value for bag in bags
    ]
    if None in fees:
        return bags

    @functools.cache
    def best(left):
        """The cost and the order of the bags that are left, in the last places."""
        place = f"bag{len(bags) - len(left) + 1}"
        rests = ((index, *best(left - {index})) for index in left)
        return min(
            ((fees[i][place] + cost, (i, *rest)) for i, cost, rest in rests), default=(0, ())
        )

    _, order = best(frozenset(range(len(bags))))
    return [bags[index] for index in order]
