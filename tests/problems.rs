//! One test for each problem.

fn main() -> std::process::ExitCode {
    problem_setter::test_problems("problems")
}
