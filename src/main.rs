//! The `snaky` command.

#[global_allocator]
static ALLOCATOR: snaky::cli::Allocator = snaky::cli::Allocator;

fn main() -> std::process::ExitCode {
    snaky::cli::run()
}
