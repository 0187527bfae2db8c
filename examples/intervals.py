"""Rule learning in another field: how musical intervals stack."""

from nesy_reason.htt import Task, deduce, learn_rules

intervals = Task(
    "intervals",
    exemplars=[
        (
            "major-third, minor-third, perfect-fourth",
            "major-third plus minor-third spans perfect-fifth. "
            "perfect-fifth plus perfect-fourth spans octave. So the answer is octave.",
        ),
        ("tone, tone", "tone plus tone spans major-third. So the answer is major-third."),
    ],
    rule_pattern="{lower} plus {upper} spans {whole}",
    tags=["lower", "upper"],
    associative=True,
    instructions="Name the interval that these intervals span when they are stacked.",
)
training = [
    ("minor-third, major-third", "perfect-fifth"),
    ("tone, semitone", "minor-third"),
    ("perfect-fourth, tone", "perfect-fifth"),
    ("perfect-fifth, tone", "major-sixth"),
]

library = learn_rules(intervals, training, draws=12, min_count=2, min_confidence=0.7)
print(library)
print(deduce("tone, semitone, major-third, tone", library, task=intervals, executor="hybrid"))
