// Forgets that all of the numbers may be negative.
pub fn maximum(a: &[i32]) -> i32 {
    a.iter().copied().fold(0, i32::max)
}
