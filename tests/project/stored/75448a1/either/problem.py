def solve(text):
    return text.split()[0]


def cases():
    yield "more/negative", "-5 -2\n"


def CHECKER(given, output, answer):
    return None if output.strip() in given.split() else "not one of the two"


def SECRET_CASES(rng):
    yield "more/fresh", f"{rng.randint(-999, -1)} {rng.randint(-999, -1)}\n"
