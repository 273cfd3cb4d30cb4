//! From a node's statement to a bound on Maker's moves in a position.

use super::{Bits, NumberedBoard, Safety, Statements};
use crate::kernel::cells::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::verdict::Proved;
use crate::kernel::{Player, Position, Question, Rejection, Verdict};

/// What a defence was made for, in the user's coordinates. It only chooses what is checked, so no
/// header can make a verdict false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// The box that the nodes speak of.
    pub size: Size,
    /// For a claim about the plane, where the box has its corner.
    pub plane: Option<Cell>,
    pub maker_stones: Vec<Cell>,
    pub breaker_stones: Vec<Cell>,
    pub to_move: Player,
    /// Breaker's first stone, if Breaker is to move.
    pub reply: Option<Cell>,
}

/// The position that the last node is compared with. Maker is to move in it.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub position: Position,
    /// From the position's cells to those of the box.
    pub to_box: Placement,
    /// The stone that Breaker has just put, if any.
    pub reply: Option<Cell>,
    /// On a plane with no stone of Maker's, the cell that stands for every first claim.
    pub opening: Option<Cell>,
}

impl Header {
    /// An empty board with Maker to move.
    pub fn new(size: Size) -> Self {
        let (maker_stones, breaker_stones) = Default::default();
        Self { size, plane: None, maker_stones, breaker_stones, to_move: Player::Maker, reply: None }
    }

    /// Maker's stone, if the defence was made for the position just after Maker's first claim.
    pub fn first_claim(&self) -> Option<Cell> {
        let has_one_stone = self.maker_stones.len() == 1 && self.breaker_stones.is_empty();
        (has_one_stone && self.to_move == Player::Breaker).then(|| self.maker_stones[0])
    }

    /// Where the last node takes over from a position.
    pub fn start(&self, position: &Position) -> Start {
        let mut start =
            Start { position: position.clone(), to_box: Placement::IDENTITY, reply: None, opening: None };
        let mut reply = self.reply;
        if let Some(corner) = self.plane {
            start.to_box.shift = Cell::new(-corner.x, -corner.y);
            // Neither an edge nor a stone of Breaker's helps Maker, so the empty plane is the worst case.
            if let Some(claim) = self.first_claim()
                && position.maker_stones().is_empty()
                && let Ok(opened) = Position::empty(position.game()).with_stones(&[claim], &[])
            {
                (start.position, start.opening) = (opened.with_turn(Player::Breaker), Some(claim));
            }
        } else if let Some(Size { width, height }) = position.board()
            && (width > self.size.width || height > self.size.height)
            && (height <= self.size.width && width <= self.size.height)
            && !position.has_stones()
        {
            start.to_box.symmetry = Symmetry::ALL[1];
            reply = reply.map(|cell| Cell::new(cell.y, cell.x));
        }
        // A reply that cannot be played is a pass.
        if let Some(reply) = reply.filter(|&cell| !start.position.breaker_owns(cell))
            && start.position.to_move() == Player::Breaker
            && let Ok(replied) = start.position.clone().with_stones(&[], &[reply])
        {
            (start.position, start.reply) = (replied, Some(reply));
        }
        start.position = start.position.with_turn(Player::Maker);
        start
    }
}

impl Start {
    /// Whether the position really has what the node's threats rely on.
    fn meets_needs(&self, board: &NumberedBoard, safety: &Safety) -> Result<(), Rejection> {
        let (Some(needs), position) = (safety.needs(), &self.position) else { return Ok(()) };
        let cells = |set: &Bits| self.to_box.inverse().images(set.iter().map(|cell| board.cell(cell)));
        let (mut lacking, mut spoilt) = (cells(&needs.stones), cells(&needs.reserved));
        lacking.retain(|&cell| !position.breaker_owns(cell));
        spoilt.retain(|&cell| position.maker_owns(cell) || !position.is_on_board(cell));
        if self.opening.is_some() {
            Err(Rejection::ThreatsFromOpening)
        } else if !lacking.is_empty() {
            Err(Rejection::BreakerLacks(lacking))
        } else if !spoilt.is_empty() {
            Err(Rejection::ThreatsSpoilt(spoilt))
        } else {
            Ok(())
        }
    }

    /// Whether the node speaks for a copy: Breaker has blocked it, or it is among the node's copies and
    /// Maker has no stone on it in the zone.
    fn is_stopped(&self, copy: &[Cell], board: &NumberedBoard, safety: &Safety) -> bool {
        let in_zone = |cell| {
            board.cell_number(self.to_box.apply(cell)).is_some_and(|cell| safety.zone().contains(cell))
        };
        copy.iter().any(|&cell| self.position.breaker_owns(cell))
            || (board
                .copy_number(&self.to_box.images(copy.iter().copied()))
                .is_some_and(|copy| safety.copies().contains(copy))
                && !copy.iter().any(|&cell| self.position.maker_owns(cell) && in_zone(cell)))
    }

    /// A copy that Maker has the moves for, and that the node does not stop. On the plane, `moves` must
    /// be fewer than the cells of any copy.
    fn escape(&self, moves: Option<u32>, board: &NumberedBoard, safety: &Safety) -> Option<Vec<Cell>> {
        let (position, game) = (&self.position, self.position.game());
        let escapes = |copy: &Vec<Cell>| {
            let lacking = copy.iter().filter(|&&cell| !position.maker_owns(cell)).count() as u32;
            moves.is_none_or(|moves| lacking <= moves)
                && copy.iter().all(|&cell| position.is_on_board(cell))
                && !self.is_stopped(copy, board, safety)
        };
        if moves.is_some_and(|moves| (moves as usize) < game.fewest_cells()) {
            position.maker_stones().iter().flat_map(|&stone| game.copies_through(stone)).find(escapes)
        } else {
            game.copies_on(position.board().expect("the plane has too many copies to try")).find(escapes)
        }
    }

    /// Whether the node stops as many further claims as the smallest copy has cells, all around the opening.
    /// A copy then holds the first claim or the second. If they are near, both copies are in the box.
    /// If not, the copies through them share no cell, and Breaker plays the node on each, shifted.
    fn stops_second_claims(&self, opening: Cell, board: &NumberedBoard, safety: &Safety) -> bool {
        let game = self.position.game();
        let reach = 3 * (game.longest_side() as i32 - 1);
        let centre = self.to_box.apply(opening);
        // On the plane the box is only shifted.
        let from_box = Placement::carrying(Symmetry::default(), centre, opening);
        let in_box =
            |step| Bounds::of_board(board.size()).contains(Cell::new(centre.x + step, centre.y + step));
        safety.moves().is_none_or(|moves| moves as usize >= game.fewest_cells())
            && in_box(-reach)
            && in_box(reach)
            && game.copies_on(board.size()).all(|copy| self.is_stopped(&from_box.images(copy), board, safety))
    }
}

/// Whether Breaker, to move in the strong game, completes a copy with this stone while Maker has none.
fn wins_at_once(position: &Position, reply: Cell) -> bool {
    let game = position.game();
    let is_breakers = |copy: Vec<Cell>| copy.iter().all(|&cell| cell == reply || position.breaker_owns(cell));
    let is_makers = |copy: Vec<Cell>| copy.iter().all(|&cell| position.maker_owns(cell));
    game.both_build()
        && position.to_move() == Player::Breaker
        && position.is_on_board(reply)
        && !position.maker_owns(reply)
        && game.copies_through(reply).any(is_breakers)
        && !position.maker_stones().iter().any(|&stone| game.copies_through(stone).any(is_makers))
}

impl Question {
    /// The verdict that a node of a defence gives.
    pub(crate) fn by_defence(
        &self,
        header: &Header,
        statements: &Statements,
        node: u32,
    ) -> Result<Verdict, Rejection> {
        let (board, safety) = (statements.board(), statements.get(node).expect("the node has been derived"));
        let game = self.position.game();
        if !game.is_congruent(&board.game) {
            return Err(Rejection::OtherShape);
        }
        if let Some(reply) = header.reply.filter(|&reply| wins_at_once(&self.position, reply)) {
            return self
                .conclude(self.position.clone(), Proved::Breaker { survives: None, reply: Some(reply) });
        }
        if header.plane.is_none() && self.position.board().is_none() {
            return Err(Rejection::BeyondDefence(board.size()));
        }
        let start = header.start(&self.position);
        start.meets_needs(board, safety)?;
        let mut survives = safety.moves();
        if header.plane.is_some() {
            survives = Some(survives.unwrap_or(u32::MAX).min(game.fewest_cells() as u32 - 1));
        }
        if let Some(copy) = start.escape(survives, board, safety) {
            let in_box = board.copy_number(&start.to_box.images(copy.iter().copied())).is_some();
            return Err(if in_box {
                Rejection::ShapeEscapes(copy)
            } else {
                Rejection::BeyondDefence(board.size())
            });
        }
        if let Some(opening) = start.opening {
            survives = survives
                .map(|moves| moves + 1 + u32::from(start.stops_second_claims(opening, board, safety)));
        }
        let reply = start.reply.filter(|_| start.opening.is_none());
        self.conclude(self.position.clone(), Proved::Breaker { survives, reply })
    }
}
