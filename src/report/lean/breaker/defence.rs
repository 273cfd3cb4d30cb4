//! Breaker's bound by a defence: from its last node to the theorem.

use super::table::{MAX_MOVES, Table};
use super::{board_test, breaker_stones, check_area, rules};
use crate::certificate::Defence;
use crate::format::Error;
use crate::grid::{Cell, Size};
use crate::kernel::{Game, Verdict};
use crate::report::lean::Half;
use crate::report::lean::source::{Pieces, cell};
use crate::report::lean::statement::{Setting, Theorem};

const CLAIM: &str = include_str!("Claim.lean");
const PLANE: &str = include_str!("Plane.lean");

/// A claim may be about a board that sticks out of the box, where no copy fits or stones block it.
const MAX_AREA: u32 = 4096;

pub(in crate::report::lean) struct DefenceExport<'a> {
    setting: Setting<'a>,
    table: Table<'a>,
    board: Option<Size>,
    /// `None` is for ever.
    survives: Option<u32>,
    /// Breaker's stones once Maker is to move.
    breaker: String,
    /// The term of type `Position` that the last node is compared with.
    start: String,
    /// A proof of `Stops` for the theorem's position, or with threats of `Holds`.
    stops: String,
    /// Whether that proof reasons about the empty plane.
    opens: bool,
}

impl<'a> DefenceExport<'a> {
    pub fn new(setting: Setting<'a>, defence: &'a Defence, verdict: &Verdict) -> Result<Self, Error> {
        let (header, game) = (&defence.syntax().header, setting.0.game());
        let (start, board) = (header.start(verdict.position()), verdict.position().board());
        let survives = verdict.at_least().map(|moves| (moves - 1).min(MAX_MOVES));
        let breaker = breaker_stones(setting, verdict);
        let table = Table::new(defence, game, start.to_box.symmetry)?;
        let (position, stops) = if let (Some(first), Some(moves)) = (start.opening, survives) {
            // The plane is the same everywhere, so the box goes to the origin.
            let [first, reply] =
                [first, start.reply.unwrap_or(first)].map(|stone| cell(start.to_box.apply(stone)));
            (format!("⟨(0, 0), [{first}], [{reply}]⟩"), opening(moves, game, header.size))
        } else {
            let holds = match (survives, board) {
                (Some(moves), _) if (moves as usize) < game.fewest_cells() => near(moves, board),
                (_, Some(size)) => check_area(size, MAX_AREA).map(|()| on_board(survives, size))?,
                (_, None) => unreachable!("only an opening takes a bound on the plane that far"),
            };
            let stops = if table.has_threats() { threatens(&holds, board) } else { blocks(&holds) };
            let corner = cell(header.plane.unwrap_or(Cell::new(0, 0)));
            (format!("⟨{corner}, {}, {breaker}⟩", setting.stones()[0]), stops)
        };
        let opens = start.opening.is_some();
        Ok(Self { setting, table, board, survives, breaker, start: position, stops, opens })
    }
}

/// A proof of `Stops` where Maker has no stone, from the box around one first claim on the plane.
fn opening(moves: u32, game: &Game, size: Size) -> String {
    let cells = game.fewest_cells() as u32;
    let mut stops = blocks(&near((moves - 1).min(cells - 1), None));
    if moves > cells {
        let (reach, whole) = (game.longest_side() - 1, blocks(&on_board(Some(cells), size)));
        stops = format!("(Stops.second (reach := {reach}) {stops}\n    {whole} (by decide +kernel))");
    }
    format!("(Stops.opening {stops}).blocked _ |>.smaller fun _ _ => trivial")
}

/// From a proof of `Holds` for the last node to one of `Stops`.
fn blocks(holds: &str) -> String {
    format!("({holds}.blocks (by decide +kernel))")
}

/// From the same to a proof of `Holds` for Breaker's own stones.
fn threatens(holds: &str, board: Option<Size>) -> String {
    let sound = if board.is_some() { "inRectangle_sound" } else { "fun _ _ => trivial" };
    format!("{holds}.threatens\n    (onBoard := {}) (by decide +kernel) {sound}", board_test(board).0)
}

/// A proof of `Holds` from the copies through Maker's stones.
fn near(moves: u32, board: Option<Size>) -> String {
    let (test, complete) = board_test(board);
    format!("(start.near (n := {moves}) (onBoard := {test}) last_node (by decide +kernel) {complete})")
}

/// A proof of `Holds` from all the copies on a board.
fn on_board(moves: Option<u32>, Size { width, height }: Size) -> String {
    let few = if moves.is_some() { ".inr (Nat.le_refl _)" } else { ".inl (by decide +kernel)" };
    let moves = moves.unwrap_or(0);
    format!(
        "(start.on_board (n := {moves}) (w := {width}) (h := {height}) last_node (by decide +kernel) ({few}))"
    )
}

impl<'a> Half<'a> for DefenceExport<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let stops = if self.survives.is_some() { "Breaker.claim_stops" } else { "(Breaker.claim_stops _)" };
        vec![self.setting.no_win(self.board, self.survives, stops, self.table.has_threats())]
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let Self { start, stops, .. } = &*self;
        let (count, plane) = (self.table.len(), if self.opens { PLANE } else { "" });
        let (binder, moves) = self.survives.map_or((" (n)", "n".into()), |moves| ("", moves.to_string()));
        let board =
            self.board.map_or("plane".into(), |size| format!("(rectangle {} {})", size.width, size.height));
        let position = format!("{board} {} {}", self.setting.stones()[0], self.breaker);
        let goal = match self.table.has_threats() {
            true => format!("Resists {moves} {position}"),
            false => format!("Stops {moves} (threats {position})"),
        };
        let claim = format!(
            "end Breaker\n\n{CLAIM}\n{plane}\nnamespace Breaker\n\n\
             noncomputable def start : Position := {start}\n\n\
             theorem last_node : Proved (table {}) := below{count}.last (by decide +kernel)\n\n\
             theorem claim_stops{binder} : {goal} :=\n  {stops}\n\n\
             end Breaker\n\n",
            count - 1,
        );
        let rules = rules(self.setting);
        Box::new([rules].into_iter().chain(self.table.source(self.survives.is_none())).chain([claim]))
    }
}
