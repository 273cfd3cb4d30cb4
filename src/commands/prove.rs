//! `snaky prove`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::common::delivery::{Delivery, Effort, Proved};
use super::common::failure::{Failure, Open, Undecided};
use super::common::files::{Files, Product};
use super::common::options::{
    Budget, PositionOptions, ReadOptions, ReplyOptions, check_question, load_guides,
};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::common::threads::with_threads;
use crate::grid::Cell;
use crate::kernel::{FirstReplies, Game, NodeId, Player, Position, Question};
use crate::report::solution::conclusion;
use crate::report::text::{counted, grouped, typed_cells};
use crate::search::{Driver, Finish, JobOptions, Proof, Request, Stop, answer_at_once, second_opinion};
use crate::store::{Destination, Input, Source};

/// The most open replies that a message lists.
const LISTED_REPLIES: usize = 12;

/// What [`prove`] searches for, and how.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ProveOptions {
    /// The shape, and the format of the files to start from.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub read: ReadOptions,
    /// The position.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// The player to find a certificate for [default: Maker, unless a pairing stops the shape]
    #[cfg_attr(feature = "cli", arg(long = "for", value_name = "PLAYER"))]
    #[serde(rename = "for_")]
    pub player: Option<Player>,
    /// Stop at the first proof within N moves [default: seek ever fewer]. For Breaker: stop N moves [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_moves: Option<u32>,
    /// Start from the cards or nodes of these files
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath))]
    #[serde(skip)]
    pub from: Vec<Source>,
    /// First prove this file's statements, without reading its combinations
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    #[serde(skip)]
    pub goals: Option<Source>,
    /// The first replies to answer, if not all.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub replies: ReplyOptions,
    /// What it may spend.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub budget: Budget,
    /// Save what is known here twice a minute and at the end, and resume from it if the file exists
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub checkpoint: Option<Destination>,
    /// Its part in a round of jobs.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub spread: JobOptions,
    /// Steer by this file from `snaky train` [default: the built-in guide]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub guide: Option<PathBuf>,
    /// Save the result here [default: print it]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub output: Option<Destination>,
}

/// Searches for a certificate of Maker's, or of Breaker's.
pub fn prove(options: &ProveOptions, observer: &dyn Observer) -> Result<Proved, Failure> {
    let for_breaker = options.player == Some(Player::Breaker);
    let has_goal = for_breaker || options.max_moves.is_some();
    let mut driver = Driver::new(&options.budget.settings(if has_goal { 3600 } else { 60 })?, observer);
    let position = options.position.position(&options.game()?)?;
    let question = Question { first_replies: options.replies.named()?, ..options.question(&position) };
    let request = Request {
        position: &position,
        max_moves: options.max_moves,
        first_replies: question.first_replies.as_ref(),
    };
    options.check(&request).and_then(|()| check_question(&question))?;
    driver.guides = load_guides(options.guide.as_deref(), options.player.or(Some(Player::Maker)))?;
    driver.checkpoint = options.checkpoint.as_ref().and_then(Destination::file);
    driver.jobs = options.spread.clone();

    let mut delivery = Delivery::new(options.output.as_ref(), observer);
    let mut known = options.from.iter().map(|source| options.load(source));
    // A pairing answers for all replies.
    let for_all = Question { first_replies: None, ..question.clone() };
    let mut deliver = |proof: &Proof| {
        delivery.offer(proof, if proof.verdict.against().is_some() { &question } else { &for_all })
    };
    let finish = if for_breaker {
        driver.for_breaker(&position, options.max_moves, &mut known, &mut deliver)
    } else {
        let goals = options.goals.as_ref().map(|goals| options.load(goals)).transpose()?;
        driver.for_maker(&request, &mut known, goals.as_ref().map(Input::cards).transpose()?, &mut deliver)
    };
    let finish = finish.map_err(|mut fault| {
        if fault.code == "beyond-defences" {
            fault.message += &options.hint(&position);
        }
        delivery.rejection.take().unwrap_or(fault.into())
    })?;
    let mut effort = Effort::of(&finish, &driver);
    if for_breaker && finish.proof.as_ref().is_none_or(|proof| proof.strategy.defence().is_some()) {
        effort.positions = effort.nodes.take();
    }
    let mut proved =
        delivery.finish(effort.clone()).ok_or_else(|| options.undecided(finish, effort, &position))?;
    describe_replies(&mut proved);
    Ok(proved)
}

impl ProveOptions {
    /// What the options leave open is that of the first certificate which has been read or found before.
    fn game(&self) -> Result<Game, Fault> {
        let mut loaded =
            self.from.iter().chain(&self.goals).filter(|source| matches!(source, Source::Loaded(_)));
        self.read.game.beside(loaded.next().and_then(Source::game))
    }

    fn check(&self, request: &Request) -> Result<(), Fault> {
        let for_breaker = self.player == Some(Player::Breaker);
        let (jobs, has_replies) = (self.spread.jobs.as_ref(), request.first_replies.is_some());
        let first_claim = has_replies.then(|| request.first_claim()).flatten();
        if for_breaker && (self.goals.is_some() || has_replies) {
            return Err(Fault::usage("--goals and --first-replies are for Maker's search"));
        } else if jobs.is_some() && (self.checkpoint.is_none() || has_replies) {
            return Err(Fault::usage("--jobs needs --checkpoint, and cannot go with --first-replies"));
        } else if jobs.is_none() && self.spread.cut.is_some() {
            return Err(Fault::usage("--cut needs --jobs"));
        } else if has_replies && (first_claim.is_none() || self.position.stones.are_given()) {
            return Err(Fault::usage(
                "the first claim is fixed only on a roomy, empty board with Maker to move, \
                so --first-replies has no meaning here",
            ));
        } else if let Some(claim) = first_claim.filter(
            |claim| matches!(request.first_replies, Some(FirstReplies::Only(cells)) if cells.contains(claim)),
        ) {
            return Err(Fault::usage(format!("{claim} is Maker's first claim, so it is no reply")));
        }

        let may_replace_input = self.output.is_some() && (!self.from.is_empty() || self.goals.is_some());
        let at_once = may_replace_input
            .then(|| answer_at_once(&Position::empty(request.position.game()), None))
            .flatten();
        let searcher = self.player.unwrap_or(Player::Maker);
        let player = self.player.or(at_once.map(|proof| proof.strategy.player())).or(Some(searcher));
        let partial =
            self.position.stones.are_given() || has_replies || (for_breaker && self.max_moves.is_some());
        Files::default()
            .reading(self.from.iter().chain(&self.goals), &self.read)
            .guided_by(self.guide.as_deref())
            .writing("-o", self.output.as_ref(), Product::Certificate { player, partial })
            .writing("--checkpoint", self.checkpoint.as_ref(), Product::Checkpoint(searcher))
            .writing("--jobs", jobs, Product::Report)
            .also_printing(jobs == Some(&Destination::Stdout))
            .check()
    }

    /// What a result must prove. A pairing refutes a bound on Maker's moves, so under `--max-moves` it fails.
    fn question(&self, position: &Position) -> Question {
        let question = Question::new(position.clone());
        match (self.player, self.max_moves) {
            (Some(Player::Breaker), Some(moves)) => {
                Question { min_moves: Some(moves.saturating_add(1)), ..question }
            }
            (winner, max_moves) => Question { winner, max_moves, ..question },
        }
    }

    fn load(&self, source: &Source) -> Result<Input, Fault> {
        let (game, mut read) = (self.game()?, self.read.clone());
        read.game.rules = Some(game.rules());
        let input = read.load(source)?;
        let (name, found) = (input.label(), input.game());
        if *found == game {
            return Ok(input);
        }
        Err(Fault::usage(format!(
            "{name} is for the shape {found}, and this search is for {game}: give --shape {found}"
        )))
    }

    fn undecided(
        &self,
        Finish { stop, sought, open, .. }: Finish,
        effort: Effort,
        position: &Position,
    ) -> Failure {
        let (stop, for_breaker) = (stop.unwrap_or(Stop::Unverified), self.player == Some(Player::Breaker));
        let within =
            sought.map(|moves| format!(" within {}", counted(moves as usize, "move"))).unwrap_or_default();
        let kind = if for_breaker { "defence" } else { "certificate" };
        let mut message = format!(", and no {kind} was found{within}. Nothing is decided.");
        match &open {
            Some(open) if for_breaker && !open.all.is_empty() => {
                message +=
                    &format!("\nFirst claims still open, up to symmetry: {}", typed_cells(open.all.clone()));
            }
            Some(open) if !for_breaker => {
                let nearest = typed_cells(open.distinct.iter().copied().take(LISTED_REPLIES));
                let count = grouped(open.all.len());
                message +=
                    &format!("\nFirst replies still open: {count}. The nearest, up to symmetry: {nearest}");
            }
            _ => {}
        }
        if !matches!(stop, Stop::Interrupted | Stop::Memory) {
            message += &self.hint(position);
        }
        let open = if for_breaker { Open::Claims } else { Open::Replies }(open.map(|open| open.all));
        Failure::Undecided(Undecided { fault: stop.fault(&message), open, effort }.into())
    }

    /// A last line for a search that failed, if the other player's search shows at once why.
    fn hint(&self, position: &Position) -> String {
        let solution = with_threads(self.budget.threads.count(), || second_opinion(position, self.max_moves));
        let explains = match (self.player, self.max_moves) {
            (Some(Player::Breaker), most) => {
                solution.at_most().is_some_and(|moves| most.is_none_or(|most| moves <= most))
            }
            (_, most) => {
                solution.winner() == Some(Player::Breaker)
                    || solution.at_least().zip(most).is_some_and(|(least, most)| least > most)
            }
        };
        let hint = || format!("\n`snaky solve` answers this at once: {}.", conclusion(&solution, position));
        explains.then(hint).unwrap_or_default()
    }
}

/// For a result about some first replies, adds those that it leaves open, and the moves after each that was named.
fn describe_replies(proved: &mut Proved) -> Option<()> {
    let (cards, verdict) = (proved.input.strategy.cards()?, proved.verification.proved()?.clone());
    let (card, replies) = (&verdict.cards()[0], verdict.against()?.0);
    // The card requires the replies that it leaves open. In a race, far ones may be open too.
    let is_whole = !cards.game().both_build() || matches!(replies, FirstReplies::Except(_));
    proved.open_replies = is_whole.then(|| card.requirement.clone());
    let FirstReplies::Only(replies) = replies else { return None };
    proved.answered_replies = Some(replies.clone());
    let mut by_moves = BTreeMap::<u32, Vec<Cell>>::new();
    for &reply in replies {
        let question = Question::new(verdict.position().clone().with_stones(&[card.pivot], &[reply]).ok()?);
        let verdict = cards.verdict_anywhere(&question, 0..cards.deck().nodes().len() as NodeId).ok()?;
        by_moves.entry(verdict.at_most()?).or_default().push(reply);
    }
    for (moves, replies) in by_moves.into_iter().rev() {
        let (moves, replies) = (counted(moves as usize, "more move"), typed_cells(replies));
        proved.verification.words += &format!("  Maker wins within {moves} after: {replies}\n");
    }
    Some(())
}
