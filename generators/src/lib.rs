//! Dependency-free generators for programming contest problems.
