def maximum(a: list[int]) -> int:
    return a[0]
