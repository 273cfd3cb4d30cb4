//! The results of a stress test.

use super::against_breaker::promise;
use crate::common::fault::label;
use crate::grid::Cell;
use crate::kernel::{Player, Rules};
use crate::play::{Board, Breaker, Counterexample, Coverage, Match, PlantedFault, Run, Stage, Stress};
use crate::report::text::{
    BAD, GOOD, NOTABLE, counted, grouped, in_strong_game, indented, target, typed_cells,
};

/// The results of a stress test. It serialises to the object that `snaky stress --json` prints.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct StressReport {
    /// The strategy's name.
    pub file: String,
    /// The player whose strategy it is, unless that only promises to hold out for some moves. In the
    /// strong game, Breaker stands for "Maker cannot force a win".
    pub winner: Option<Player>,
    /// Whether both players build.
    #[serde(rename = "game")]
    pub rules: Rules,
    /// Where the games were played.
    pub board: Board,
    /// The seed of the random games.
    pub seed: u64,
    /// What each opponent found.
    pub runs: Vec<Run>,
    /// The heading, and a paragraph for each run.
    #[serde(skip)]
    pub(crate) words: String,
    #[serde(skip)]
    game: Match,
    #[serde(skip)]
    fault: Option<PlantedFault>,
    /// The command that starts the same game.
    #[serde(skip)]
    play_command: String,
}

impl StressReport {
    /// A report with no runs yet.
    pub(crate) fn new(game: &Match, stress: &Stress, play_command: String) -> Self {
        let is_bounded = matches!(&game.stage, Stage::Defender(defender) if defender.survives.is_some());
        Self {
            file: game.name.to_string(),
            winner: (!is_bounded).then(|| game.strategy.player()),
            rules: game.strategy.game().rules(),
            board: game.start.board,
            seed: stress.seed,
            runs: Vec::new(),
            words: heading(game, stress.fault),
            game: game.clone(),
            fault: stress.fault,
            play_command,
        }
    }

    /// Whether any opponent beat the strategy.
    pub fn has_losses(&self) -> bool {
        self.runs.iter().any(|run| run.losses > 0)
    }

    fn plays_maker(&self) -> bool {
        self.winner == Some(Player::Maker)
    }

    pub(crate) fn conclusion(&self) -> String {
        if self.has_losses() {
            format!("\n{BAD}The strategy failed.{BAD:#}\n")
        } else {
            format!("\n{GOOD}No game was lost.{GOOD:#}\n")
        }
    }

    /// Adds a run, and returns its paragraph.
    pub(crate) fn add(&mut self, run: Run, seconds: f64) -> String {
        let paragraph = self.paragraph(&run, seconds);
        self.words += &paragraph;
        self.runs.push(run);
        paragraph
    }

    fn paragraph(&self, run: &Run, seconds: f64) -> String {
        let losses = match run.losses {
            0 => "no losses".to_owned(),
            losses => format!("{BAD}{}{BAD:#}", number(losses, "loss")),
        };
        let mut lines = self.work(run);
        lines.extend(run.copies.map(|copies| {
            format!(
                "Raced Maker to the copies of the shape, near and far: {} of them.",
                grouped(copies as usize)
            )
        }));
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

    /// What the opponent did.
    fn work(&self, run: &Run) -> Vec<String> {
        let games = number(run.games, "game");
        match (run.breaker, self.game.strategy.defence()) {
            (Breaker::Random, _) => vec![format!("Refereed {games} from seed {}.", self.seed)],
            (Breaker::Adversarial, _) if self.plays_maker() => Vec::new(),
            (Breaker::Adversarial, _) => {
                vec!["Maker always added to the copy nearest completion.".to_owned()]
            }
            (Breaker::Exhaustive, _) if self.plays_maker() => exhaustive_against_cards(run),
            (Breaker::Exhaustive, Some(defence)) => {
                exhaustive_against_defence(run, defence.syntax().nodes.len())
            }
            (Breaker::Exhaustive, None) => vec![format!(
                "Checked the partners of the {} of a period, and refereed {games}: one for each copy of the shape.",
                number(run.states, "cell")
            )],
        }
    }

    /// The command that plays a game again. No command plays a planted fault, so then it is just the cells.
    fn repeat(&self, first_stone: Option<Cell>, game: &[Cell]) -> String {
        if self.fault.is_some() {
            return format!("  {}", typed_cells(first_stone.into_iter().chain(game.iter().copied())));
        }
        let first = usize::from(self.plays_maker());
        let replies = typed_cells(first_stone.into_iter().chain(game.iter().copied().skip(first).step_by(2)));
        format!("  {} --replies \"{replies}\"", self.play_command)
    }
}

fn heading(game: &Match, fault: Option<PlantedFault>) -> String {
    let shape = target(game.strategy.game());
    let strategy = match &game.stage {
        Stage::Defender(defender) if defender.plan().is_some() => {
            format!("Breaker's defence, which {}", promise(defender))
        }
        Stage::Defender(_) => format!("Breaker's pairing against {shape}"),
        _ => {
            let claims = counted(game.height(), "claim");
            let start =
                if game.openings.as_deref().is_some() { " after any first stone of Breaker's" } else { "" };
            format!("Maker's policy for {shape}, which promises a win within {claims}{start}")
        }
    };
    let fault = fault
        .map(|fault| format!("{NOTABLE}The fault {} is planted in it.{NOTABLE:#}\n", flag_value(&fault)));
    let (name, board, rules) = (label(&game.name), game.start.board, in_strong_game(game.strategy.game()));
    format!("{name}: {strategy}, on {board}{rules}.\n{}", fault.unwrap_or_default())
}

fn exhaustive_against_cards(run: &Run) -> Vec<String> {
    let games = number(run.games, "game");
    let tried = format!("Tried every reply in each of {}.", number(run.states, "placed state"));
    match run.coverage {
        Coverage::Lines => vec![
            tried,
            format!("Walked every line to a base: {}.", number(run.lines, "line")),
            format!("Refereed {games}: the longest line, and {}.", number(run.replacements, "replacement")),
        ],
        Coverage::States => vec![
            tried,
            format!(
                "{NOTABLE}Did the states alone{NOTABLE:#}: there are too many lines to walk (--max-lines)."
            ),
            format!("Refereed {games}, and steered none to a replacement."),
        ],
        Coverage::Sample => {
            vec![format!("{NOTABLE}Left out some ways to build a copy first{NOTABLE:#} (--max-states).")]
        }
        _ => vec![
            tried,
            format!(
                "{NOTABLE}Left out the other placed states{NOTABLE:#} (--max-states), but tried every node in some placement."
            ),
            format!("Walked no lines. Refereed {games}, and steered none to a replacement."),
        ],
    }
}

fn exhaustive_against_defence(run: &Run, nodes: usize) -> Vec<String> {
    let (positions, reached) = (number(run.states, "position"), grouped(run.lines as usize));
    let rest = if run.coverage == Coverage::Nodes {
        format!(
            "{NOTABLE}Left out other positions{NOTABLE:#} of nodes that were tried already (--max-states)."
        )
    } else {
        "The defence leads to no other position in which a copy is still a threat.".to_owned()
    };
    vec![
        format!(
            "Tried every claim in each of {positions}, and reached {reached} of {}.",
            counted(nodes, "node")
        ),
        rest,
    ]
}

fn number(count: u64, noun: &str) -> String {
    counted(usize::try_from(count).unwrap_or(usize::MAX), noun)
}

/// The word by which a flag and the JSON name a value.
fn flag_value(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('"', "")
}
