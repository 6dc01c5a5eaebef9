# Forgets that all of the numbers may be negative.
input()
print(max(0, *map(int, input().split())))
