//! Dependency-free validators for programming contest problems.
