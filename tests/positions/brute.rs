//! The game on a real board of at most 32 cells, solved by trying everything.

use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Game {
    pub shape: &'static str,
    pub width: i32,
    pub height: i32,
    pub maker: Vec<(i32, i32)>,
    pub breaker: Vec<(i32, i32)>,
    pub breaker_starts: bool,
}

/// The value of a game that Maker never wins.
pub const NEVER: u32 = 99;

impl Game {
    /// In the form that `Desk::run` takes.
    pub fn flags(&self) -> String {
        let list = |cells: &[(i32, i32)]| cells.iter().map(|(x, y)| format!("{x},{y};")).collect::<String>();
        let turn = if self.breaker_starts { "breaker" } else { "maker" };
        let (shape, maker, breaker) = (self.shape, list(&self.maker), list(&self.breaker));
        format!(
            "--shape {shape} --board {}x{} --maker-stones ;{maker} --breaker-stones ;{breaker} --to-move {turn}",
            self.width, self.height
        )
    }

    /// The game after the player to move has claimed a free cell, and the claims that this cost Maker.
    pub fn after(&self, cell: &serde_json::Value) -> (Self, u32) {
        let (mut next, cell) =
            (self.clone(), (cell[0].as_i64().unwrap() as i32, cell[1].as_i64().unwrap() as i32));
        assert!(
            self.bit(cell).is_some() && !self.maker.contains(&cell) && !self.breaker.contains(&cell),
            "{cell:?} in {self:?}"
        );
        if self.breaker_starts { &mut next.breaker } else { &mut next.maker }.push(cell);
        next.breaker_starts = !self.breaker_starts;
        (next, u32::from(!self.breaker_starts))
    }

    /// The claims that Maker needs, if Breaker first gets `extra` more stones.
    pub fn value(&self, extra: u32) -> u32 {
        let mask = |cells: &[(i32, i32)]| cells.iter().fold(0, |mask, &cell| mask | self.bit(cell).unwrap());
        let (maker, breaker) = (mask(&self.maker), mask(&self.breaker));
        let lacking = self.copies().into_iter().filter(|copy| copy & breaker == 0).map(|copy| copy & !maker);
        value(lacking.collect(), extra + u32::from(self.breaker_starts), &mut HashMap::new())
    }

    fn bit(&self, (x, y): (i32, i32)) -> Option<u32> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| 1 << (x * self.height + y))
    }

    fn copies(&self) -> Vec<u32> {
        let shape: snaky::Shape = self.shape.parse().unwrap();
        let mut cells: Vec<(i32, i32)> = shape.cells().iter().map(|cell| (cell.x, cell.y)).collect();
        let mut copies = Vec::new();
        for turn in 0..8 {
            cells.iter_mut().for_each(|(x, y)| (*x, *y) = if turn == 4 { (*y, *x) } else { (-*y, *x) });
            for (right, up) in (0..self.width).flat_map(|x| (0..self.height).map(move |y| (x, y))) {
                copies.extend(
                    cells.iter().try_fold(0, |copy, &(x, y)| Some(copy | self.bit((x + right, y + up))?)),
                );
            }
        }
        copies
    }
}

/// `lacking` has the free cells of each open copy. Breaker puts `stones`, and then Maker claims.
fn value(mut lacking: Vec<u32>, stones: u32, known: &mut HashMap<(Vec<u32>, u32), u32>) -> u32 {
    lacking.sort_unstable();
    lacking.dedup();
    // A copy that lacks all that another does adds nothing.
    let all = lacking.clone();
    lacking.retain(|&copy| !all.iter().any(|&other| other < copy && other & !copy == 0));
    match lacking.first() {
        None => return NEVER,
        Some(0) => return 0,
        Some(_) if stones == 0 && lacking.iter().any(|copy| copy.count_ones() == 1) => return 1,
        Some(_) => {}
    }
    if let Some(&value) = known.get(&(lacking.clone(), stones)) {
        return value;
    }
    let threat = lacking.iter().copied().find(|copy| copy.count_ones() == 1);
    let useful = threat.unwrap_or(lacking.iter().fold(0, |all, copy| all | copy));
    let mut best = if stones > 0 { 0 } else { NEVER };
    let fewest = lacking.iter().map(|copy| copy.count_ones()).min().unwrap();
    for cell in (0..32).map(|bit| 1 << bit).filter(|cell| useful & cell != 0) {
        if stones == 0 && best > fewest {
            best = best.min(1 + value(lacking.iter().map(|copy| copy & !cell).collect(), 1, known));
        } else if stones > 0 && best < NEVER {
            best = best.max(value(
                lacking.iter().copied().filter(|copy| copy & cell == 0).collect(),
                stones - 1,
                known,
            ));
        }
    }
    known.insert((lacking, stones), best);
    best
}

#[test]
#[ignore = "slow"]
fn it_gives_the_published_values_of_small_shapes() {
    for (shape, side, moves) in crate::common::WINNERS.into_iter().filter(|&(_, side, _)| side <= 4) {
        let game = |side: u32| Game {
            shape,
            width: side as i32,
            height: side as i32,
            maker: vec![],
            breaker: vec![],
            breaker_starts: false,
        };
        assert_eq!([game(side).value(0), game(side - 1).value(0)], [moves, NEVER], "{shape}");
    }
}
