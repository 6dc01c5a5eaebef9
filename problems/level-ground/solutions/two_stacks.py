def count_sites(h: list[int], d: int) -> int:
    # The site's older part holds the extremes from each field on; the newer part only its own.
    older: list[tuple[int, int]] = []
    first = sites = 0
    low, high = h[0], h[0]
    for last, height in enumerate(h):
        if height < low:
            low = height
        elif height > high:
            high = height
        if high - low > d:
            older.clear()
            low = high = height
            first = last
            while first > 0 and max(high, h[first - 1]) - min(low, h[first - 1]) <= d:
                first -= 1
                low, high = min(low, h[first]), max(high, h[first])
                older.append((low, high))
            low = high = height
        while older and (older[-1][1] - low > d or high - older[-1][0] > d):
            older.pop()
            first += 1
        sites += last - first + 1
    return sites
