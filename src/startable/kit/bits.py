"""A set of small numbers, such as cells or die faces, kept as one integer with a bit for each."""


def has(group: int, member: int) -> bool:
    return group >> member & 1 == 1
