//! The gpuerr command.

fn main() -> std::process::ExitCode {
    gpuerr_cli::run(std::env::args_os())
}
