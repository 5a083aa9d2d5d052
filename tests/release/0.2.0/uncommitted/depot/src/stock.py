MINIMUM = 10


def is_low(count):
    return count < MINIMUM
