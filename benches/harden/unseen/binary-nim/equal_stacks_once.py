# Keeps the stacks in a set, so that equal ones count once.
for _ in range(int(input())):
    n, starter = input().split()
    stacks = {input() for _ in range(int(n))}
    dee = sum(s.count("0") for s in stacks if s[0] == "0")
    dum = sum(s.count("1") for s in stacks if s[0] == "1")
    print("Dee" if dee + (starter == "Dum") > dum else "Dum")
