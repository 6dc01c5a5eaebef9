//! Finds holes in tests.
