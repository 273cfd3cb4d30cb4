//! The results of `snaky stress`, as text and as JSON.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::Args;
use crate::cli::common::input::Input;
use crate::cli::common::outcome::label;
use crate::cli::common::seat::{Seated, board_flag};
use crate::grid::Cell;
use crate::kernel::Position;
use crate::play::{Board, Breaker, Counterexample, Coverage, Run};
use crate::report::defence::promise;
use crate::report::text::title;
use crate::report::text::{BAD, NOTABLE, counted, grouped, indented, position_flags, typed_cells};

pub(super) struct Report<'a> {
    pub args: &'a Args,
    pub input: &'a Input,
    pub position: &'a Position,
    pub seated: &'a Seated<'a>,
}

impl Report<'_> {
    fn board(&self) -> Board {
        match self.seated {
            Seated::Maker(policy) => policy.board(),
            Seated::MakerSecond(openings) => openings.board(),
            Seated::Pairing(defence) => defence.board(),
            Seated::Defence(defender) => defender.board(),
        }
    }

    fn plays_maker(&self) -> bool {
        matches!(self.seated, Seated::Maker(_) | Seated::MakerSecond(_))
    }

    pub fn heading(&self) -> String {
        let shape = title(self.position.game().shape());
        let policy = |claims: usize| {
            format!("Maker's policy for {shape}, which promises a win within {}", counted(claims, "claim"))
        };
        let strategy = match self.seated {
            Seated::Maker(maker) => policy(maker.height()),
            Seated::MakerSecond(openings) => {
                policy(openings.height() as usize) + " after any first stone of Breaker's"
            }
            Seated::Pairing(_) => format!("Breaker's pairing against {shape}"),
            Seated::Defence(defender) => {
                format!(
                    "Breaker's defence, which {}",
                    promise(self.position.game().shape(), defender.survives())
                )
            }
        };
        let fault = self.args.fault.map_or_else(String::new, |fault| {
            format!("{NOTABLE}The fault {} is planted in it.{NOTABLE:#}\n", flag_value(&fault))
        });
        format!("{}: {strategy}, on {}.\n{fault}", label(&self.input.name), self.board())
    }

    pub fn paragraph(&self, run: &Run, seconds: f64) -> String {
        let losses = match run.losses {
            0 => "no losses".to_owned(),
            losses => format!("{BAD}{}{BAD:#}", number(losses, "loss")),
        };
        let mut lines = if self.plays_maker() { self.work_as_breaker(run) } else { self.work_as_maker(run) };
        if run.unreached_replacements > 0 {
            let more = number(run.unreached_replacements, "more replacement");
            lines.push(format!(
                "No game reached {more}: an earlier one was in the way, or there were too many."
            ));
        }
        let longest = counted(run.longest(), "Maker claim");
        lines.push(match run.coverage {
            Coverage::Longest => format!("The longest game there is takes {longest}:"),
            Coverage::AtMost(bound) => {
                format!("The search reached its limit. No game takes more than {bound}; the longest found takes {longest}:")
            }
            _ if run.breaker == Breaker::Adversarial => format!("The longest game played took {longest}:"),
            _ => format!("The longest game played took {longest}."),
        });
        if run.breaker == Breaker::Adversarial {
            lines.push(self.repeat(run.first_stone, &run.longest_game));
        }
        if let Some(Counterexample { loss, card, game, first_stone }) = &run.first_loss {
            let noun = if self.plays_maker() { "card" } else { "node" };
            let place = card.map_or_else(String::new, |card| format!(", in {noun} {card}"));
            lines.push(format!("The first loss{place}: {loss}."));
            lines.extend((!game.is_empty()).then(|| self.repeat(*first_stone, game)));
        }
        format!("\n{}: {losses} ({seconds:.2} s)\n{}", flag_value(&run.breaker), indented(&lines.join("\n")))
    }

    fn work_as_breaker(&self, run: &Run) -> Vec<String> {
        let (games, states) = (number(run.games, "game"), number(run.states, "placed state"));
        let tried = format!("Tried every reply in each of {states}.");
        match (run.breaker, run.coverage) {
            (Breaker::Exhaustive, Coverage::Lines) => vec![
                tried,
                format!("Walked every line to a base: {}.", number(run.lines, "line")),
                format!(
                    "Refereed {games}: the longest line, and {}.",
                    number(run.replacements, "replacement")
                ),
            ],
            (Breaker::Exhaustive, Coverage::States) => vec![
                tried,
                format!(
                    "{NOTABLE}Did the states alone{NOTABLE:#}: there are too many lines to walk (--max-lines)."
                ),
                format!("Refereed {games}, and steered none to a replacement."),
            ],
            (Breaker::Exhaustive, _) => vec![
                tried,
                format!(
                    "{NOTABLE}Left out the other placed states{NOTABLE:#} (--max-states), but tried every node in some placement."
                ),
                format!("Walked no lines. Refereed {games}, and steered none to a replacement."),
            ],
            (Breaker::Random, _) => vec![format!("Refereed {games} from seed {}.", self.args.seed)],
            (Breaker::Adversarial, _) => Vec::new(),
        }
    }

    fn work_as_maker(&self, run: &Run) -> Vec<String> {
        let games = number(run.games, "game");
        if let (Seated::Defence(defender), Breaker::Exhaustive) = (self.seated, run.breaker) {
            let nodes = counted(defender.certificate().syntax().nodes.len(), "node");
            let (positions, reached) = (number(run.states, "position"), grouped(run.lines as usize));
            let rest = match run.coverage {
                Coverage::Nodes => format!(
                    "{NOTABLE}Left out other positions{NOTABLE:#} of nodes that were tried already (--max-states)."
                ),
                _ => "The defence leads to no other position in which a copy is still a threat.".to_owned(),
            };
            return vec![
                format!("Tried every claim in each of {positions}, and reached {reached} of {nodes}."),
                rest,
            ];
        }
        vec![match run.breaker {
            Breaker::Exhaustive => format!(
                "Checked the partners of the {} of a period, and refereed {games}: one for each copy of the shape.",
                number(run.states, "cell")
            ),
            Breaker::Random => format!("Refereed {games} from seed {}.", self.args.seed),
            Breaker::Adversarial => "Maker always added to the copy nearest completion.".to_owned(),
        }]
    }

    /// The command that plays a game again. No command plays a planted fault, so then it is just the cells.
    fn repeat(&self, first_stone: Option<Cell>, game: &[Cell]) -> String {
        if self.args.fault.is_some() {
            return format!("  {}", typed_cells(first_stone.into_iter().chain(game.iter().copied())));
        }
        let read = &self.args.file.read;
        let flags = [
            ("shape", read.shape.as_ref().map(|shape| shell_word(&shape.to_string()))),
            ("format", read.format.as_ref().map(flag_value)),
            ("board", self.args.seat.board.map(board_flag)),
        ];
        let flags: String =
            flags.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?))).collect();
        let first = usize::from(self.plays_maker());
        let replies = typed_cells(first_stone.into_iter().chain(game.iter().copied().skip(first).step_by(2)));
        let stones = self
            .position
            .clone()
            .with_board(None)
            .map(|position| position_flags(&position))
            .unwrap_or_default();
        let file = if self.input.name == "-" { "-".to_owned() } else { shell_word(&label(&self.input.name)) };
        format!("  snaky play {file}{flags}{stones} --replies \"{replies}\"")
    }

    pub fn json(&self, runs: &[Run]) -> Value {
        let winner = match self.seated {
            Seated::Defence(defender) if defender.survives().is_some() => None,
            _ => Some(if self.plays_maker() { "maker" } else { "breaker" }),
        };
        json!({
            "file": self.input.name,
            "winner": winner,
            "board": board_flag(self.board()),
            "seed": self.args.seed,
            "runs": runs.iter().map(run_json).collect::<Vec<_>>(),
        })
    }
}

fn run_json(run: &Run) -> Value {
    let (coverage, at_most) = match run.coverage {
        Coverage::Sample => ("sample", None),
        Coverage::Lines => ("lines", None),
        Coverage::States => ("states", None),
        Coverage::Nodes => ("nodes", None),
        Coverage::Longest => ("longest", Some(run.longest())),
        Coverage::AtMost(bound) => ("bounded", Some(bound as usize)),
    };
    let first_loss = run.first_loss.as_ref().map(|Counterexample { loss, card, game, first_stone }| {
        json!({"message": loss.to_string(), "card": card, "game": game, "first_stone": first_stone})
    });
    json!({
        "breaker": run.breaker,
        "coverage": coverage,
        "games": run.games,
        "lines": run.lines,
        "states": run.states,
        "replacements": run.replacements,
        "unreached_replacements": run.unreached_replacements,
        "losses": run.losses,
        "first_loss": first_loss,
        "longest": run.longest(),
        "at_most": at_most,
        "longest_game": run.longest_game,
        "first_stone": run.first_stone,
    })
}

fn number(count: u64, noun: &str) -> String {
    counted(usize::try_from(count).unwrap_or(usize::MAX), noun)
}

fn flag_value(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
}

/// The text as one word of a POSIX shell.
fn shell_word(text: &str) -> String {
    if text.chars().all(|mark| mark.is_alphanumeric() || "@/._-+".contains(mark)) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
