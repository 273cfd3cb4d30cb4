//! Finds the cards of `certificates/four-in-a-row.txt`: while three Breaker stones hit every card so
//! far, it searches for a card that they miss. The argument is the number of moves allowed.

mod row;

use std::error::Error;

use snaky::search::{Settings, merge, prove};
use snaky::{Certificate, Claim, Shape, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let moves: u32 = std::env::args().nth(1).ok_or("give the number of moves")?.parse()?;
    let (shape, mut claim, mut settings) = (Shape::snaky(), Claim::default(), Settings::default());
    (claim.max_moves, claim.board, claim.maker_stones) =
        (Some(moves), Some(Size { width: 10, height: 9 }), row::ROW.into());
    settings.threads = 1;
    let (mut found, mut cards) = (Vec::new(), Vec::new());
    // Stones near the row are the hardest, and their cards serve against many others.
    let mut triples = row::triples();
    triples.sort_by_key(|stones| {
        stones.iter().map(|stone| (2 * stone.x - 9).abs() + 3 * (stone.y - 4).abs()).sum::<i32>()
    });
    for stones in triples {
        if row::moves_against(&cards, stones).is_none() {
            claim.breaker_stones = stones.into();
            let text = prove(&shape, &claim, &found, &settings)
                .certificate
                .ok_or(format!("no card found against {stones:?}"))?;
            let certificate = Certificate::read(text.as_bytes(), &shape)?;
            cards.extend(row::winning_cards(&certificate));
            found.push(certificate);
        }
    }
    print!("{}", merge(&found).ok_or("the cards do not fit one file")?);
    Ok(())
}
