# Makes room for 500 answers but numbers the games from 1.
t = int(input())
winners = [""] * 500
for game in range(1, t + 1):
    n, starter = input().split()
    stacks = [input() for _ in range(int(n))]
    dee = sum(s.count("0") for s in stacks if s[0] == "0")
    dum = sum(s.count("1") for s in stacks if s[0] == "1")
    winners[game] = "Dee" if dee + (starter == "Dum") > dum else "Dum"
print("\n".join(winners[1 : t + 1]))
