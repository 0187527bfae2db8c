"""Put one problem through four intermediate languages, and print each program."""

from nesy_reason import solve

for language in ("fol", "asp", "logic-lm", "pyke"):
    result = solve(
        "Every cat is a mammal. No mammal is a fish. Tom is a cat.",
        "Tom is a fish.",
        language=language,
    )
    print(f"== {language}: {result.status}, {result.answer}\n{result.program}")
