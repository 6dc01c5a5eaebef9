def count_sites(h: list[int], d: int) -> int:
    return 0
