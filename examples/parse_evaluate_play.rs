//! The three parts of the main job, on a proof of one line that Maker builds a domino.

use snaky::play::{Board, Policy};
use snaky::{Cell, Claim, Syntax};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The parser, in src/format/cards/read.rs, turns text into pivots and children.
    let syntax = Syntax::parse("2 11 1:011 0:001", &"domino".parse()?)?;

    // The evaluator, in src/kernel/deck.rs, makes each card by a rule of src/kernel/card.rs.
    let certificate = syntax.evaluate()?;
    let last = certificate.conclusion();
    println!("The last card requires {:?}, and has the height {}.", last.requirement, last.height);
    certificate.verify(&Claim::default())?;

    // The policy, in src/play/policy.rs, claims a pivot and then follows a child that the reply misses.
    let policy = Policy::new(&certificate, Board::Plane)?;
    let mut game = policy.start();
    game.reply(Cell::new(2, 1))?;
    for step in game.steps() {
        println!("Maker claims {}, by card {}.", step.cell, step.card);
    }
    assert_eq!(game.winning_copy(), Some(vec![Cell::new(0, 1), Cell::new(1, 1)]));
    Ok(())
}
