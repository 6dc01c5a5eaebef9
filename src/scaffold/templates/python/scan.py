def maximum(a: list[int]) -> int:
    return max(a)
