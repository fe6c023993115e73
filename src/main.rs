//! The `tiltyard` command.

fn main() -> std::process::ExitCode {
    tiltyard::run_command_line()
}
