//! Finds the cards of `@four-in-a-row`: while three Breaker stones hit every card so far, it searches
//! for a card that they miss. The argument is the number of moves allowed.

use std::error::Error;
use std::ops::ControlFlow;

use snaky::search::{Settings, find, merge};
use snaky::{Cell, Certificate, Position, Question, Rejection, Shape, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let row = [3, 4, 5, 6].map(|x| Cell::new(x, 4));
    let position =
        Position::new(&Shape::snaky()).with_board(Some("10x9".parse()?))?.with_stones(&row, &[])?;
    let (mut question, mut settings) = (Question::new(position.clone()), Settings::default());
    question.max_moves = Some(std::env::args().nth(1).ok_or("give the number of moves")?.parse()?);
    settings.threads = 1;
    let (mut known, mut stones) = (Vec::new(), Vec::new());
    loop {
        question.position = position.clone().with_stones(&[], &stones)?;
        let proof = find(&question, &known, &settings, |_| ControlFlow::Continue(())).proof;
        let Some(Strategy::Maker(cards)) = proof.map(|proof| proof.strategy) else {
            return Err(format!("no card was found against {stones:?}").into());
        };
        known.push(cards);
        let text = merge(&known).ok_or("the cards do not fit one file")?;
        let mut against_any = Question::new(position.clone());
        against_any.extra_breaker_stones = 3;
        match Certificate::read(text.as_bytes(), &position.game().shapes()[0])?.verdict(&against_any) {
            Err(Rejection::Unanswered(hitting)) => stones = hitting,
            verdict => {
                eprintln!("Maker wins within {:?} moves.", verdict?.at_most());
                print!("{text}");
                return Ok(());
            }
        }
    }
}
