"""Whether a decoding grammar takes a text, without a model."""

import functools
import re

from nesy_reason.translation.constrained import gbnf, nodes


def accepts(grammar, text, rule=nodes.ROOT):
    rules = gbnf.read_grammar(grammar)

    def after(node, starts):
        return {end for start in starts for end in ends(node, start)}

    @functools.cache
    def ends(node, start):
        match node:
            case nodes.Text(literal):
                return {start + len(literal)} if text.startswith(literal, start) else set()
            case nodes.Characters(members):
                return {start + 1} if re.match(f"[{members}]", text[start:]) else set()
            case nodes.Ref(name):
                return ends(rules[name], start)
            case nodes.Choice(parts):
                return {end for part in parts for end in ends(part, start)}
            case nodes.Series(parts):
                return functools.reduce(lambda starts, part: after(part, starts), parts, {start})
            case nodes.Repeat(part, least, most):
                reached = [{start}]
                while reached[-1] and len(reached) <= (len(text) if most is None else most):
                    reached.append(after(part, reached[-1]))
                return set().union(*reached[least:])

    return len(text) in ends(rules[rule], 0)
