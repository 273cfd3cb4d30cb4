//! The Lean export: the game, the theorem, a checker with its proof, and the cards as data.
//!
//! Nothing here is trusted beyond the statement that it prints: a wrong datum makes Lean refuse.

mod table;

use crate::certificate::Certificate;
use crate::format::Error;
use crate::grid::{Bounds, Cell, Shape, Size};
use crate::kernel::Statement;
use table::Table;

const GAME: &str = include_str!("Game.lean");
const CARDS: &str = include_str!("Cards.lean");
const SETS: &str = include_str!("Sets.lean");
const CHECKER: &str = include_str!("Checker.lean");

/// One self-contained Lean file. If the last card requires stones, the theorems assume them, and
/// have other names.
pub(crate) fn export(certificate: &Certificate) -> Result<String, Error> {
    let board = board(certificate);
    let table = Table::new(certificate.deck(), certificate.root(), board);
    let theorem = Theorem::new(certificate.conclusion(), board);
    let sections = [
        &define(GAME, "def shape : List Cell", &cell_list(certificate.shape().cells())),
        &theorem.statements(),
        CARDS,
        &define(SETS, "def levels : Nat", &table.levels().to_string()),
        CHECKER,
        &table.source(),
        &theorem.proofs(&table),
    ];
    Ok(sections.join("\n"))
}

/// The box of the conclusion's envelope. A declared one may leave out required stones that the
/// strategy uses, and then the box is that of the cells it does use.
fn board(certificate: &Certificate) -> Bounds {
    let (stated, root) = (certificate.conclusion().envelope.frame(), certificate.root());
    let used = certificate.deck().statement(root.node).envelope.frame().placed(root.placement);
    if stated.join(used) == stated { stated } else { used }
}

/// The source, with another value for a one-line definition.
fn define(source: &str, definition: &str, value: &str) -> String {
    let (before, rest) = source.split_once(definition).expect("the source has the definition");
    let after: String = rest.lines().skip(1).flat_map(|line| [line, "\n"]).collect();
    format!("{before}{definition} := {value}\n{after}")
}

fn cell_list(cells: &[Cell]) -> String {
    let pair = |cell: &Cell| format!("({}, {})", cell.x, cell.y);
    // Lean gives up on one list of thousands of cells, and on many lists whose type it must infer.
    let lists: Vec<String> = cells
        .chunks(Shape::MAX_CELLS)
        .map(|part| part.iter().map(pair).collect::<Vec<_>>().join(", "))
        .collect();
    match lists.as_slice() {
        [list] => format!("[{list}]"),
        _ => format!("List.flatten (α := Cell) [\n  [{}]]", lists.join("],\n  [")),
    }
}

/// The last card's statement, with the corner of the board moved to (0, 0).
struct Theorem {
    bound: u32,
    board: Size,
    stones: Vec<Cell>,
}

impl Theorem {
    fn new(conclusion: &Statement, board: Bounds) -> Self {
        let on_board = |cell: Cell| Cell::new(cell.x - board.min.x, cell.y - board.min.y);
        let stones = conclusion.requirement.iter().map(on_board).collect();
        Self { bound: conclusion.height, board: board.size(), stones }
    }

    fn statements(&self) -> String {
        let Self { bound, board: Size { width, height }, stones } = self;
        if stones.is_empty() {
            return format!(
                "/-- The theorem: Maker, who starts, wins by claim number {bound} on the empty plane, -/\n\
                 def WinsOnThePlane : Prop := Wins plane {bound} [] []\n\
                 /-- and on every empty board of at least {width}×{height} cells. -/\n\
                 def WinsOnTheBoard : Prop := \
                 ∀ w ≥ {width}, ∀ h ≥ {height}, Wins (rectangle w h) {bound} [] []\n"
            );
        }
        format!(
            "/-- THIS FILE PROVES NO WIN FROM THE EMPTY BOARD. Maker starts with these cells. -/\n\
             noncomputable def stones : List Cell := {}\n\n\
             /-- With them and the move, Maker has won or wins by claim number {bound} on the plane, -/\n\
             def WinsOnThePlaneGivenStones : Prop := HasCopy stones ∨ Wins plane {bound} stones []\n\
             /-- and on every board of at least {width}×{height} cells. -/\n\
             def WinsOnTheBoardGivenStones : Prop :=\n  \
             ∀ w ≥ {width}, ∀ h ≥ {height}, HasCopy stones ∨ Wins (rectangle w h) {bound} stones []\n",
            cell_list(stones)
        )
    }

    fn proofs(&self, table: &Table) -> String {
        let Self { bound, board: Size { width, height }, stones } = self;
        let (stones, theorem, statement, finish) = if stones.is_empty() {
            ("[]", "", "", ".resolve_left no_copy_at_the_start")
        } else {
            ("stones", "_given_stones", "GivenStones", "")
        };
        let (count, root) = (table.len(), table.root());
        format!(
            "/-! ## The theorems -/\n\n\
             theorem root_fits : checkRoot table {count} 0x{root} {bound} {width} {height} {stones} := by\n  \
             decide +kernel\n\n\
             theorem wins_on_the_plane{theorem} : WinsOnThePlane{statement} :=\n  \
             (below{count}.wins root_fits fun _ _ => trivial){finish}\n\n\
             theorem wins_on_the_board{theorem} : WinsOnTheBoard{statement} := fun _ wide _ tall =>\n  \
             (below{count}.wins root_fits (rectangle_grows wide tall)){finish}\n\n\
             #print axioms wins_on_the_plane{theorem}\n\
             #print axioms wins_on_the_board{theorem}\n"
        )
    }
}
