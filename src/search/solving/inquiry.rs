//! One position, between the two searches: which bound each should try next.

use std::sync::Arc;

use super::defending::{Defending, Means};
use super::trivial::by_last_stone;
use super::{Goal, Solution};
use crate::certificate::DefenceSyntax;
use crate::grid::Cell;
use crate::kernel::{Player, Position};
use crate::search::board::frame::Frame;
use crate::search::tuning::solving::{COPIES_FOR_MORE_WORK, MAKER_NODE_WORK, UNDECIDED_BOUND_SHARE};
use crate::search::{Prover, Request, Stop, answer_at_once};

pub(super) type Check<'a> = &'a (dyn Fn() -> Result<(), Stop> + Sync);

pub(crate) struct Inquiry {
    pub position: Position,
    pub solution: Solution,
    pub(super) goal: Goal,
    frames: Vec<Frame>,
    /// The most moves with which Maker's search has run out of things to try.
    maker_failed: Option<u32>,
    /// The fewest moves against which Breaker's search has. That is no proof, but Maker should aim there.
    breaker_failed: Option<u32>,
    /// The searches for a defence against any number of moves, and against the lower bound.
    lasting: Option<Defending>,
    bounded: Option<Defending>,
    /// Whether the lower bound is first sought on the plane. All first claims are alike there, and a roomy board
    /// seldom gives Breaker more.
    tries_plane: bool,
    /// Whether the searches have been set up.
    begun: bool,
    /// The nodes that Breaker's searches start from.
    pub known: Vec<Arc<DefenceSyntax>>,
    means: Means,
    /// The work that the lasting search, the bounded one and Maker's may still do. A step may overdraw it.
    credit: [i64; 3],
    /// Those of Breaker's searches.
    pub nodes: u64,
}

impl Inquiry {
    /// `means` are those of each of Breaker's two searches.
    pub fn new(position: Position, goal: Goal, means: Means) -> Self {
        let span = position.game().longest_side();
        Self {
            tries_plane: position.board().is_some_and(|size| size.width.min(size.height) > 2 * span),
            position,
            solution: Solution::default(),
            goal,
            frames: Vec::new(),
            maker_failed: None,
            breaker_failed: None,
            lasting: None,
            bounded: None,
            begun: false,
            known: Vec::new(),
            means,
            credit: [0; 3],
            nodes: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.goal.is_met_by(&self.solution)
    }

    /// What Breaker's present searches know.
    pub fn checkpoints(&self) -> impl Iterator<Item = DefenceSyntax> {
        self.lasting.iter().chain(&self.bounded).filter_map(|search| search.checkpoint(false))
    }

    /// All that takes time to set up waits for the first step, so that the limits cover it.
    fn begin(&mut self) {
        let at_once = (!self.is_done()).then(|| answer_at_once(&self.position, None));
        at_once.flatten().into_iter().for_each(|proof| self.solution.improve(proof));
        if !self.is_done() {
            self.frames = Frame::all(&self.position);
            self.lasting = self.solution.maker.is_none().then(|| self.defending(None)).flatten();
            self.bounded = self.next_bounded();
        }
    }

    /// Gives each search a turn of about so much work. Returns whether any is left to go on.
    pub fn step(&mut self, prover: &mut Prover, work: i64, check: Check) -> Result<bool, Stop> {
        if !std::mem::replace(&mut self.begun, true) {
            self.begin();
        }
        // The lower bound matters only if Maker wins.
        let bound_work = if self.lasting.is_some() { work / UNDECIDED_BOUND_SHARE } else { work };
        self.credit =
            std::array::from_fn(|search| self.credit[search].min(0) + [work, bound_work, work][search]);
        if let Some(search) = self.lasting.take_if(|_| self.credit[0] > 0) {
            self.defend(search, None, check)?;
        }
        while let Some(search) = self.bounded.take_if(|_| self.credit[1] > 0) {
            self.defend(search, Some(self.lower_bound()), check)?;
        }
        self.attack(prover, check)?;
        if self.solution.maker.is_some() || self.is_done() {
            self.lasting = None;
        }
        if self.is_done() {
            self.bounded = None;
        }
        Ok(self.lasting.is_some() || self.bounded.is_some() || self.maker_goal().is_some())
    }

    /// Maker needs at least this many. Without a defence, it is only what the next one will stop.
    fn lower_bound(&self) -> u32 {
        let too_few =
            self.position.game().fewest_cells().saturating_sub(self.position.maker_stones().len() + 1);
        self.solution.at_least().unwrap_or(too_few as u32)
    }

    fn defending(&self, moves: Option<u32>) -> Option<Defending> {
        let on_plane = moves
            .filter(|_| self.tries_plane)
            .and_then(|moves| Defending::on_plane(&self.position, moves, &self.means));
        let mut search = on_plane.or_else(|| Defending::new(&self.position, moves, &self.means))?;
        self.known.iter().for_each(|known| _ = search.import(known));
        Some(search)
    }

    fn next_bounded(&self) -> Option<Defending> {
        let moves = self.lower_bound();
        // No game outlasts the board.
        let cells = self.position.board().map_or(u32::MAX, |size| size.width * size.height);
        let is_open = !self.solution.is_exact()
            && !self.goal.winner_only
            && moves <= cells
            && (self.solution.breaker.is_none() || self.goal.max_moves.is_none_or(|most| moves <= most));
        is_open.then(|| self.defending(Some(moves))).flatten()
    }

    /// Advances one of Breaker's searches, and puts it or its successor back.
    fn defend(&mut self, mut search: Defending, moves: Option<u32>, check: Check) -> Result<(), Stop> {
        let (credit, nodes) = (&mut self.credit[usize::from(moves.is_some())], search.nodes());
        let until = search.defender.spent().work + *credit as u64;
        let ended = search.advance(&|spent| if spent.work < until { check() } else { Err(Stop::Nodes) });
        *credit = until as i64 - search.defender.spent().work as i64 - 1;
        self.nodes += (search.nodes() - nodes).max(1);
        match (ended, moves) {
            (Ok(proof), _) => {
                self.solution.improve(proof);
                self.bounded = self.next_bounded();
            }
            (Err(Stop::Exhausted), Some(_)) if self.tries_plane && !search.has_whole_board() => {
                self.tries_plane = false;
                self.bounded = self.next_bounded();
            }
            (Err(Stop::Exhausted), _) => {
                self.breaker_failed = self.breaker_failed.into_iter().chain([moves.unwrap_or(u32::MAX)]).min()
            }
            // The other searches may still get somewhere.
            (Err(Stop::Memory), _) => {}
            (Err(stop), _) => {
                *if moves.is_some() { &mut self.bounded } else { &mut self.lasting } = Some(search);
                return if stop == Stop::Nodes { Ok(()) } else { Err(stop) };
            }
        }
        if self.breaker_failed.is_some() {
            self.lasting = None;
        }
        Ok(())
    }

    /// The moves in which Maker's search should now try to win.
    fn maker_goal(&mut self) -> Option<u32> {
        if self.is_done() {
            return None;
        }
        let request =
            Request { position: &self.position, max_moves: self.goal.max_moves, first_replies: None };
        let most = self
            .solution
            .at_most()
            .map(|moves| moves - 1)
            .into_iter()
            .chain(self.goal.max_moves)
            .chain(self.breaker_failed)
            .min()
            .unwrap_or(u32::MAX);
        let untried = |&moves: &u32| {
            moves >= self.lower_bound() && self.maker_failed.is_none_or(|failed| moves > failed)
        };
        let goal = [request.first_bound().min(most), most].into_iter().find(untried);
        // If Breaker cannot hold and Maker finds nothing, the first claim may not belong in the middle.
        if goal.is_none()
            && self.breaker_failed.is_some_and(|failed| failed <= most)
            && self.frames[0].middle.take().is_some()
        {
            self.maker_failed = None;
            return self.maker_goal();
        }
        // Breaker's search may have failed only because it could not use the edges of a long board.
        goal.or_else(|| self.breaker_failed.take().and_then(|_| self.maker_goal()))
    }

    fn attack(&mut self, prover: &mut Prover, check: Check) -> Result<(), Stop> {
        let copies = self.position.game().copies_through(Cell::default()).count() as i64;
        let node_work = MAKER_NODE_WORK + copies / COPIES_FOR_MORE_WORK;
        let until = prover.nodes() as i64 * node_work + self.credit[2];
        while let Some(moves) = self.maker_goal().filter(|_| self.credit[2] > 0) {
            let request = Request { position: &self.position, max_moves: Some(moves), first_replies: None };
            let left = |prover: &Prover| until - prover.nodes() as i64 * node_work;
            let mut watch = |prover: &Prover| if left(prover) > 0 { check() } else { Err(Stop::Nodes) };
            let ended = prover.attempt(&self.frames, &request, moves, &mut watch);
            self.credit[2] = left(prover);
            match ended {
                Ok(proof) => self.solution.improve(proof),
                Err(Stop::Exhausted) => self.maker_failed = Some(moves),
                Err(Stop::Nodes) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// The position after the player to move has claimed a cell, with the moves that are then allowed.
    pub(super) fn after(&self, cell: Cell) -> Option<Self> {
        let (maker, breaker, next): (&[_], &[_], _) = match self.position.to_move() {
            Player::Maker => (&[cell], &[], Player::Breaker),
            Player::Breaker => (&[], &[cell], Player::Maker),
        };
        let Ok(position) = self.position.clone().with_stones(maker, breaker) else {
            // No position holds a copy of Breaker's, so the proof is of the one before it.
            let mut ended = Self::new(self.position.clone(), self.goal, self.means.clone());
            ended.solution.improve(by_last_stone(&self.position, cell)?);
            return Some(ended);
        };
        let max_moves = self.goal.max_moves.map(|moves| moves.saturating_sub(maker.len() as u32));
        Some(Self::new(position.with_turn(next), Goal { max_moves, ..self.goal }, self.means.clone()))
    }
}
