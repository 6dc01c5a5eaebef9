pub fn maximum(a: &[i32]) -> i32 {
    *a.iter().max().unwrap()
}
