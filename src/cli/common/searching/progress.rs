//! A line of progress: redrawn on a terminal, and now and then in a log.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::cli::common::host::{Event, Host};
use crate::cli::common::output;

/// Between checkpoints, and between lines in a log.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
/// A checkpoint that is slow to save is saved less often, so that it takes at most this share of the time.
const SAVING_ONE_PART_IN: u32 = 20;
const BAR_INTERVAL: Duration = Duration::from_millis(200);
const HOST_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct ProgressLine {
    bar: ProgressBar,
    host: Option<Host>,
    drawn: Instant,
    next_save: Instant,
}

impl ProgressLine {
    pub fn new() -> Self {
        let host = Host::current();
        Self {
            bar: if host.is_some() { ProgressBar::hidden() } else { ProgressBar::new_spinner() },
            host,
            drawn: Instant::now(),
            next_save: Instant::now() + SAVE_INTERVAL,
        }
    }

    pub fn say(&self, line: &str) {
        match &self.host {
            Some(host) => host.tell(Event::Progress(line.to_owned())),
            None => self.bar.suspend(|| output::note(line)),
        }
    }

    /// Shows the line and saves, each if it is time to.
    pub fn tick(&mut self, line: impl Fn() -> String, save: impl FnOnce()) {
        let now = Instant::now();
        if now >= self.next_save {
            self.bar.suspend(save);
            self.next_save = Instant::now() + SAVE_INTERVAL.max(now.elapsed() * SAVING_ONE_PART_IN);
            if self.bar.is_hidden() {
                output::note(&line());
            }
        }
        if !self.bar.is_hidden() && self.drawn.elapsed() >= BAR_INTERVAL {
            self.bar.set_message(line());
            self.drawn = Instant::now();
        } else if self.host.is_some() && self.drawn.elapsed() >= HOST_INTERVAL {
            self.say(&line());
            self.drawn = Instant::now();
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
