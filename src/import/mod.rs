//! Writes a native problem from a package.
