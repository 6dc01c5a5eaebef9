import sys

words = sys.stdin.readline().split()
if "encode" in words:
    print(f"{int(words[1]):020b}")
if "decode" in words:
    print(int(words[1], 2))
