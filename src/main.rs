//! The `snaky` command.

fn main() -> std::process::ExitCode {
    snaky::cli::run()
}
