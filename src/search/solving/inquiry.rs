//! One position, between the two searches: which bound each should try next.

use super::Solution;
use super::defending::Defending;
use super::trivial::by_last_stone;
use crate::certificate::{Defence, DefenceSyntax};
use crate::kernel::{Player, Position};
use crate::search::board::frame::Frame;
use crate::search::tuning::solving::MAKER_NODES_FOR_ONE;
use crate::search::{Proof, Prover, Request, Stop, answer_at_once};

pub(super) type Check<'a> = &'a (dyn Fn() -> Result<(), Stop> + Sync);

pub(crate) struct Inquiry {
    pub position: Position,
    pub solution: Solution,
    max_moves: Option<u32>,
    frames: Vec<Frame>,
    /// The most moves with which Maker's search has run out of things to try.
    maker_failed: Option<u32>,
    /// The fewest moves against which Breaker's search has. That is no proof, but Maker should aim there.
    breaker_failed: Option<u32>,
    /// The searches for a defence against any number of moves, and against the lower bound.
    lasting: Option<Defending>,
    bounded: Option<Defending>,
    /// Whether those have been set up.
    begun: bool,
    known: Option<Defence>,
    memory_bytes: usize,
    seed: u64,
    /// Those of Breaker's searches.
    pub nodes: u64,
}

impl Inquiry {
    /// `memory_bytes` is for each of Breaker's two searches.
    pub fn new(position: Position, max_moves: Option<u32>, memory_bytes: usize, seed: u64) -> Self {
        Self {
            position,
            solution: Solution::default(),
            max_moves,
            frames: Vec::new(),
            maker_failed: None,
            breaker_failed: None,
            lasting: None,
            bounded: None,
            begun: false,
            known: None,
            memory_bytes,
            seed,
            nodes: 0,
        }
    }

    /// Goes on from a checkpoint of Breaker's, which may be a bound already.
    pub fn resume(&mut self, known: Defence) {
        Proof::of_defence(known.clone(), &self.position)
            .into_iter()
            .for_each(|proof| self.solution.improve(proof));
        self.known = Some(known);
    }

    /// What Breaker's present searches know.
    pub fn checkpoints(&self) -> impl Iterator<Item = DefenceSyntax> {
        self.lasting.iter().chain(&self.bounded).filter_map(|search| search.checkpoint(false))
    }

    /// All that takes time to set up waits for the first step, so that the limits cover it.
    fn begin(&mut self) {
        answer_at_once(&self.position, None).into_iter().for_each(|proof| self.solution.improve(proof));
        if !self.solution.is_exact() {
            self.frames = Frame::all(&self.position);
            self.lasting = self.defending(None);
            self.bounded = self.next_bounded();
        }
    }

    /// Gives each search about `work` of Breaker's nodes. Returns whether any is left to go on.
    pub fn step(&mut self, prover: &mut Prover, work: u64, check: Check) -> Result<bool, Stop> {
        if !std::mem::replace(&mut self.begun, true) {
            self.begin();
        }
        if let Some(search) = self.lasting.take() {
            self.defend(search, None, self.nodes + work, check)?;
        }
        let until = self.nodes + work;
        while let Some(search) = self.bounded.take_if(|_| self.nodes < until) {
            self.defend(search, Some(self.lower_bound()), until, check)?;
        }
        self.attack(prover, prover.nodes() + work * MAKER_NODES_FOR_ONE, check)?;
        if self.solution.maker.is_some() || self.solution.is_exact() {
            self.lasting = None;
        }
        if self.solution.is_exact() {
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
        let mut search = Defending::new(&self.position, moves, self.memory_bytes, self.seed)?;
        self.known.iter().for_each(|known| _ = search.import(known.syntax()));
        Some(search)
    }

    fn next_bounded(&self) -> Option<Defending> {
        let moves = self.lower_bound();
        // No game outlasts the board.
        let cells = self.position.board().map_or(u32::MAX, |size| size.width * size.height);
        let is_open = !self.solution.is_exact()
            && moves <= cells
            && (self.solution.breaker.is_none() || self.max_moves.is_none_or(|most| moves <= most));
        is_open.then(|| self.defending(Some(moves))).flatten()
    }

    /// Advances one of Breaker's searches, and puts it or its successor back.
    fn defend(
        &mut self,
        mut search: Defending,
        moves: Option<u32>,
        until: u64,
        check: Check,
    ) -> Result<(), Stop> {
        let (before, allowed) = (search.nodes(), until - self.nodes);
        let ended =
            search.advance(&|nodes| if nodes - before < allowed { check() } else { Err(Stop::Nodes) });
        self.nodes += (search.nodes() - before).max(1);
        match (ended, moves) {
            (Ok(proof), _) => {
                self.solution.improve(proof);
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
        if self.solution.is_exact() {
            return None;
        }
        let request = Request { position: &self.position, max_moves: self.max_moves, first_replies: None };
        let most = self
            .solution
            .at_most()
            .map(|moves| moves - 1)
            .into_iter()
            .chain(self.max_moves)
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
        goal
    }

    fn attack(&mut self, prover: &mut Prover, until: u64, check: Check) -> Result<(), Stop> {
        while let Some(moves) = self.maker_goal() {
            let request = Request { position: &self.position, max_moves: Some(moves), first_replies: None };
            match prover.attempt(&self.frames, &request, moves, &mut |prover| {
                if prover.nodes() < until { check() } else { Err(Stop::Nodes) }
            }) {
                Ok(proof) => self.solution.improve(proof),
                Err(Stop::Exhausted) => self.maker_failed = Some(moves),
                Err(Stop::Nodes) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// The position after the player to move has claimed a cell, with the moves that are then allowed.
    pub(super) fn after(&self, cell: crate::grid::Cell, memory_bytes: usize) -> Option<Self> {
        let (maker, breaker, next): (&[_], &[_], _) = match self.position.to_move() {
            Player::Maker => (&[cell], &[], Player::Breaker),
            Player::Breaker => (&[], &[cell], Player::Maker),
        };
        let Ok(position) = self.position.clone().with_stones(maker, breaker) else {
            // No position holds a copy of Breaker's, so the proof is of the one before it.
            let mut ended = Self::new(self.position.clone(), None, memory_bytes, self.seed);
            ended.solution.improve(by_last_stone(&self.position, cell)?);
            return Some(ended);
        };
        Some(Self::new(
            position.with_turn(next),
            self.max_moves.map(|moves| moves.saturating_sub(maker.len() as u32)),
            memory_bytes,
            self.seed,
        ))
    }
}
