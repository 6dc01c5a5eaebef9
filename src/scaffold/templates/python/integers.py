"""Prints n integers from low to high."""

import random
import sys

args = {key: int(value) for key, value in (arg.split("=") for arg in sys.argv[1:])}
rng = random.Random(args["seed"])
print(args["n"])
print(*(rng.randint(args["low"], args["high"]) for _ in range(args["n"])))
