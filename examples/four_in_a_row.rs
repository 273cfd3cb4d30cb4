//! Checks Proposition 7 of the paper, and gives it a bound: Maker, to move with four stones in a
//! row, builds Snaky if Breaker has at most three stones in the 10×9 box around them.

mod row;

use snaky::{Cell, Certificate, Shape};

const CARDS: &str = include_str!("../certificates/four-in-a-row.txt");

/// The most claims that Maker needs, or three stones that hit every card.
fn bound(cards: &str) -> Result<u32, [Cell; 3]> {
    let certificate =
        Certificate::read(cards.as_bytes(), &Shape::snaky()).expect("the cards are well formed");
    let cards = row::winning_cards(&certificate);
    row::triples()
        .into_iter()
        .try_fold(0, |bound, stones| Ok(row::moves_against(&cards, stones).ok_or(stones)?.max(bound)))
}

fn main() -> Result<(), String> {
    let moves = bound(CARDS).map_err(|stones| format!("the stones {stones:?} hit every card"))?;
    println!(
        "With four in a row, Maker builds Snaky within {moves} more moves against any three stones in the box."
    );
    Ok(())
}

#[test]
fn no_three_stones_hit_every_card() {
    assert_eq!(row::triples().len(), 86 * 85 * 84 / 6);
    assert_eq!(bound(CARDS), Ok(6));
}

#[test]
fn fewer_cards_are_not_enough() {
    let first_lines: String = CARDS.split_inclusive('\n').take(10).collect();
    assert!(bound(&first_lines).is_err());
}
