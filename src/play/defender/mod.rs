//! Breaker's strategy from a pairing or a defence, in a game under the referee.

mod plan;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use plan::{Plan, Reason, Response};

use super::Loss;
use super::board::{Board, widened};
use super::referee::{IllegalMove, Referee, Shifted};
use super::setting::Setting;
use crate::certificate::{BreakerCertificate, Pairing};
use crate::grid::{Bounds, Cell, Placement, Size};
use crate::kernel::{Game, Player, Position, Question};

/// A game against Breaker's certificate. Breaker answers each claim at once, so it is Maker's turn until
/// the game is over. Breaker never loses if the kernel has passed the certificate for the position.
#[derive(Clone, Debug)]
pub struct Defender {
    /// Maker is to move in its position. Its `home` is where the built-in Makers play.
    pub(crate) setting: Arc<Setting>,
    pub(crate) method: Method,
    /// If Breaker starts, the stone that was put in the position.
    pub(crate) first_stone: Option<Cell>,
    /// The claims that Maker is promised to make in vain. `None` is all of them.
    pub(crate) survives: Option<u32>,
    pub(crate) referee: Referee,
    responses: Vec<Response>,
    /// No cell before this place in the order is free.
    searched: usize,
    loss: Option<Loss>,
}

/// How Breaker finds the answer to a claim.
#[derive(Clone, Debug)]
pub(crate) enum Method {
    Pairing(Arc<Pairing>),
    Defence(Box<Plan>),
}

/// A square that has room for every way that a copy can lie on the pairing, and is at least 8×8.
pub(super) fn roomy_square(game: &Game, pairing: &Pairing) -> Size {
    let side = (game.longest_side() + pairing.period().width.max(pairing.period().height) - 1).max(8);
    Size { width: side, height: side }
}

impl Defender {
    /// A new game, in which Breaker is held to stopping `survives` claims, or with `None` all of them.
    /// Nothing is verified. If Breaker is to move, the game begins with that stone in place.
    pub fn new(certificate: &BreakerCertificate, position: &Position, survives: Option<u32>) -> Self {
        let board = Board::of(position);
        let bounds = board.pinned_bounds(position, Bounds::at(Cell::default()));
        let (method, home) = match certificate {
            BreakerCertificate::Pairing(pairing) => {
                let square = roomy_square(position.game(), pairing);
                let home = match position.maker_stones().first() {
                    Some(&stone) => widened(Bounds::at(stone), square.width as i32 - 1, bounds),
                    None => widened(Bounds::of_board(square), 0, bounds),
                };
                (Method::Pairing(Arc::new(pairing.clone())), home)
            }
            BreakerCertificate::Defence(defence) => {
                let plan = Box::new(Plan::new(defence, position, survives));
                let [min, max] = [plan.frame().min, plan.frame().max].map(|Cell { x, y }| {
                    Cell::new(x.clamp(bounds.min.x, bounds.max.x), y.clamp(bounds.min.y, bounds.max.y))
                });
                (Method::Defence(plan), Bounds { min, max })
            }
        };
        let mut setting = Setting::new(position.clone(), board, bounds, home, &[]);
        let mut first_stone = None;
        if position.to_move() == Player::Breaker {
            let verdict = certificate.verdict(&Question::new(position.clone()));
            let named = verdict.ok().and_then(|verdict| verdict.first_move());
            first_stone = named.or_else(|| setting.first_free(&mut 0, |cell| setting.referee.is_free(cell)));
            match position.clone().with_stones(&[], first_stone.as_slice()) {
                Ok(after) => setting = Setting::new(after.with_turn(Player::Maker), board, bounds, home, &[]),
                // The stone completes a copy of Breaker's, and no position holds one.
                Err(_) => setting.referee = setting.referee.with_stones(&[], first_stone.as_slice()),
            }
        }
        let (referee, setting) = (setting.referee.clone(), Arc::new(setting));
        Self {
            setting,
            method,
            first_stone,
            survives,
            referee,
            responses: Vec::new(),
            searched: 0,
            loss: None,
        }
    }

    /// Maker claims a cell, and Breaker answers, unless Maker has won or the board is full. Where the
    /// certificate wants no cell, or one that is taken, Breaker takes the first free one.
    pub fn claim(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.referee.claim(cell)?;
        if self.referee.maker_has_won() {
            self.loss = Some(Loss::Escaped);
            return Ok(());
        }
        let response = match &mut self.method {
            Method::Pairing(pairing) => Response { reply: pairing.partner(cell), reason: Reason::Partner },
            Method::Defence(plan) => plan.respond(cell),
        };
        self.responses.push(response);
        let is_free = |cell| self.referee.is_free(cell);
        let wanted = response.reply.filter(|&reply| is_free(reply));
        if let Some(reply) = wanted.or_else(|| self.setting.first_free(&mut self.searched, is_free)) {
            self.loss = self.referee.claim(reply).err().map(Loss::Illegal);
        }
        Ok(())
    }

    /// Takes back Maker's last claim and Breaker's answer. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let claims = self.history().len().div_ceil(2);
        self.rewind(claims.saturating_sub(1));
        claims > 0
    }

    /// Takes back all but the first `claims` claims and their answers.
    pub(super) fn rewind(&mut self, claims: usize) {
        self.referee.rewind(2 * claims);
        if let Method::Defence(plan) = &mut self.method {
            plan.rewind(claims);
        }
        self.responses.truncate(claims);
        (self.searched, self.loss) = (0, None);
    }

    /// Both players' cells in order, Maker's first.
    pub fn history(&self) -> &[Cell] {
        self.referee.history()
    }

    /// How the certificate failed, if it has.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// Whether the board is full, the promised claims are made, Breaker has built the shape in the strong
    /// game, or the certificate has failed.
    pub fn is_over(&self) -> bool {
        let has_built = self.referee.winner() == Some(Player::Breaker);
        self.loss.is_some() || has_built || self.claims_left() == Some(0) || self.is_board_full()
    }

    pub(crate) fn is_board_full(&self) -> bool {
        let (size, start) = (self.setting.bounds.size(), &self.setting.position);
        let stones = self.history().len() + start.maker_stones().len() + start.breaker_stones().len();
        stones as u64 == u64::from(size.width) * u64::from(size.height)
    }

    /// The claims that Maker is still promised to make in vain. `None` is all of them.
    pub(crate) fn claims_left(&self) -> Option<usize> {
        self.survives.map(|moves| moves as usize - self.history().len().div_ceil(2))
    }

    /// Each claim that was answered, with the cell that Breaker took and what the certificate wanted.
    pub(crate) fn rounds(&self) -> impl Iterator<Item = ([Cell; 2], Response)> {
        self.history().as_chunks().0.iter().copied().zip(self.responses.iter().copied())
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        if let Method::Defence(plan) = &self.method { Some(plan) } else { None }
    }

    /// The part of the board where the certificate lies. On the empty plane a defence follows the first claim.
    pub(super) fn arena(&self) -> Bounds {
        match (self.plan().and_then(Plan::opening), self.history().first(), self.setting.board) {
            (Some(opening), Some(&first), Board::Plane) => {
                self.setting.home.placed(Placement::carrying(Default::default(), opening, first))
            }
            _ => self.setting.home,
        }
    }

    /// Maker's best try in the arena, and the fewest stones that an open copy through it lacks.
    pub(crate) fn best_try(&self) -> Option<(Cell, usize)> {
        let lacking =
            |copy: Shifted| copy.cells().filter(|&cell| !self.referee.maker_owns(cell)).collect::<Vec<_>>();
        let is_open = |cell| self.referee.is_free(cell) || self.referee.maker_owns(cell);
        let open = self.referee.copies().within(self.arena()).filter(|copy| copy.cells().all(is_open));
        if let Method::Pairing(pairing) = &self.method {
            // A cell of the copy that is nearest completion. One whose partner is no part of it comes first.
            let cells = open.map(lacking).min_by_key(Vec::len)?;
            let is_blocked = |&cell: &Cell| pairing.partner(cell).is_some_and(|to| cells.contains(&to));
            return Some((cells.iter().copied().min_by_key(is_blocked)?, cells.len()));
        }
        // The cell on the most copies, where each stone of Maker's makes a copy count four times.
        let mut tries = FxHashMap::<Cell, (u128, usize)>::default();
        for copy in open {
            let cells = lacking(copy);
            for &cell in &cells {
                let (weight, fewest) = tries.entry(cell).or_insert((0, cells.len()));
                *weight += 1 << (2 * (copy.offsets.len() - cells.len()));
                *fewest = cells.len().min(*fewest);
            }
        }
        let (cell, (_, fewest)) = tries.into_iter().max_by_key(|&(cell, (weight, _))| (weight, cell))?;
        Some((cell, fewest))
    }
}
