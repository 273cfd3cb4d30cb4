//! Finding the cards that fit a position.
//!
//! Each card is entered in every orientation, in a trie over its requirement: the cells in order,
//! each taken relative to the first, the anchor. A query walks the subsets of Maker's stones that
//! the trie knows. The bucket at the end of each path rejects most cards that touch a Breaker stone,
//! and the columns of the envelope settle the rest.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bucket::{Bucket, Entry, WINDOW_SIDE, Window};
use super::memo::{Memo, mark};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Child, Game, NodeId, Statement};
use crate::search::board::{Plane, SIDE, Spot, scramble};

#[derive(Default)]
pub(crate) struct Index {
    /// The trie. A branch's key is the hash of the path to it.
    branches: FxHashMap<u64, Branch>,
    /// The cards that require no stone.
    openings: Bucket,
    /// The envelopes of all entries, each shifted to the corner of its box.
    columns: Vec<u32>,
    entries: usize,
    keeps_dominated: bool,
    /// Whether a card differs from its mirror image even where their sets agree, as gains may.
    keeps_symmetric: bool,
    /// Counts the cards entered, over every rebuilding of the index.
    clock: u32,
}

#[derive(Default)]
struct Branch {
    /// One bit for each next step, shared between steps that are far apart.
    steps: u64,
    /// Of the cards here or further on,
    onward: Summary,
    /// and of those here.
    here: Summary,
    bucket: Bucket,
}

/// What may rule out a set of cards at once.
#[derive(Clone, Copy)]
struct Summary {
    /// The part of the window that they all need.
    core: Window,
    lowest: u32,
    /// When the last was entered.
    newest: u32,
}

impl Default for Summary {
    fn default() -> Self {
        Self { core: Window::WHOLE, lowest: u32::MAX, newest: 0 }
    }
}

impl Summary {
    fn add(&mut self, entry: &Entry, time: u32) {
        let (core, lowest) = (self.core.intersection(entry.window), self.lowest.min(entry.height.into()));
        *self = Self { core, lowest, newest: time };
    }

    #[inline(always)]
    fn may_fit(&self, open: Window, max_height: u32) -> bool {
        (self.lowest <= max_height) & self.core.is_subset(open)
    }
}

/// A card in a place where Maker owns its requirement and Breaker nothing in its envelope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fit {
    pub node: NodeId,
    pub height: u32,
    symmetry: Symmetry,
    corner: Spot,
    first_column: u32,
    width: u8,
}

impl Fit {
    /// The placement that puts the card here.
    pub fn child(&self, statement: &Statement) -> Child {
        let to_origin = statement.envelope.frame().to_corner(self.symmetry);
        Child { node: self.node, placement: Placement::shift_by(self.corner.cell()).after(to_origin) }
    }
}

/// Some of Maker's stones that the trie may know, by their indices.
#[derive(Clone, Copy)]
struct Path {
    key: u64,
    first: u16,
    last: u16,
    marks: u32,
}

/// A stone's place relative to the anchor.
#[derive(Clone, Copy)]
struct Offset(Cell);

impl Offset {
    #[inline(always)]
    fn between(anchor: Cell, cell: Cell) -> Self {
        Self(Cell::new(cell.x - anchor.x, cell.y - anchor.y))
    }

    /// Its bit in [`Branch::steps`].
    #[inline(always)]
    fn bit(self) -> u64 {
        1 << ((self.0.x * WINDOW_SIDE + self.0.y) & 63)
    }

    /// The key of the branch one step further.
    #[inline(always)]
    fn follow(self, key: u64) -> u64 {
        scramble(key ^ (self.0.x * 2 * SIDE as i32 + self.0.y) as u64)
    }
}

/// Reads these numbers, only to bring them into the cache.
#[inline(always)]
fn fetch(numbers: impl Iterator<Item = u32>) {
    std::hint::black_box(numbers.fold(0, |all, number| all ^ number));
}

impl Index {
    /// In the strong game no card is dropped, since the sets alone do not say which is the better.
    pub fn new(game: &Game, keeps_dominated: bool) -> Self {
        Self {
            keeps_dominated: keeps_dominated || game.both_build(),
            keeps_symmetric: game.both_build(),
            ..Self::default()
        }
    }

    /// An empty index, to which every card will be newer than this one's memos.
    pub fn emptied(&self) -> Self {
        Self {
            keeps_dominated: self.keeps_dominated,
            keeps_symmetric: self.keeps_symmetric,
            clock: self.clock,
            ..Self::default()
        }
    }

    /// Enters a card that fits the frame, and drops those with the same requirement that it makes
    /// needless.
    pub fn insert(&mut self, node: NodeId, statement: &Statement) {
        let envelope: Vec<Cell> = statement.envelope.iter().collect();
        let requirement: SmallVec<[Cell; 16]> = statement.requirement.iter().collect();
        for symmetry in Symmetry::ALL {
            let to_corner = statement.envelope.frame().to_corner(symmetry);
            let bounds = statement.envelope.frame().placed(to_corner);
            let plane: Plane = envelope.iter().map(|&cell| Spot::at(to_corner.apply(cell))).collect();
            let mut stones: SmallVec<[Cell; 16]> =
                requirement.iter().map(|&cell| to_corner.apply(cell)).collect();
            stones.sort_unstable();
            let (anchor, size) = (stones.first().copied().unwrap_or_default(), bounds.size());
            let entry = Entry {
                window: Window::around(&plane.0, anchor),
                node,
                first_column: self.columns.len() as u32,
                height: statement.height as u16,
                symmetry,
                size: [size.width as u8, size.height as u8],
                anchor: [anchor.x as u8, anchor.y as u8],
            };
            self.columns.extend(&plane.0[..size.width as usize]);
            if !self.enter(entry, &stones) {
                self.columns.truncate(entry.first_column as usize);
                if symmetry == Symmetry::default() {
                    break;
                }
            }
        }
        self.clock = self.clock.saturating_add(1);
    }

    fn enter(&mut self, entry: Entry, stones: &[Cell]) -> bool {
        let mut key = 0;
        for index in 0..stones.len() {
            let branch = self.branches.entry(key).or_default();
            branch.onward.add(&entry, self.clock);
            if let Some(&next) = stones.get(index + 1) {
                let offset = Offset::between(stones[0], next);
                (key, branch.steps) = (offset.follow(key), branch.steps | offset.bit());
            } else {
                branch.here.add(&entry, self.clock);
            }
        }
        let bucket = match self.branches.get_mut(&key) {
            Some(branch) if !stones.is_empty() => &mut branch.bucket,
            _ => &mut self.openings,
        };
        // A symmetric card would otherwise be entered twice.
        let is_symmetric = !self.keeps_symmetric || entry.height == 1;
        let may_replace = |old: &&Entry| !self.keeps_dominated || (old.node == entry.node && is_symmetric);
        if bucket.entries().iter().filter(may_replace).any(|old| old.dominates(&entry, &self.columns)) {
            return false;
        }
        self.entries -= bucket.entries().len();
        bucket.remove_if(|old| !self.keeps_dominated && entry.dominates(old, &self.columns));
        bucket.push(entry);
        self.entries += bucket.entries().len();
        true
    }

    /// The cards of at most this height that fit, and a memo of them.
    pub fn fits(&self, maker: &Plane, open: &Plane, max_height: u32, memo: Memo) -> (Vec<Fit>, Memo) {
        let stones: SmallVec<[Cell; 32]> = maker.iter().map(Spot::cell).collect();
        let windows: SmallVec<[Window; 32]> =
            stones.iter().map(|&anchor| Window::around(&open.0, anchor)).collect();
        // The number of stones that a path can pass and still take a new one.
        let to_new = stones.iter().rposition(|&stone| memo.is_new(mark(stone))).unwrap_or(0);
        // Most of the time goes to waiting for memory. So the walk takes a level at a time, and
        // fetches in tight loops, where the processor can wait for many addresses at once.
        let mut paths: Vec<Path> = Vec::with_capacity(128);
        let single = |(first, &stone)| Path { key: 0, first, last: first, marks: mark(stone) };
        paths.extend((0..).zip(&stones).map(single));
        let (mut level, mut ends) = (Vec::with_capacity(128), Vec::with_capacity(128));
        while !paths.is_empty() {
            level.extend(paths.drain(..).filter_map(|path| Some((path, self.branches.get(&path.key)?))));
            fetch(level.iter().map(|(_, branch)| branch.onward.lowest ^ branch.here.lowest));
            for (Path { key, first, last, marks }, branch) in level.drain(..) {
                let window = windows[first as usize];
                if !branch.onward.may_fit(window, max_height) {
                    continue;
                }
                let anchor = stones[first as usize];
                for (last, &cell) in (last + 1..).zip(&stones[last as usize + 1..]) {
                    let (offset, marks) = (Offset::between(anchor, cell), marks | mark(cell));
                    let may_lead_on = usize::from(last) < to_new || memo.allows(marks, branch.onward.newest);
                    if branch.steps & offset.bit() != 0 && may_lead_on {
                        paths.push(Path { key: offset.follow(key), first, last, marks });
                    }
                }
                if memo.allows(marks, branch.here.newest) && branch.here.may_fit(window, max_height) {
                    ends.push(((first as usize, marks), &branch.bucket));
                }
            }
        }
        fetch(ends.iter().map(|(_, bucket)| bucket.first_read()));
        let (mut near_fits, mut barred) = (Vec::with_capacity(128), Vec::new());
        for ((first, marks), bucket) in ends {
            bucket.within(windows[first], &mut barred, |entry| near_fits.push((entry, stones[first], marks)));
        }
        near_fits.retain(|(entry, ..)| u32::from(entry.height) <= max_height);
        fetch(near_fits.iter().map(|(entry, ..)| entry.columns(&self.columns)[0]));
        let (mut fits, mut used) = (Vec::new(), 0);
        for (entry, anchor, marks) in near_fits {
            if let Some(fit) = self.place(entry, anchor, open) {
                used |= marks;
                fits.push(fit);
            }
        }
        // A card that needs no stone is sought only where there is none, as it may lie anywhere.
        if stones.is_empty() {
            for entry in self.openings.entries().iter().filter(|entry| u32::from(entry.height) <= max_height)
            {
                fits.extend(
                    (!Plane::EMPTY).iter().filter_map(|corner| self.place(entry, corner.cell(), open)),
                );
            }
        }
        (fits, Memo::new(self.clock, used))
    }

    #[inline(always)]
    fn place(&self, entry: &Entry, anchor: Cell, open: &Plane) -> Option<Fit> {
        let (x, y) = (anchor.x - i32::from(entry.anchor[0]), anchor.y - i32::from(entry.anchor[1]));
        let [width, height] = entry.size.map(i32::from);
        if x < 0 || y < 0 || x + width > SIDE as i32 || y + height > SIDE as i32 {
            return None;
        }
        let columns = entry.columns(&self.columns).iter().zip(&open.0[x as usize..]);
        (columns.fold(0, |blocked, (column, open)| blocked | (column << y & !open)) == 0).then(|| Fit {
            node: entry.node,
            height: entry.height.into(),
            symmetry: entry.symmetry,
            corner: Spot::at(Cell::new(x, y)),
            first_column: entry.first_column,
            width: entry.size[0],
        })
    }

    #[inline]
    pub fn envelope(&self, fit: &Fit) -> Plane {
        let (mut plane, corner) = (Plane::EMPTY, fit.corner.cell());
        let columns = &self.columns[fit.first_column as usize..][..fit.width.into()];
        for (placed, column) in plane.0[corner.x as usize..].iter_mut().zip(columns) {
            *placed = column << corner.y;
        }
        plane
    }

    /// The cards that are entered, each at least once.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let buckets = self.branches.values().map(|branch| &branch.bucket).chain([&self.openings]);
        buckets.flat_map(Bucket::entries).map(|entry| entry.node)
    }

    /// The memory in use, with room for the largest part to double.
    pub fn bytes(&self) -> usize {
        3 * self.branches.capacity() * size_of::<(u64, Branch)>()
            + 3 * self.entries * size_of::<Entry>()
            + 4 * self.columns.capacity()
    }
}
