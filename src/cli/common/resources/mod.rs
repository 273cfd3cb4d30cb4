// TRANSITIONAL
#[derive(clap::Args, Default)]
pub(crate) struct ThreadArgs {
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZeroUsize>,
}

impl ThreadArgs {
    pub fn run<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        crate::threads::with_threads(self.threads.map_or(0, std::num::NonZeroUsize::get), work)
    }
}
