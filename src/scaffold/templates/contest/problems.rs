//! One test for each problem in this repository.

fn main() -> std::process::ExitCode {
    problem_setter::test_problems(".")
}
