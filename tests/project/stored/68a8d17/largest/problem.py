import random


def parse(text):
    return [int(word) for word in text.split()]


def write(numbers):
    return " ".join(map(str, numbers)) + "\n"


def validate(text):
    numbers = parse(text)
    if not 1 <= len(numbers) <= 1000 or any(abs(number) > 1000 for number in numbers):
        raise ValueError("expected 1 to 1000 numbers, from -1000 to 1000")
    if text != write(numbers):
        raise ValueError("expected one line, with single spaces")


def solve(text):
    return f"{sorted(parse(text))[-1]}\n"


def cases():
    yield "sample/1", "3 9 4\n"
    yield "tricky/all_negative", "-5 -2 -8\n"
    yield "tricky/longest", generate(random.Random(1), 1.0)


def generate(rng, size):
    return write([rng.randint(-1000, 1000) for _ in range(round(1000**size))])


def shrink(text):
    numbers = parse(text)
    for i in range(len(numbers)):
        yield write(numbers[:i] + numbers[i + 1 :])
