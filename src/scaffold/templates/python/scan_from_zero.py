# Forgets that all of the numbers may be negative.
def maximum(a: list[int]) -> int:
    return max(0, *a)
