//! Finding the places where cards suit a position. The kernel checks each one that is put forward.

use rustc_hash::FxHashSet;

use super::{Certificate, RootChoice};
use crate::grid::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::{Child, Exhibit, NodeId, PlacedCard, Position, Question, Rejection, Statement, Verdict};

/// The most envelope cells that are put forward for one question,
const MAX_CELLS: usize = 8_000_000;
/// and the most placements that are tried.
pub(super) const MAX_TRIES: usize = 100_000_000;
/// A card with at most this much room to move along a side is tried at every step of it.
pub(super) const LITTLE_ROOM: u32 = 32;

impl Certificate {
    /// The kernel's answer to a question, by the last card. If Breaker may first add stones, then by
    /// any cards of the file, in any placement.
    ///
    /// ```
    /// use snaky::{Cell, Certificate, Player, Position, Question};
    ///
    /// let domino = "domino".parse()?;
    /// let certificate = Certificate::read(b"2 11 1:011 1:111", &domino)?;
    /// let position = Position::new(&domino).with_stones(&[Cell::new(5, 5)], &[])?;
    /// let verdict = certificate.verdict(&Question::new(position.with_turn(Player::Breaker)))?;
    /// assert_eq!((verdict.winner(), verdict.at_most()), (Some(Player::Maker), Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        if question.unknown_stones() == 0 {
            return question.by_cards(self.deck(), &[self.on_board(self.exhibit(), question)]);
        }
        let nodes = match self.root_choice() {
            RootChoice::Named => self.root().node..self.root().node + 1,
            _ => 0..self.deck().nodes().len() as NodeId,
        };
        self.verdict_anywhere(question, nodes)
    }

    /// On an empty board that it does not lie on, the card goes to the corner, mirrored if it fits only so.
    /// In the strong game it goes where the edges cramp Breaker enough, if there is such a place.
    pub(crate) fn on_board<'a>(&self, mut exhibit: Exhibit<'a>, question: &Question) -> Exhibit<'a> {
        let Some(board) = question.position.board().filter(|_| !question.pins_cards()) else {
            return exhibit;
        };
        let (area, bounds) = (Bounds::of_board(board), exhibit.placed(self.deck()).bounds());
        let upright = board.holds(bounds.size());
        if area.join(bounds) != area && (upright || board.turned().holds(bounds.size())) {
            let to_board = bounds.to_corner(Symmetry::ALL[usize::from(!upright)]);
            exhibit.card.placement = to_board.after(exhibit.card.placement);
        }
        if !self.game().both_build() || question.first_replies.is_some() {
            return exhibit;
        }
        let frame = self.deck().statement(exhibit.card.node).envelope.frame();
        let moved = distinct_placements(frame, board, self.game().longest_side())
            .map(|placement| Exhibit { card: Child { placement, ..exhibit.card }, ..exhibit });
        [exhibit].into_iter().chain(moved).find(|&exhibit| self.fits(exhibit, question)).unwrap_or(exhibit)
    }

    pub(crate) fn fits(&self, exhibit: Exhibit, question: &Question) -> bool {
        question.fits(self.deck(), &exhibit.placed(self.deck())).is_ok()
    }

    /// The kernel's answer by these nodes, in every placement that suits the position.
    pub(crate) fn verdict_anywhere(
        &self,
        question: &Question,
        nodes: impl Iterator<Item = NodeId>,
    ) -> Result<Verdict, Rejection> {
        let mut nodes: Vec<NodeId> = nodes.collect();
        nodes.sort_by_key(|&node| self.deck().statement(node).height);
        let (mut exhibits, mut seen, mut cells, mut tries) = (Vec::new(), FxHashSet::default(), 0, 0);
        let complete = nodes.into_iter().all(|node| {
            let card = self.deck().statement(node);
            tries += Symmetry::ALL.len() * question.position.maker_stones().len();
            for placement in suitable_placements(card, question) {
                let mut envelope: Vec<Cell> =
                    card.envelope.iter().map(|cell| placement.apply(cell)).collect();
                envelope.sort_unstable();
                let size = envelope.len();
                tries += size;
                // In the strong game, two cards with one envelope may differ in their gains.
                if self.game().both_build() || seen.insert(envelope) {
                    cells += size;
                    exhibits.push(Exhibit { card: Child { node, placement }, declared: None });
                }
                if cells > MAX_CELLS {
                    return false;
                }
            }
            tries <= MAX_TRIES
        });
        drop(seen);
        if self.game().both_build() && question.unknown_stones() == 0 {
            exhibits.sort_by_cached_key(|exhibit| question.moves(&exhibit.placed(self.deck())));
            exhibits =
                exhibits.into_iter().find(|&exhibit| self.fits(exhibit, question)).into_iter().collect();
        }
        match question.by_cards(self.deck(), &exhibits) {
            Err(Rejection::Unanswered(_)) if !complete => Err(Rejection::TooMuchWork),
            answer => answer,
        }
    }
}

impl Question {
    /// Whether a card may fail it if shifted, even within the board.
    pub(crate) fn holds_cards_in_place(&self) -> bool {
        let is_raced = self.position.game().both_build() && self.position.board().is_some();
        self.pins_cards() || is_raced || self.first_replies.is_some()
    }
}

/// The ways to put a box on a board, where all distances from an edge beyond `reach` are alike.
fn distinct_placements(frame: Bounds, board: Size, reach: u32) -> impl Iterator<Item = Placement> {
    let shifts = move |side: u32, span: u32| {
        let room = side as i32 - span as i32;
        (0..=room).filter(move |&shift| shift.min(room - shift) <= reach as i32).collect::<Vec<_>>()
    };
    Symmetry::ALL.into_iter().flat_map(move |symmetry| {
        let to_corner = frame.to_corner(symmetry);
        let size = frame.placed(to_corner).size();
        let (columns, rows) = (shifts(board.width, size.width), shifts(board.height, size.height));
        let corners =
            columns.into_iter().flat_map(move |x| rows.clone().into_iter().map(move |y| Cell::new(x, y)));
        corners.map(move |corner| Placement::shift_by(corner).after(to_corner))
    })
}

/// Placements in which Maker owns the card's requirement, and its envelope is free of Breaker and on
/// the board. If the card requires nothing and there is much room, only enough to outnumber the stones.
pub(crate) fn suitable_placements<'a>(
    card: &'a Statement,
    question: &'a Question,
) -> impl Iterator<Item = Placement> + 'a {
    let position = &question.position;
    let suits = move |placement: &Placement| {
        let is_clear = |cell: Cell| position.is_on_board(cell) && !position.breaker_owns(cell);
        card.requirement.iter().all(|cell| position.maker_owns(placement.apply(cell)))
            && card.envelope.iter().all(|cell| is_clear(placement.apply(cell)))
    };
    // One cell of the card must lie on one of a few cells.
    let anchor = match card.requirement.iter().next() {
        Some(required) => Some((required, position.maker_stones())),
        None => position.board_cells().map(|cells| (card.pivot, cells)),
    };
    let anchored = anchor.into_iter().flat_map(|(anchor, cells)| {
        cells
            .iter()
            .flat_map(move |&cell| Symmetry::ALL.map(|symmetry| Placement::carrying(symmetry, anchor, cell)))
    });
    let anywhere = Symmetry::ALL.into_iter().filter(move |_| anchor.is_none()).flat_map(move |symmetry| {
        let to_corner = card.envelope.frame().to_corner(symmetry);
        let (size, side) = (card.envelope.frame().placed(to_corner).size(), Position::MAX_SIDE);
        let board = position.board().unwrap_or(Size { width: side, height: side });
        let room = [(board.width, size.width), (board.height, size.height)]
            .map(|(side, span)| (side + 1).saturating_sub(span));
        let cramped = room.iter().all(|&room| room <= LITTLE_ROOM);
        let along =
            move |room: u32, span: u32| (0..room as i32).step_by(if cramped { 1 } else { span as usize });
        let shifts = along(room[0], size.width)
            .flat_map(move |x| along(room[1], size.height).map(move |y| Cell::new(x, y)));
        let wanted = if cramped { usize::MAX } else { question.unknown_stones() as usize + 1 };
        shifts.map(move |shift| Placement::shift_by(shift).after(to_corner)).filter(suits).take(wanted)
    });
    anchored.filter(suits).chain(anywhere)
}

/// Few of a verdict's cards, lowest first, such that any one more stone of Breaker's misses one.
pub(crate) fn needed_cards(verdict: &Verdict) -> Vec<&PlacedCard> {
    // In the strong game, to miss a card is not enough, and the kernel has kept only those that it used.
    let first = verdict.cards().first().filter(|_| !verdict.position().game().both_build());
    let Some(first) = first else { return verdict.cards().iter().collect() };
    let (mut cards, mut common) = (vec![first], first.envelope.clone());
    common.retain(|&cell| !verdict.position().maker_owns(cell));
    for level in verdict.cards().chunk_by(|one, other| one.height == other.height) {
        let shared = |card: &PlacedCard, common: &[Cell]| {
            common.iter().filter(|cell| card.envelope.binary_search(cell).is_ok()).count()
        };
        while let Some(best) = level
            .iter()
            .min_by_key(|card| shared(card, &common))
            .filter(|best| shared(best, &common) < common.len())
        {
            common.retain(|cell| best.envelope.binary_search(cell).is_ok());
            cards.push(best);
        }
    }
    cards
}
