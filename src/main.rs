//! The `snaky` command.

mod allocator;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

fn main() -> std::process::ExitCode {
    snaky::cli::run(std::env::args_os().collect()).into()
}
