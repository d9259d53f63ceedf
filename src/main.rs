fn main() -> std::process::ExitCode {
    vastmap::run_command_line()
}
