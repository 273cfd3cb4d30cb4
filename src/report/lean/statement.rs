//! What a reader has to audit after the game: the position and the theorems.

use std::fmt::Display;

use super::STRONG;
use super::source::cell_list;
use crate::grid::Size;
use crate::kernel::{Player, Position};

pub(super) struct Theorem {
    /// In snake case. The proposition has the same name in camel case.
    pub name: String,
    pub meaning: String,
    pub proposition: String,
    pub proof: String,
}

impl Theorem {
    pub fn statement(&self) -> String {
        let head = format!("def {} : Prop :=", self.type_name());
        let gap = if head.len() + self.proposition.chars().count() < 100 { " " } else { "\n  " };
        format!("/-- {} -/\n{head}{gap}{}\n", self.meaning, self.proposition)
    }

    pub fn source(&self) -> String {
        format!("theorem {} : {} :=\n  {}\n\n", self.name, self.type_name(), self.proof)
    }

    pub fn axioms(&self) -> String {
        format!("#print axioms {}\n", self.name)
    }

    fn type_name(&self) -> String {
        self.name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }
}

/// The stones and the player to move. Theorems about any but the empty start, or about the strong game,
/// have other names, so that Lean's output for one cannot be taken for that of another.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a>(pub &'a Position);

impl Setting<'_> {
    pub fn is_empty(self) -> bool {
        !self.0.has_stones() && self.0.to_move() == Player::Maker
    }

    pub fn is_strong(self) -> bool {
        self.0.game().both_build()
    }

    /// The predicate of Maker's win.
    fn predicate(self) -> &'static str {
        if self.is_strong() { "WinsFirst" } else { "Wins" }
    }

    pub fn definitions(self) -> String {
        let (game, first) = match self.is_strong() {
            true => (format!("{STRONG}\n"), "¬HasCopy (reply :: breakerStones) ∧ "),
            false => Default::default(),
        };
        let listed = self.0.board_cells().map(|cells| {
            format!(
                "/-- THE BOARD has just these cells. -/\nnoncomputable def boardCells : List Cell := {}\n\n",
                cell_list(cells)
            )
        });
        let game = game + &listed.unwrap_or_default();
        if self.is_empty() {
            return game;
        }
        let (maker, breaker) = (cell_list(self.0.maker_stones()), cell_list(self.0.breaker_stones()));
        let wins = self.predicate();
        let wins = match self.0.to_move() {
            Player::Maker => format!(
                "/-- Maker, who is to move, has a copy or can force one within `n` claims. -/\n\
                 def MakerWins (board : Cell → Prop) (n : Nat) : Prop :=\n  \
                 HasCopy makerStones ∨ {wins} board n makerStones breakerStones"
            ),
            Player::Breaker => format!(
                "/-- Breaker is to move. Maker has a copy, or the board is not full and Maker can force one\n\
                 within `n` claims, whichever free cell Breaker claims first. -/\n\
                 def MakerWins (board : Cell → Prop) (n : Nat) : Prop :=\n  \
                 HasCopy makerStones ∨ (∃ reply, Free board makerStones breakerStones reply) ∧\n    \
                 ∀ reply, Free board makerStones breakerStones reply →\n      \
                 {first}{wins} board n makerStones (reply :: breakerStones)"
            ),
        };
        format!(
            "{game}/-- THIS FILE IS ABOUT A POSITION, in which each player owns these cells. -/\n\
             noncomputable def makerStones : List Cell := {maker}\n\
             noncomputable def breakerStones : List Cell := {breaker}\n\n{wins}\n\n"
        )
    }

    /// Maker's stones and Breaker's, as terms.
    pub fn stones(self) -> [&'static str; 2] {
        if self.is_empty() { ["[]", "[]"] } else { ["makerStones", "breakerStones"] }
    }

    /// Maker wins within `bound` claims. In the weak game, a proof for a board has `wide` and `tall` at hand.
    pub fn win(self, board: Option<Size>, bound: u32, proof: &str) -> Theorem {
        let wins = format!("Maker wins by claim number {bound}");
        let Some(size @ Size { width, height }) = board.filter(|_| !self.is_strong()) else {
            let (place, words, term) = self.exactly(board);
            return self.theorem(
                &format!("wins_{place}"),
                &format!("{wins} {words}"),
                self.wins(&term, bound),
                proof.into(),
            );
        };
        self.theorem(
            "wins_on_the_board",
            &format!("{wins} on every board of at least {size} cells"),
            format!("∀ w ≥ {width}, ∀ h ≥ {height}, {}", self.wins("(rectangle w h)", bound)),
            format!("fun _ {} =>\n  {proof}", if proof.contains("wide") { "wide _ tall" } else { "_ _ _" }),
        )
    }

    /// Maker does not win, within `bound` claims if there is one. `stops` proves `Breaker.Stops` for the
    /// whole board, after Breaker's first stone if Breaker is to move. With `threats` it proves
    /// `Breaker.Holds`, which says nothing of smaller boards.
    pub fn no_win(self, board: Option<Size>, bound: Option<u32>, stops: &str, threats: bool) -> Theorem {
        let goal = if self.is_strong() { "a win" } else { "a copy" };
        let (name, meaning, moves, every, any) = match bound {
            Some(bound) => (
                "no_faster_win",
                format!("cannot force {goal} within {bound} claims"),
                bound.to_string(),
                "",
                "",
            ),
            None => ("no_win", format!("cannot force {goal} at all"), "n".into(), "∀ n, ", " _"),
        };
        let lemma = match self.0.to_move() {
            _ if self.is_empty() => "no_win",
            Player::Maker => "maker_to_move",
            Player::Breaker => "breaker_to_move",
        };
        let finish = |stops: &str| match self.is_strong() {
            true if threats => format!("Breaker.Holds.{lemma} {stops}"),
            true => format!("Breaker.Holds.{lemma} (Breaker.Stops.holds {stops})"),
            false => format!("Breaker.Stops.{lemma} {stops}"),
        };
        let Some(size @ Size { width, height }) = board.filter(|_| !threats) else {
            let (binder, (place, words, term)) =
                (if bound.is_none() { "fun _ => " } else { "" }, self.exactly(board));
            return self.theorem(
                &format!("{name}_{place}"),
                &format!("Maker {meaning} {words}"),
                format!("{every}¬{}", self.wins(&term, moves)),
                format!("{binder}{}", finish(stops)),
            );
        };
        let smaller = format!("(Breaker.Stops.smaller {stops} (Breaker.rectangle_shrinks narrow low))");
        self.theorem(
            &format!("{name}_on_the_board"),
            &format!("Maker {meaning} on any board of at most {size} cells"),
            format!("∀ w ≤ {width}, ∀ h ≤ {height}, {every}¬{}", self.wins("(rectangle w h)", moves)),
            format!("fun _ narrow _ low{any} =>\n  {}", finish(&smaller)),
        )
    }

    fn wins(self, board: &str, moves: impl Display) -> String {
        if self.is_empty() {
            format!("{} {board} {moves} [] []", self.predicate())
        } else {
            format!("MakerWins {board} {moves}")
        }
    }

    fn theorem(self, name: &str, meaning: &str, proposition: String, proof: String) -> Theorem {
        let (suffix, start) = match self.is_empty() {
            true => ("", "With no stones and the first move"),
            false => ("_from_the_position", "From the position"),
        };
        Theorem {
            name: format!("{}{name}{suffix}", if self.is_strong() { "strong_" } else { "" }),
            meaning: format!("{start}, {meaning}."),
            proposition,
            proof,
        }
    }

    /// One board and no other: in a theorem's name, in words, and as a term.
    fn exactly(self, board: Option<Size>) -> (&'static str, String, String) {
        match board {
            None if self.0.board_cells().is_some() => {
                ("on_the_cells", "on the board of just these cells".into(), "(· ∈ boardCells)".into())
            }
            None => ("on_the_plane", "on the plane".into(), "plane".into()),
            Some(size @ Size { width, height }) => (
                "on_the_board",
                format!("on the board of exactly {size} cells"),
                format!("(rectangle {width} {height})"),
            ),
        }
    }
}
