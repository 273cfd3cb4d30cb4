//! Cell sets against `BTreeSet`, at every size and on both sides of every tile boundary.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use snaky::{Cell, CellSet, Placement, Shape, ShapeError, Symmetry};

fn pack(cells: &BTreeSet<Cell>) -> CellSet {
    CellSet::from_cells(cells.iter().copied()).unwrap()
}

fn unpack(set: &CellSet) -> Vec<Cell> {
    set.iter().collect()
}

fn within_limits(cells: &BTreeSet<Cell>) -> bool {
    [|cell: &Cell| cell.x, |cell: &Cell| cell.y].iter().all(|axis| {
        let (least, most) =
            (cells.iter().map(axis).min().unwrap_or(0), cells.iter().map(axis).max().unwrap_or(0));
        most - least < 64 && least >= -1000 && most <= 1000
    })
}

fn any_cells() -> impl Strategy<Value = BTreeSet<Cell>> {
    let side = || prop_oneof![1..=64, prop::sample::select(vec![1, 7, 8, 9, 15, 16, 17, 32, 33, 63, 64])];
    (side(), side(), -12..12, -12..12).prop_flat_map(|(width, height, left, bottom)| {
        let cell = (left..left + width, bottom..bottom + height).prop_map(|(x, y)| Cell::new(x, y));
        prop::collection::vec(cell, 0..200).prop_map(BTreeSet::from_iter)
    })
}

fn any_placement() -> impl Strategy<Value = Placement> {
    (0..8_usize, -1020..1020, -1020..1020)
        .prop_map(|(symmetry, x, y)| Placement::new(Symmetry::ALL[symmetry], Cell::new(x, y)))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn a_set_holds_its_cells_in_order(cells in any_cells(), x in -14..78, y in -14..78) {
        let set = pack(&cells);
        prop_assert!(set.iter().eq(cells.iter().copied()));
        prop_assert_eq!((set.len(), set.is_empty()), (cells.len(), cells.is_empty()));
        prop_assert_eq!(set.contains(Cell::new(x, y)), cells.contains(&Cell::new(x, y)));
    }

    #[test]
    fn placing_moves_every_cell_or_meets_a_limit(cells in any_cells(), placement in any_placement()) {
        let image: BTreeSet<Cell> = cells.iter().map(|&cell| placement.apply(cell)).collect();
        let expected = within_limits(&image).then(|| Vec::from_iter(image));
        prop_assert_eq!(pack(&cells).placed(placement).as_ref().map(unpack), expected);
    }

    #[test]
    fn the_algebra_is_that_of_sets(one in any_cells(), other in any_cells()) {
        let (left, right) = (pack(&one), pack(&other));
        let union = &one | &other;
        prop_assert_eq!(left.union(&right).as_ref().map(unpack), within_limits(&union).then(|| Vec::from_iter(union)));
        prop_assert_eq!(unpack(&left.intersection(&right)), Vec::from_iter(&one & &other));
        prop_assert_eq!(unpack(&left.difference(&right)), Vec::from_iter(&one - &other));
        prop_assert_eq!((left.is_subset(&right), left == right), (one.is_subset(&other), one == other));
        prop_assert_eq!(left.intersection(&right), right.intersection(&left));
    }

    #[test]
    fn placements_compose_and_invert(first in any_placement(), second in any_placement(), x in -9..9, y in -9..9) {
        let cell = Cell::new(x, y);
        prop_assert_eq!(second.after(first).apply(cell), second.apply(first.apply(cell)));
        prop_assert_eq!(first.inverse().after(first), Placement::IDENTITY);
    }
}

#[test]
fn symmetries_are_numbered_as_in_the_cards_format() {
    let images = [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];
    assert_eq!(
        Symmetry::ALL.map(|symmetry| symmetry.apply(Cell::new(1, 2))),
        images.map(|(x, y)| Cell::new(x, y))
    );
}

#[test]
fn the_ends_of_the_integers_are_refused_without_overflow() {
    let ends = [Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX)];
    let set = CellSet::from_cells([Cell::new(1, 1)]).unwrap();
    assert_eq!(CellSet::from_cells(ends), None);
    assert_eq!(Shape::new(ends), Err(ShapeError::TooWide(ends[0], ends[1])));
    for end in ends {
        assert!(!set.contains(end));
        assert_eq!(Shape::new([end]), "monomino".parse());
        assert!(Symmetry::ALL.iter().all(|&symmetry| set.placed(Placement::new(symmetry, end)).is_none()));
    }
}
