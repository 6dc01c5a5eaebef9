def count_sites(h: list[int], d: int) -> int:
    """Compares each field only with the one before it."""
    sites = length = 0
    for before, height in zip([h[0], *h], h):
        length = length + 1 if abs(height - before) <= d else 1
        sites += length
    return sites
