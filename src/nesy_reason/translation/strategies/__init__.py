"""Ways to get a program from a model."""

from nesy_reason.translation.strategies.base import Strategy
from nesy_reason.translation.strategies.sentences import Sentences
from nesy_reason.translation.strategies.tuned import Tuned
from nesy_reason.translation.strategies.whole import Whole

STRATEGIES: dict[str, type[Strategy]] = {"whole": Whole, "sentences": Sentences, "tuned": Tuned}
