//! A small language that declares the layout and the constraints of an input.
