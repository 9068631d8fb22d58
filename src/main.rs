fn main() -> std::process::ExitCode {
    woundbook::main()
}
