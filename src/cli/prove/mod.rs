//! `snaky prove`.

mod watcher;

use std::path::PathBuf;
use std::time::Duration;

use super::common::checked::Checked;
use super::common::guide::GuideArgs;
use super::common::input::{Input, ReadArgs};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::is_standard_output;
use super::common::values::{self, Cells, seconds};
use crate::certificate::Certificate;
use crate::certificate::Claim;
use crate::grid::{Bounds, Cell, Shape, Size};
use crate::report::text::{counted, typed_cells};
use crate::search::{Prover, Question, Settings, Stage, Stop, find_pairing};
use watcher::Watcher;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    read: ReadArgs,
    /// Stop at the first proof within this many moves [default: seek ever fewer]
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Stay on a board of N or WxH cells, whose lower-left cell is 0,0 [default: the plane]
    #[arg(long, value_parser = values::board_size)]
    board: Option<Size>,
    /// Start from the cards of these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<String>,
    /// First prove this file's statements, without reading its combinations
    #[arg(long, value_name = "FILE")]
    goals: Option<String>,
    /// Answer for the position where Maker, to move, owns these cells
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    maker_stones: Option<Cells>,
    /// Answer for the position where Breaker owns these cells
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    breaker_stones: Option<Cells>,
    /// Answer only these replies to a first claim in the middle, which on the plane is 8,8
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true, conflicts_with_all = ["maker_stones", "breaker_stones"])]
    first_replies: Option<Cells>,
    /// Stop after this long [default: 3600 with --max-moves, otherwise 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Keep within this much memory
    #[arg(long, value_name = "GIB", default_value = "2", value_parser = gibibytes)]
    memory: usize,
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// With one thread, the same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the cards here twice a minute and at the end, and resume from them if the file exists
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    guide: GuideArgs,
    /// Save each better certificate here [default: print the best at the end]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

fn gibibytes(text: &str) -> Result<usize, String> {
    let amount = text.parse().ok().filter(|amount| (0.05..=1e6).contains(amount));
    amount
        .map(|amount: f64| (amount * f64::from(1 << 30)) as usize)
        .ok_or_else(|| "expected a number of GiB, at least 0.05".to_owned())
}

pub(super) fn run(mut args: Args, json: bool) -> Outcome {
    args.output.take_if(|path| is_standard_output(path));
    let shape = args.read.shape.clone().unwrap_or_else(Shape::snaky);
    let cells = |flag: &Option<Cells>| flag.clone().unwrap_or_default().0;
    let claim = Claim {
        max_moves: args.max_moves,
        board: args.board,
        maker_stones: cells(&args.maker_stones),
        breaker_stones: cells(&args.breaker_stones),
    };
    let question = Question { claim: &claim, first_replies: &cells(&args.first_replies) };
    let mut prover = Prover::new(&shape, args.guide.load()?, &args.settings());
    check_question(&question, &prover)?;

    if let Some(text) = answer_without_search(&shape)
        .filter(|_| claim.maker_stones.is_empty() && claim.breaker_stones.is_empty())
    {
        // A pairing refutes a bound on Maker's moves, so under --max-moves it fails the claim.
        let answer = Checked::new(text, &shape, &claim, args.output.as_deref())?;
        return answer.finish(args.output.as_deref(), json, effort(&prover));
    }
    let goals = args.goals.as_deref().map(|name| args.load(name, &shape)).transpose()?;
    let resumed = args
        .checkpoint
        .iter()
        .filter(|path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0));
    let mut imported = Ok(());
    for name in args
        .from
        .iter()
        .cloned()
        .chain(resumed.map(|path| PathBuf::from(".").join(path).display().to_string()))
    {
        let input = args.load(&name, &shape)?;
        imported = imported.and(prover.import(input.certificate()?));
    }
    imported.map_err(|stop| stopped(stop, None, &prover))?;

    let mut watcher = Watcher::new(&shape, &question, args.output.as_deref(), args.checkpoint.as_deref())?;
    let goals = goals.as_ref().map(Input::certificate).transpose()?;
    let ended = prove_goals(&mut prover, goals, &mut watcher).map_err(|stop| (stop, None));
    let ended = ended
        .and_then(|()| prover.answer(&question, &mut watcher).map_err(|(stop, stage)| (stop, Some(stage))));
    match (watcher.finish(&prover)?, ended) {
        (Some(best), _) => best.finish(args.output.as_deref(), json, effort(&prover)),
        (None, Err((stop, stage))) => Err(stopped(stop, stage, &prover)),
        (None, Ok(())) => unreachable!("a search succeeds only by finding a file"),
    }
}

impl Args {
    fn settings(&self) -> Settings {
        let default_time =
            if self.max_moves.is_some() { Duration::from_secs(3600) } else { Settings::default().time };
        Settings {
            time: self.time.unwrap_or(default_time),
            memory_bytes: self.memory,
            threads: self.threads.map_or(0, usize::from),
            seed: self.seed,
        }
    }

    fn load(&self, name: &str, shape: &Shape) -> Result<Input, Failure> {
        let input = self.read.load(name)?;
        let found = input.certificate()?.shape();
        if found != shape {
            return Err(Failure::usage(format!(
                "{name} is for the shape {found}, and this search is for {shape}: give --shape {found}"
            )));
        }
        Ok(input)
    }
}

/// A loser's pairing, or the monomino's base in the one format that can end in a base.
fn answer_without_search(shape: &Shape) -> Option<String> {
    if shape.cells().len() == 1 {
        // That format's header must have two cells for each move.
        Certificate::bases(shape).to_cards_txt_v1(Some(Size { width: 2, height: 1 })).ok()
    } else {
        find_pairing(shape)
    }
}

fn check_question(question: &Question, prover: &Prover) -> Result<(), Failure> {
    let Question { claim, first_replies } = question;
    if let Some(cell) = claim.maker_stones.iter().find(|cell| claim.breaker_stones.contains(cell)) {
        return Err(Failure::usage(crate::kernel::PositionError::Shared(*cell).to_string()));
    }
    if let Some(size) = claim.board {
        let board =
            Bounds { min: Cell::new(0, 0), max: Cell::new(size.width as i32 - 1, size.height as i32 - 1) };
        let mut cells = claim.maker_stones.iter().chain(&claim.breaker_stones).chain(*first_replies);
        if let Some(cell) = cells.find(|&&cell| !board.contains(cell)) {
            return Err(Failure::usage(format!(
                "{cell} is not on the {size} board, whose lower-left cell is (0,0)"
            )));
        }
    }
    match question.first_claim(prover) {
        Some(claimed) if first_replies.contains(&claimed) => {
            Err(Failure::usage(format!("{claimed} is Maker's first claim, so it is no reply")))
        }
        None if !first_replies.is_empty() => Err(Failure::usage(
            "on so small a board the first claim is not fixed, so --first-replies has no meaning",
        )),
        _ => Ok(()),
    }
}

fn prove_goals(prover: &mut Prover, goals: Option<&Certificate>, watcher: &mut Watcher) -> Result<(), Stop> {
    let Some(goals) = goals else { return Ok(()) };
    let (left, count) = (prover.prove_goals(goals, watcher)?, goals.derived().len());
    watcher.say(&format!("{:.1} s: proved {} of {}", prover.seconds(), count - left, counted(count, "goal")));
    Ok(())
}

fn effort(prover: &Prover) -> [(&'static str, serde_json::Value); 2] {
    [("nodes", prover.nodes().into()), ("seconds", ((prover.seconds() * 1e3).round() / 1e3).into())]
}

fn stopped(stop: Stop, stage: Option<Stage>, prover: &Prover) -> Failure {
    let (code, cause) = match stop {
        Stop::Time => ("out-of-time", "the time is up"),
        Stop::Memory => ("out-of-memory", "the cards do not fit in --memory"),
        Stop::Interrupted => ("interrupted", "the search was interrupted"),
        Stop::Exhausted => ("no-moves-left", "the search has no moves left to try"),
    };
    let (mut message, mut open) = (format!("{cause}, and no certificate was found"), None);
    if let Some(Stage::Attempt { moves, open_replies }) = stage {
        message += &format!(" within {}", counted(moves as usize, "move"));
        open = open_replies;
    }
    message += ". Nothing is decided.";
    if let Some(open) = &open {
        const SHOWN: usize = 48;
        let more =
            if open.len() > SHOWN { format!(" and {} more", open.len() - SHOWN) } else { String::new() };
        message +=
            &format!("\nFirst replies still open: {}{more}", typed_cells(open.iter().copied().take(SHOWN)));
    }
    let mut failure = Failure::new(Exit::Limit, code, message);
    failure.json["open_replies"] = serde_json::json!(open);
    effort(prover).into_iter().for_each(|(key, value)| failure.json[key] = value);
    failure
}
