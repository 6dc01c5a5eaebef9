"""The cost of a round trip between a solution and its manager."""
