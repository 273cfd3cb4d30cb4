//! Placing, uniting and intersecting sets of cells: `CellSet` against three plainer kinds of set.

use std::collections::{BTreeSet, HashSet};
use std::hint::black_box;
use std::time::Duration;

use bitvec::vec::BitVec;
use criterion::{BenchmarkId, Criterion};
use snaky::{Cell, CellSet, Placement, Symmetry};

/// A square board of this side, from the origin.
type Side = i32;

trait Set: Sized {
    const NAME: &str;
    fn new(side: Side, cells: &[Cell]) -> Self;
    fn cells(&self) -> BTreeSet<Cell>;
    fn place(&self, placement: Placement) -> Self;
    fn unite(&self, other: &Self) -> Self;
    fn intersect(&self, other: &Self) -> Self;
}

impl Set for CellSet {
    const NAME: &str = "CellSet";
    fn new(_: Side, cells: &[Cell]) -> Self {
        Self::from_cells(cells.iter().copied()).unwrap()
    }
    fn cells(&self) -> BTreeSet<Cell> {
        self.iter().collect()
    }
    fn place(&self, placement: Placement) -> Self {
        self.placed(placement).unwrap()
    }
    fn unite(&self, other: &Self) -> Self {
        self.union(other).unwrap()
    }
    fn intersect(&self, other: &Self) -> Self {
        self.intersection(other)
    }
}

macro_rules! standard_set {
    ($kind:ident) => {
        impl Set for $kind<Cell> {
            const NAME: &str = stringify!($kind);
            fn new(_: Side, cells: &[Cell]) -> Self {
                cells.iter().copied().collect()
            }
            fn cells(&self) -> BTreeSet<Cell> {
                self.iter().copied().collect()
            }
            fn place(&self, placement: Placement) -> Self {
                self.iter().map(|&cell| placement.apply(cell)).collect()
            }
            fn unite(&self, other: &Self) -> Self {
                self | other
            }
            fn intersect(&self, other: &Self) -> Self {
                self & other
            }
        }
    };
}
standard_set!(BTreeSet);
standard_set!(HashSet);

/// One bit for each cell of the board, read and written one at a time.
struct BitByBit {
    side: Side,
    bits: BitVec,
}

impl BitByBit {
    fn from_iter(side: Side, cells: impl Iterator<Item = Cell>) -> Self {
        let mut bits = BitVec::repeat(false, (side * side) as usize);
        cells.for_each(|cell| bits.set((cell.x * side + cell.y) as usize, true));
        Self { side, bits }
    }

    fn iter(&self) -> impl Iterator<Item = Cell> {
        self.bits.iter_ones().map(|bit| Cell::new(bit as i32 / self.side, bit as i32 % self.side))
    }

    fn merge(&self, other: &Self, merge: fn(bool, bool) -> bool) -> Self {
        let pairs = self.bits.iter().by_vals().zip(other.bits.iter().by_vals());
        Self { side: self.side, bits: pairs.map(|(ours, theirs)| merge(ours, theirs)).collect() }
    }
}

impl Set for BitByBit {
    const NAME: &str = "bitvec";
    fn new(side: Side, cells: &[Cell]) -> Self {
        Self::from_iter(side, cells.iter().copied())
    }
    fn cells(&self) -> BTreeSet<Cell> {
        self.iter().collect()
    }
    fn place(&self, placement: Placement) -> Self {
        Self::from_iter(self.side, self.iter().map(|cell| placement.apply(cell)))
    }
    fn unite(&self, other: &Self) -> Self {
        self.merge(other, |ours, theirs| ours | theirs)
    }
    fn intersect(&self, other: &Self) -> Self {
        self.merge(other, |ours, theirs| ours & theirs)
    }
}

/// Two thirds of a square that is one smaller than the board. Two of them differ in their boxes,
/// as the children of a combination do.
fn pattern(side: Side, start: i32) -> Vec<Cell> {
    let square =
        (start..start + side - 1).flat_map(|x| (start..start + side - 1).map(move |y| Cell::new(x, y)));
    square.filter(|cell| (cell.x * cell.x + cell.y + start) % 3 != 0).collect()
}

fn operations<Kind: Set>(criterion: &mut Criterion, side: Side) {
    let quarter_turn = Placement::new(Symmetry::ALL[5], Cell::new(side - 1, 0));
    let [one, other] = [0, 1].map(|start| Kind::new(side, &pattern(side, start)));
    let [plain_one, plain_other] = [0, 1].map(|start| BTreeSet::from_iter(pattern(side, start)));
    let mut measure = |name: &str, expected: BTreeSet<Cell>, operation: &dyn Fn(&Kind, &Kind) -> Kind| {
        assert_eq!(operation(&one, &other).cells(), expected);
        criterion
            .benchmark_group(format!("sets/{name}"))
            .bench_function(BenchmarkId::new(Kind::NAME, side), |bencher| {
                bencher.iter(|| operation(black_box(&one), black_box(&other)))
            });
    };
    let turned = plain_one.iter().map(|cell| Cell::new(side - 1 - cell.y, cell.x)).collect();
    measure("place", turned, &|one, _| one.place(black_box(quarter_turn)));
    measure("unite", &plain_one | &plain_other, &Kind::unite);
    measure("intersect", &plain_one & &plain_other, &Kind::intersect);
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(200));
    let mut criterion =
        brief.measurement_time(Duration::from_millis(600)).nresamples(10_000).configure_from_args();
    for side in [8, 17, 64] {
        operations::<CellSet>(&mut criterion, side);
        operations::<BTreeSet<Cell>>(&mut criterion, side);
        operations::<HashSet<Cell>>(&mut criterion, side);
        operations::<BitByBit>(&mut criterion, side);
    }
    criterion.final_summary();
}
