//! What a short forcing win costs in Gomoku: the search, from the bases alone, on the positions of `forcing.txt`.

use std::ops::ControlFlow;
use std::time::Instant;

use snaky::search::{Settings, find};
use snaky::{Cell, Game, Position, Question, Rules, Shapes};

/// With these far away, Breaker builds first unless every move of Maker's makes a three or a four.
const HEAD_START: [Cell; 2] = [Cell::new(100, 100), Cell::new(101, 100)];
const MOST_MOVES: u32 = 20;

fn cells(text: &str) -> Vec<Cell> {
    let cell =
        |word: &str| word.split_once(',').map(|(x, y)| Cell::new(x.parse().unwrap(), y.parse().unwrap()));
    text.split_whitespace().map(|word| cell(word).unwrap()).collect()
}

/// The milliseconds, the nodes and the moves. The time includes checking the certificate.
fn measure(game: &Game, line: &str) -> [f64; 3] {
    let (maker, breaker) = line.split_once(';').unwrap();
    let breaker = [cells(breaker), HEAD_START.into()].concat();
    let position = Position::empty(game).with_stones(&cells(maker), &breaker).unwrap();
    let (mut question, mut settings) = (Question::new(position), Settings::default());
    (question.max_moves, settings.threads) = (Some(MOST_MOVES), 1);
    let started = Instant::now();
    let finish = find(&question, &[], &settings, |_| ControlFlow::Continue(()));
    let milliseconds = 1000.0 * started.elapsed().as_secs_f64();
    let verdict = finish.proof.expect(line).strategy.verdict(&question).unwrap();
    [milliseconds, finish.nodes as f64, verdict.at_most().unwrap().into()]
}

fn main() {
    let Shapes(shapes) = "row5".parse().unwrap();
    let game = Game::new(&shapes, Rules::Strong).unwrap();
    let lines = include_str!("forcing.txt").lines().filter(|line| !line.starts_with('#'));
    let results = Vec::from_iter(lines.map(|line| measure(&game, line)));
    println!("{} positions: the median, the ninth decile and the most", results.len());
    for (column, name) in ["milliseconds", "nodes", "moves"].into_iter().enumerate() {
        let mut values = Vec::from_iter(results.iter().map(|result| result[column]));
        values.sort_by(f64::total_cmp);
        let [median, decile, most] = [5, 9, 10].map(|tenths| values[(values.len() - 1) * tenths / 10]);
        println!("{name:>12}: {median:8.1} {decile:8.1} {most:8.1}");
    }
}
