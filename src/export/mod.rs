//! Writes packages for judges.
