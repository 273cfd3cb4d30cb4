//! `snaky verify`. The claim comes from the options, and never from the file.

use rayon::prelude::*;

use super::common::area::Area;
use super::common::failure::Failure;
use super::common::files::Files;
use super::common::options::{Cells, PositionOptions, ReadOptions, ReplyOptions, check_question};
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::certificate::{CardName, Certificate, Claim};
use crate::common::fault::{Fault, Status};
use crate::common::threads::with_threads;
use crate::format::stated_game;
use crate::kernel::{Position, Question};
use crate::report::verdict::{Choice, Report, Verification, suggestion};
use crate::store::{Input, Source, read_bytes};

/// What [`verify`] asks. By default: whether Maker builds Snaky from the empty plane.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How to read the file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub read: ReadOptions,
    /// The position that is asked about.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// What must hold in it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub claim: Claim,
    /// Pass only if any cards of the file win wherever K more Breaker stones go
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub extra_breaker_stones: Option<u32>,
    /// The first replies that the claim is about.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub replies: ReplyOptions,
    /// Pass only if the file has this hash
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEX"))]
    pub sha256: Option<String>,
    /// Check just this card, such as 708 or 708.2 [default: the last, or among stones the lowest that fits if that does not]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub card: Option<CardName>,
    /// Always take the lowest card that fits when turned, mirrored and shifted. With --card, move that one
    #[cfg_attr(feature = "cli", arg(long))]
    pub any_placement: bool,
}

/// Checks a certificate, and says what it proves. A well-formed file that does not prove the claim is a
/// result too: see [`Verification::proved`].
pub fn verify(file: &Source, options: &VerifyOptions) -> Result<Verification, Failure> {
    let sha256 = options.hash()?;
    let input = options.read.load(file).map_err(|fault| options.with_stated_game(file, fault))?;
    let input = input.with_card(options.card)?;
    let question = options.question(&input)?;
    let input = input.fitted(&question, options.any_placement);
    let choice = Choice { any_placement: options.any_placement, sha256: sha256.as_deref() };
    let mut verification = Report::new(&input, &question, choice).verification();
    if verification.proved().is_none() {
        let path = if let Source::File(path) = file { Some(path.as_path()) } else { None };
        verification.advise(suggestion::for_rejected(&input, path, &question));
    }
    Ok(verification)
}

/// Checks several certificates in parallel, and gives their results in order.
pub fn verify_each(
    files: &[Source],
    options: &VerifyOptions,
) -> Result<Vec<Result<Verification, Failure>>, Failure> {
    Files::default().reading(files, &options.read).check()?;
    // A wrong option is one error, not one for each file.
    let (game, position) = (options.read.game.game()?, &options.position);
    let on_board = position.board.as_ref().unwrap_or(&Area::Plane);
    options.hash().and(on_board.with(position.stones.position(&game)?, Some(&Certificate::bases(&game))))?;
    Ok(match files {
        // Starting the threads takes longer than one ordinary file does.
        [file] => vec![verify(file, options)],
        _ => with_threads(0, || files.par_iter().map(|file| verify(file, options)).collect()),
    })
}

impl Input {
    /// The flags of `verify`, without their dashes, that ask the question which it brings, or name its shape.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let plain = Question::new(Position::empty(self.game()));
        let own = self.question.as_ref().and_then(|question| self.strategy.verdict(question).ok());
        let restated = own
            .zip(self.question.clone())
            .map(|(own, brought)| Question { position: brought.position, ..own.restated() });
        suggestion::flags(&restated.unwrap_or(plain))
    }
}

impl VerifyOptions {
    /// Reads a file, which from now on brings the question that these options ask of it.
    pub fn load(&self, file: &Source) -> Result<Input, Fault> {
        let input = self.read.load(file)?;
        Ok(Input { question: Some(self.question(&input)?), ..input })
    }

    /// An `@name` or the result of a search brings its own question, in which an option replaces the part
    /// that it names.
    fn question(&self, input: &Input) -> Result<Question, Fault> {
        let by_default = || Claim::default().about(Position::empty(input.game()));
        let (brought, mut asked) = (input.question.clone().unwrap_or_else(by_default), self.position.clone());
        let (start, stones) = (&brought.position, &mut asked.stones);
        // Stones of Breaker's that may be anywhere give way to any that the options name.
        let names_breaker = stones.breaker_stones.is_some() || stones.to_move.is_some();
        let extra = if names_breaker { 0 } else { brought.extra_breaker_stones };
        stones.maker_stones.get_or_insert_with(|| Cells(start.maker_stones().to_vec()));
        stones.breaker_stones.get_or_insert_with(|| Cells(start.breaker_stones().to_vec()));
        stones.to_move.get_or_insert(start.to_move());
        asked
            .board
            .get_or_insert(input.strategy.cards().map_or(start.board(), |_| input.strong_board()).into());
        let position = asked.position_for(input)?;
        let first_replies = self.replies.named()?.or(brought.first_replies.clone());
        let question = if self.claim == Claim::default() {
            Question { position, ..brought }
        } else {
            self.claim.about(position)
        };
        let question = Question {
            extra_breaker_stones: self.extra_breaker_stones.unwrap_or(extra),
            first_replies,
            ..question
        };
        check_question(&question).map(|()| question)
    }

    /// A whole SHA-256, in small letters.
    fn hash(&self) -> Result<Option<String>, Fault> {
        let hash = self.sha256.as_ref().map(|hash| hash.trim().to_ascii_lowercase());
        match hash {
            Some(hash) if hash.len() != 64 || !hash.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                Err(Fault::usage("--sha256 takes 64 hexadecimal digits"))
            }
            hash => Ok(hash),
        }
    }

    /// A file that is malformed for the shape asked may say that it is for another.
    fn with_stated_game(&self, file: &Source, mut fault: Fault) -> Fault {
        let bytes = match file {
            Source::File(path) if path.is_file() => read_bytes(path).unwrap_or_default(),
            Source::Bytes(bytes) => bytes.to_vec(),
            _ => return fault,
        };
        let other =
            stated_game(&bytes).filter(|stated| self.read.game.game().is_ok_and(|asked| asked != *stated));
        if let Some(advice) =
            other.and_then(|game| suggestion::for_own_position(&file.load(&game, None).ok()?))
        {
            fault.message += &format!(". {advice}");
            fault.file.excerpt.iter_mut().for_each(|excerpt| *excerpt += &format!("\n{advice}"));
        }
        fault
    }
}

impl Outcome for Verification {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        one_piece(self.words.clone())
    }

    fn status(&self) -> Status {
        self.verdict.status()
    }
}
