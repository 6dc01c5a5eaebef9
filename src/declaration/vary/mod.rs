//! Valid inputs made from other valid inputs.
