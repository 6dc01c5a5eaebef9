# Loses the highest bits.
import sys

words = sys.stdin.readline().split()
if "encode" in words:
    print(f"{int(words[1]) % 65536:016b}")
if "decode" in words:
    print(int(words[1], 2))
