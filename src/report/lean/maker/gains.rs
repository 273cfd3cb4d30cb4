//! The strong game's gains and guards as data, laid out as `RaceChecker.lean` describes.

use super::table::RUN;
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{Deck, NodeId, Race, Site};
use crate::report::lean::source::{Pieces, define, digits, runs, table};
use crate::report::lean::{hub, turns};

const RACE: &str = include_str!("Race.lean");
const GAINS: &str = include_str!("Gains.lean");
const CHECKER: &str = include_str!("RaceChecker.lean");

/// The most cards in one theorem, times the cells of the frame and the count of shapes. Each theorem
/// computes the checker's masks anew, so short runs are slow, and long ones need memory.
const RUN_CELLS: usize = 1 << 16;

pub(super) struct Gains<'a> {
    deck: &'a Deck,
    race: &'a Race,
    /// The most columns or rows from a hub to another cell of its copy.
    margin: i32,
    most_cells: usize,
    /// For each turn, the copy with its hub on (0,0).
    copies: Vec<Site>,
}

impl<'a> Gains<'a> {
    /// `None` in the weak game.
    pub fn new(deck: &'a Deck) -> Option<Self> {
        let (race, shapes) = (deck.race()?, deck.game().shapes());
        let margin = shapes.iter().map(|shape| hub(shape).1).max()?;
        let most_cells = shapes.iter().map(|shape| shape.cells().len()).max()?;
        let site = |cells: Vec<Cell>| {
            let corner = Bounds::around(cells.iter().copied()).expect("a shape has cells").min;
            let mut sites = (0..=u8::MAX).map(|form| Site { form, corner });
            sites.find(|&site| race.cells(site).eq(cells.iter().copied())).expect("every copy has a form")
        };
        let copies = turns(deck.game()).into_iter().map(site).collect();
        Some(Self { deck, race, margin, most_cells, copies })
    }

    /// The box that holds the hub of every copy that meets a card's envelope.
    pub fn bounds(&self, node: NodeId) -> Bounds {
        let Bounds { min, max } = self.deck.statement(node).envelope.frame();
        let moved = |cell: Cell, step: i32| Cell::new(cell.x + step, cell.y + step);
        Bounds { min: moved(min, -self.margin), max: moved(max, self.margin) }
    }

    /// The checker, the definition of `Races.table` for these cards and the indices of their children, and
    /// theorems `belowN`.
    pub fn source(self, cards: Vec<(NodeId, Vec<usize>)>, side: i32) -> Pieces<'a> {
        let gains = define(GAINS, "def margin : Nat", self.margin);
        let run = RUN.min(RUN_CELLS / side.pow(2) as usize / self.deck.game().shapes().len());
        let theorems = runs("RacedBelow table Races.table", "nofun", cards.len(), run);
        let entries = table(cards.len(), move |number| self.entry(cards[number].0, &cards[number].1));
        let opening = format!("{RACE}\n{gains}\n{CHECKER}\n/-! ## The gains -/\n\nnamespace Races\n\n");
        Box::new([opening].into_iter().chain(entries).chain([format!("end Races\n\n{theorems}")]))
    }

    fn entry(&self, node: NodeId, children: &[usize]) -> String {
        if children.is_empty() {
            return "0".into();
        }
        let (bounds, envelope) = (self.bounds(node), &self.deck.statement(node).envelope);
        let order = self.most_cells.min(self.race.order(node) as usize);
        let row = |y| (bounds.min.x..=bounds.max.x).map(move |x| Cell::new(x, y));
        let cells: Vec<Cell> = (bounds.min.y..=bounds.max.y).flat_map(row).collect();
        let mut bits = Vec::new();
        for &copy in &self.copies {
            // The kernel stores as 0 a gain that the envelope alone provides for, and Lean wants it stated.
            let gain = |&hub: &Cell| {
                let copy = self.race.placed(copy, Placement::shift_by(hub));
                match self.race.cells(copy).filter(|&cell| envelope.contains(cell)).count() {
                    0 => order,
                    inside => (inside - 1).max(self.race.gain(node, copy).into()),
                }
            };
            let gains: Vec<usize> = cells.iter().map(gain).collect();
            for k in 0..=self.most_cells {
                bits.extend(gains.iter().map(|&gain| (k <= gain) != (k <= order)));
            }
        }
        for &index in children {
            bits.extend(cells.iter().map(|&cell| self.deck.guards(node, index).any(|guard| guard == cell)));
        }
        let (sets, size) = (digits(bits.len(), |bit| bits[bit]), bounds.size());
        format!("{sets}_{:02x}{:02x}{order:03x}", size.height, size.width)
    }
}
