//! Four stones in a row, and the cards that win with them.

use snaky::{Cell, CellSet, Certificate, Placement, Symmetry};

/// The four stones, in a box of 10×9 cells whose lower-left cell is (0,0).
pub const ROW: [Cell; 4] = [Cell::new(3, 4), Cell::new(4, 4), Cell::new(5, 4), Cell::new(6, 4)];

fn box_cells() -> impl Iterator<Item = Cell> + Clone {
    (0..10).flat_map(|x| (0..9).map(move |y| Cell::new(x, y)))
}

/// The envelope and height of each placed card that needs only the row, and stays in the box.
pub fn winning_cards(certificate: &Certificate) -> Vec<(CellSet, u32)> {
    let whole_box = CellSet::from_cells(box_cells()).expect("the box is small");
    let mut cards = Vec::new();
    for card in certificate.derived() {
        let Some(stone) = card.requirement.iter().next() else { continue };
        for (symmetry, target) in
            Symmetry::ALL.into_iter().flat_map(|symmetry| ROW.map(|target| (symmetry, target)))
        {
            let turned = symmetry.apply(stone);
            let placement = Placement::new(symmetry, Cell::new(target.x - turned.x, target.y - turned.y));
            if card.requirement.iter().all(|cell| ROW.contains(&placement.apply(cell))) {
                let envelope =
                    card.envelope.placed(placement).filter(|envelope| envelope.is_subset(&whole_box));
                cards.extend(envelope.map(|envelope| (envelope, card.height)));
            }
        }
    }
    cards
}

/// Every way to put three Breaker stones on free cells of the box.
pub fn triples() -> Vec<[Cell; 3]> {
    let free: Vec<Cell> = box_cells().filter(|cell| !ROW.contains(cell)).collect();
    let pairs = (0..free.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs
        .flat_map(|(first, second)| (0..second).map(move |third| [third, second, first]))
        .map(|triple| triple.map(|index| free[index]))
        .collect()
}

/// The height of the lowest card that all three stones miss.
pub fn moves_against(cards: &[(CellSet, u32)], stones: [Cell; 3]) -> Option<u32> {
    cards
        .iter()
        .filter(|(envelope, _)| !stones.iter().any(|&stone| envelope.contains(stone)))
        .map(|&(_, height)| height)
        .min()
}
