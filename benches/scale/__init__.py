"""How time and memory grow with tests, data and problems."""
