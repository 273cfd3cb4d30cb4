//! A certificate with no position: the theorems say what its last card says.

use super::table::Table;
use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, Size, Symmetry};
use crate::kernel::Position;
use crate::report::lean::Half;
use crate::report::lean::source::{Pieces, cell_list};
use crate::report::lean::statement::{Setting, Theorem};

/// The last card's statement, with the corner of the board moved to (0, 0).
pub(in crate::report::lean) struct LastCard<'a> {
    certificate: &'a Certificate,
    table: Table<'a>,
    board: Bounds,
    stones: Vec<Cell>,
}

impl<'a> LastCard<'a> {
    pub fn new(certificate: &'a Certificate) -> Self {
        let board = board(certificate);
        let table = Table::new(certificate.deck(), &[certificate.root()], board.size().longer_side());
        let on_board = |cell: Cell| Cell::new(cell.x - board.min.x, cell.y - board.min.y);
        let stones = certificate.conclusion().requirement.iter().map(on_board).collect();
        Self { certificate, table, board, stones }
    }

    pub fn definitions(&self) -> String {
        if self.stones.is_empty() {
            return String::new();
        }
        format!(
            "/-- THIS FILE PROVES NO WIN FROM THE EMPTY BOARD. Maker starts with these cells. -/\n\
             noncomputable def stones : List Cell := {}\n\n",
            cell_list(&self.stones)
        )
    }
}

impl<'a> Half<'a> for LastCard<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let (bound, size) = (self.certificate.conclusion().height, self.board.size());
        let [on_plane, on_board] = ["fun _ _ => trivial", "(rectangle_grows wide tall)"]
            .map(|large| format!("below{}.wins root_fits {large}", self.table.len()));
        if self.stones.is_empty() {
            let position = Position::empty(self.certificate.game());
            let win = |board, proof| {
                Setting(&position).win(board, bound, &format!("({proof}).resolve_left no_copy_at_the_start"))
            };
            return vec![win(None, on_plane), win(Some(size), on_board)];
        }
        let Size { width, height } = size;
        vec![
            Theorem {
                name: "wins_on_the_plane_given_stones".into(),
                meaning: format!(
                    "With them and the move, Maker has won or wins by claim number {bound} on the plane,"
                ),
                proposition: format!("HasCopy stones ∨ Wins plane {bound} stones []"),
                proof: on_plane,
            },
            Theorem {
                name: "wins_on_the_board_given_stones".into(),
                meaning: format!("and on every board of at least {size} cells."),
                proposition: format!(
                    "∀ w ≥ {width}, ∀ h ≥ {height}, HasCopy stones ∨ Wins (rectangle w h) {bound} stones []"
                ),
                proof: format!("fun _ wide _ tall => {on_board}"),
            },
        ]
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let (count, bound) = (self.table.len(), self.certificate.conclusion().height);
        let root = self.table.child(self.certificate.root(), self.board.to_corner(Symmetry::default()));
        let Size { width, height } = self.board.size();
        let stones = if self.stones.is_empty() { "[]" } else { "stones" };
        let check = format!("checkRoot table {count} 0x{root} {bound} {width} {height} {stones}");
        Box::new(
            self.table.source().chain([format!("theorem root_fits : {check} := by\n  decide +kernel\n\n")]),
        )
    }
}

/// The box of the conclusion's envelope. A declared one may leave out required stones that the
/// strategy uses, and then the box is that of the cells it does use.
fn board(certificate: &Certificate) -> Bounds {
    let (stated, root) = (certificate.conclusion().envelope.frame(), certificate.root());
    let used = certificate.deck().statement(root.node).envelope.frame().placed(root.placement);
    if stated.join(used) == stated { stated } else { used }
}
