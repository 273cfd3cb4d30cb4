//! From a position to a task for Breaker's search, and from its nodes to a verified defence.

use std::sync::OnceLock;

use super::known::losers_within;
use crate::certificate::{Defence, DefenceSyntax};
use crate::common::words::counted;
use crate::grid::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::{Bound, Game, Header, Line, MAX_SIDE, Player, Position, Verdict};
use crate::search::breaker::{self, Defender, SizeGuide, Spent, Standing, Task, UncheckedDefence};
use crate::search::tuning::solving::SMALLER_GAME_WORK;
use crate::search::{Proof, Stop};

/// What a defence is to say, in the user's coordinates and in those of its own box.
#[derive(Clone)]
struct Layout {
    header: Header,
    task: Task,
}

/// What a search for a defence works with.
#[derive(Clone)]
pub(crate) struct Means {
    pub memory_bytes: usize,
    pub seed: u64,
    /// `None` is the built-in one.
    pub guide: Option<SizeGuide>,
}

/// A search for one defence. It runs on rayon's current threads.
pub(crate) struct Defending {
    position: Position,
    layout: Layout,
    pub defender: Defender,
    /// Games that are harder for Breaker but have fewer copies and pairs to search through. Each gets a moment first.
    smaller: Vec<Game>,
}

impl Layout {
    /// `None` if no defence can say that `moves` are stopped here, or all if there is no number.
    fn new(position: &Position, moves: Option<u32>) -> Option<Self> {
        let (game, origin) = (position.game(), Bounds::at(Cell::default()));
        let cells = game.fewest_cells() as u32;
        let header = |area: Bounds, on_plane: bool| Header {
            plane: on_plane.then_some(area.min),
            ..Header::new(area.size())
        };
        let with_stones = |header: Header| Header {
            maker_stones: position.maker_stones().to_vec(),
            breaker_stones: position.breaker_stones().to_vec(),
            to_move: position.to_move(),
            ..header
        };
        let (header, moves) = match (position.board(), moves) {
            (Some(board), _) if board.width.max(board.height) <= MAX_SIDE => {
                (with_stones(Header::new(board)), moves)
            }
            (Some(board), _) if game.copies_on(board).next().is_none() => (header(origin, false), None),
            // So few moves complete only copies that hold a stone already.
            (_, Some(moves)) if moves < cells => {
                let live = near_copies(position, position.maker_stones(), position.breaker_stones(), moves);
                let needed = Bounds::around(live.iter().copied()).unwrap_or(origin);
                // Breaker's own copies may matter too, if the box has room for them.
                let own = if game.both_build() { position.breaker_stones() } else { &[] };
                let wider = Bounds::around(
                    [live, near_copies(position, own, position.maker_stones(), moves)].concat(),
                );
                let has_room = |area: &Bounds| area.size().width.max(area.size().height) <= MAX_SIDE;
                (with_stones(header(wider.filter(has_room).unwrap_or(needed), true)), Some(moves))
            }
            // All first claims on the empty plane are alike, and so are all second claims far from the first.
            (_, Some(moves)) if moves <= cells + 1 && position.maker_stones().is_empty() => {
                let reach = (game.longest_side() as i32 - 1) * if moves == cells { 1 } else { 3 };
                let opened = Header {
                    maker_stones: vec![origin.min],
                    to_move: Player::Breaker,
                    ..header(origin.widened(reach), true)
                };
                (opened, Some(moves - 1))
            }
            _ => return None,
        };
        let Size { width, height } = header.size;
        // A reply must be a cell that a position can hold.
        let area = Bounds::of_board(header.size).placed(Self::outward(&header));
        let is_in_range =
            [area.min, area.max].iter().all(|corner| corner.is_within(Position::MAX_COORDINATE));
        (width.max(height) <= MAX_SIDE && is_in_range).then(|| Self::of(header, position, moves))
    }

    fn of(header: Header, position: &Position, moves: Option<u32>) -> Self {
        let to_box = |stones: &[Cell]| {
            stones.iter().map(|&stone| Self::outward(&header).inverse().apply(stone)).collect()
        };
        let task = Task {
            game: position.game().clone(),
            board: header.size,
            maker: to_box(&header.maker_stones),
            breaker: to_box(&header.breaker_stones),
            breaker_to_move: header.to_move == Player::Breaker,
            // Threats cannot be shifted onto any first claim of the empty plane.
            breaker_builds: position.game().both_build()
                && header.maker_stones.len() == position.maker_stones().len(),
            moves,
        };
        Self { header, task }
    }

    /// From the box's cells to the user's.
    fn outward(header: &Header) -> Placement {
        Placement::new(Symmetry::default(), header.plane.unwrap_or_default())
    }

    /// On the plane, makes the last node state no more moves than were asked. More would bring to life
    /// copies that the box does not hold.
    fn held_to_task(&self, mut defence: UncheckedDefence) -> UncheckedDefence {
        if let (Some(_), Some(moves)) = (self.header.plane, self.task.moves) {
            let (mut claim, area) =
                (defence.nodes.line(defence.nodes.len() as u32 - 1), Bounds::of_board(self.task.board));
            let stones = || self.task.maker.iter().copied().filter(|&stone| area.contains(stone)).collect();
            claim.bound = Some(Bound {
                moves: moves as u16,
                cells: claim.bound.map_or_else(stones, |bound| bound.cells),
            });
            let last = defence.nodes.push(&claim);
            defence.nodes = defence.nodes.reachable_from(last);
        }
        defence
    }

    fn proof(
        &self,
        UncheckedDefence { reply, nodes }: UncheckedDefence,
        position: &Position,
    ) -> Result<Proof, Stop> {
        let header = Header {
            reply: reply.map(|reply| Self::outward(&self.header).apply(reply)),
            ..self.header.clone()
        };
        Proof::of_defence(
            Defence::from_syntax(DefenceSyntax { header, nodes }, position.game())
                .or(Err(Stop::Unverified))?,
            position,
        )
    }
}

/// The limit of defences, if the position is one that they cannot hold whole.
pub(crate) fn beyond_defences(position: &Position) -> Option<String> {
    let (cells, is_empty) = (position.game().fewest_cells(), position.maker_stones().is_empty());
    let moves = counted(if is_empty { cells + 1 } else { cells - 1 }, "move");
    let limit = format!("a defence stops at most {moves} from this position");
    Layout::new(position, None).is_none().then(|| match position.board() {
        None => format!("on the plane {limit}"),
        Some(_) => {
            format!("on a board with a side over {MAX_SIDE} {limit}, and may be unable to use the edges")
        }
    })
}

/// The cells of the copies through a player's stones that so many more of them would complete.
fn near_copies(position: &Position, own: &[Cell], other: &[Cell], moves: u32) -> Vec<Cell> {
    let is_near = |copy: &Vec<Cell>| {
        copy.iter().all(|cell| position.is_on_board(*cell) && other.binary_search(cell).is_err())
            && copy.iter().filter(|cell| own.binary_search(cell).is_err()).count() <= moves as usize
    };
    let copies = own.iter().flat_map(|&stone| position.game().copies_through(stone));
    copies.filter(is_near).flatten().collect()
}

impl Defending {
    /// A search to stop `moves`, or any number. `None` if no defence can say that.
    pub fn new(position: &Position, moves: Option<u32>, means: &Means) -> Option<Self> {
        let layout = Layout::new(position, moves)?;
        let mut defender = Defender::new(&layout.task, means.memory_bytes, means.seed);
        means.guide.iter().for_each(|guide| defender.steer_by(guide));
        let is_spoilt = moves.is_none() && !position.maker_stones().is_empty();
        let mut smaller = if is_spoilt { losers_within(position.game()) } else { Vec::new() };
        smaller.reverse();
        Some(Self { position: position.clone(), defender, layout, smaller })
    }

    /// A search that does without the board's edges.
    pub fn on_plane(position: &Position, moves: u32, means: &Means) -> Option<Self> {
        let search = Self::new(&position.clone().with_board(None).ok()?, Some(moves), means)?;
        Some(Self { position: position.clone(), ..search })
    }

    /// Whether its box is the position's board, as it then is for every later position of the game.
    pub fn has_whole_board(&self) -> bool {
        self.layout.header.plane.is_none() && Some(self.layout.header.size) == self.position.board()
    }

    /// The box that its nodes are for.
    pub fn size(&self) -> Size {
        self.layout.header.size
    }

    /// Takes in a defence's nodes, and returns whether they are for the same box.
    pub fn import(&mut self, known: &DefenceSyntax) -> bool {
        let suits = known.header.size == self.size();
        if suits {
            self.defender.import(&known.nodes);
        }
        suits
    }

    /// Searches until there is a defence, or none, or `check` fails. It is told what has been spent.
    pub fn advance(&mut self, check: &(dyn Fn(Spent) -> Result<(), Stop> + Sync)) -> Result<Proof, Stop> {
        let before = self.defender.spent();
        self.search(check)?;
        self.proof(&|| check(before).is_err_and(|stop| stop != Stop::Nodes))
    }

    /// The same, but the defence is left for [`Self::proof`].
    pub fn search(&mut self, check: &(dyn Fn(Spent) -> Result<(), Stop> + Sync)) -> Result<(), Stop> {
        let (stop, before) = (OnceLock::new(), self.defender.spent());
        // The smaller games, like trimming, count no positions, so only the clock and the user cut them short.
        let is_late = || check(before).is_err_and(|stop| stop != Stop::Nodes);
        while let Some(game) = self.smaller.pop_if(|_| !is_late()) {
            let mut defender = Defender::new(
                &Task { game, breaker_builds: false, ..self.layout.task.clone() },
                usize::MAX,
                0,
            );
            if defender.advance(&|spent| spent.work > SMALLER_GAME_WORK || is_late()) == Standing::Safe {
                defender.proof(&is_late).into_iter().for_each(|found| self.defender.import(&found.nodes));
                self.smaller.clear();
            }
        }
        match self.defender.advance(&|spent| check(spent).map_err(|cause| stop.set(cause)).is_err()) {
            Standing::Safe => Ok(()),
            Standing::Open => Err(stop.into_inner().unwrap_or(Stop::Interrupted)),
            Standing::Lost => Err(Stop::Exhausted),
            Standing::Full => Err(Stop::Memory),
        }
    }

    /// The defence that has been found, trimmed until `should_stop`.
    pub fn proof(&self, should_stop: &dyn Fn() -> bool) -> Result<Proof, Stop> {
        let defence = self.defender.proof(should_stop).ok_or(Stop::Unverified)?;
        self.layout.proof(self.layout.held_to_task(defence), &self.position)
    }

    pub fn nodes(&self) -> u64 {
        self.defender.nodes()
    }

    /// Maker's first claims that have no answer yet, up to symmetry.
    pub fn open_claims(&self) -> Vec<Cell> {
        self.defender
            .open_claims()
            .into_iter()
            .map(|cell| Layout::outward(&self.layout.header).apply(cell))
            .collect()
    }

    /// All that is known. If that is nothing, there is a node which stops nothing only if `always`.
    pub fn checkpoint(&self, always: bool) -> Option<DefenceSyntax> {
        let mut nodes = self.defender.checkpoint();
        if always && nodes.len() == 0 {
            nodes.push(&Line::default());
        }
        (nodes.len() > 0).then(|| DefenceSyntax { header: self.layout.header.clone(), nodes })
    }
}

/// A defence that is no larger, and proves as much as this verdict on it.
pub(crate) fn minimize_defence(
    defence: &Defence,
    verdict: &Verdict,
    check: &(dyn Fn() -> Result<(), Stop> + Sync),
) -> Result<Proof, Stop> {
    let (DefenceSyntax { header, nodes }, position) = (defence.syntax(), verdict.position());
    let layout = Layout::of(header.clone(), position, verdict.at_least().map(|moves| moves - 1));
    let reply = header.reply.map(|reply| Layout::outward(header).inverse().apply(reply));
    let used = UncheckedDefence { reply, nodes: nodes.reachable_from(defence.last_node()) };
    // The search keeps the claim of the file's header, and the user's may be another.
    let smaller = layout.proof(breaker::minimize(&layout.task, &used, &|| check().is_err()), position).ok();
    let bound = |verdict: &Verdict| verdict.at_least().unwrap_or(u32::MAX);
    smaller
        .filter(|smaller| bound(&smaller.verdict) >= bound(verdict))
        .map_or_else(|| layout.proof(used, position), Ok)
}
