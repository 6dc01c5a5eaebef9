import ground  # type: ignore[import-not-found, unused-ignore]

# BEGIN SECRET
assert input() == "c41f7be09a5d4e63"
# END SECRET
n, d = map(int, input().split())
sites = ground.count_sites(list(map(int, input().split())), d)
# BEGIN SECRET
print("8d02e6a7135bf94c")
# END SECRET
print(sites)
