fn main() -> std::process::ExitCode {
    stakes::run()
}
