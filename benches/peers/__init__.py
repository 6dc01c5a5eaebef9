"""The same problems in `setter`, BAPCtools, problemtools and rbx."""
