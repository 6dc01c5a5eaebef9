fn main() -> std::process::ExitCode {
    problem_setter::main()
}
