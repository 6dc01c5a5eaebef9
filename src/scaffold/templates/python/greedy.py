# Puts each stone on the lighter pile.
input()
piles, chosen = [0, 0], []
for weight in map(int, input().split()):
    pile = piles.index(min(piles))
    piles[pile] += weight
    chosen.append(pile + 1)
print(*chosen)
