//! The comments at the head of a written file: its game, and in a checkpoint what earlier runs came to.
//! They serve messages and searches. No verdict ever looks at them.

use super::defence::{gzip, opening};
use crate::grid::Shape;
use crate::kernel::{Game, Rules};

const SHAPE: &str = "# shape:";
const GAME: &str = "# game:";
const FINISHED: &str = "# finished:";
const FAILED_JOB: &str = "# failed:";
/// For the failed jobs. It is well within the part of a file in which its format is sought.
const FAILED_JOB_BYTES: usize = 1 << 19;

/// What a checkpoint says of earlier runs.
#[derive(Default)]
pub(crate) struct Marks {
    /// The numbers of the cards or nodes in which a run has ended with a proof.
    pub finished: Vec<u32>,
    /// A line for each job that has failed, the latest last.
    pub failed_jobs: Vec<String>,
}

impl Marks {
    pub fn read(bytes: &[u8]) -> Self {
        let opening = opening(bytes, 2 * FAILED_JOB_BYTES);
        let stated =
            |start| opening.lines().filter_map(move |line| Some(line.trim().strip_prefix(start)?.trim()));
        Self {
            finished: stated(FINISHED).filter_map(|number| number.parse().ok()).collect(),
            failed_jobs: stated(FAILED_JOB).map(str::to_owned).collect(),
        }
    }

    /// The file, plain or gzipped, with the comments in front. Of too many failed jobs, the latest are kept.
    pub fn on(&self, game: &Game, file: Vec<u8>) -> Vec<u8> {
        let mut room = FAILED_JOB_BYTES;
        let fits = |line: &String| room.checked_sub(line.len()).map(|left| room = left).is_some();
        let failed = self.failed_jobs.iter().rev().map(|line| format!("{FAILED_JOB} {line}\n"));
        let failed: Vec<String> = failed.take_while(fits).collect();
        let finished = self.finished.iter().map(|number| format!("{FINISHED} {number}\n"));
        let comments = game_comments(game) + &String::from_iter(finished.chain(failed.into_iter().rev()));
        [if file.starts_with(b"\x1f\x8b") { gzip(&comments) } else { comments.into() }, file].concat()
    }
}

pub(crate) fn game_comments(game: &Game) -> String {
    let shapes: String = game.pictures().iter().map(|picture| format!("{SHAPE} {picture}\n")).collect();
    format!("{shapes}{GAME} {}\n", game.rules())
}

/// The game that a file's first lines name.
pub(crate) fn stated_game(bytes: &[u8]) -> Option<Game> {
    let opening = opening(bytes, 1 << 14);
    let lines = opening.lines().map(str::trim);
    let shapes: Vec<Shape> = lines
        .clone()
        .map_while(|line| line.strip_prefix(SHAPE))
        .map(|text| text.trim().parse().ok())
        .collect::<Option<_>>()?;
    let is_strong = lines
        .clone()
        .nth(shapes.len())
        .and_then(|line| line.strip_prefix(GAME))
        .is_some_and(|rules| rules.trim() == "strong");
    Game::new(&shapes, if is_strong { Rules::Strong } else { Rules::Weak }).ok()
}
