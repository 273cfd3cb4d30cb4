//! Seeded random `cards` files of a chosen size.

use crate::plain::{self, Cell, Evaluation};

/// SplitMix64, so that the cases never change with a dependency.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// From `low` to `high`, and often one of the two.
    fn within(&mut self, low: i32, high: i32) -> i32 {
        let any = low + self.below((high - low + 1) as usize) as i32;
        self.pick(&[low, high, any, any])
    }
}

pub fn digits((x, y): Cell) -> Option<String> {
    [x, y].iter().map(|&value| plain::alphabet().nth(value.try_into().ok()?)).collect()
}

/// A file whose envelopes grow to fill a box of `size`. The last one is exactly that large.
pub fn certificate(random: &mut Random, shape: &[Cell], size: Cell, lines: usize) -> String {
    let (mut text, mut known) = (String::new(), plain::evaluate(&[], shape));
    for line in 1..=lines {
        // Frames drift upwards, because a shift cannot be negative.
        let min = (random.within(0, 9) + 10 * line as i32, random.within(0, 9) + 10 * line as i32);
        let mut side = |full: i32| if line == lines { full } else { random.within(full.min(5), full) };
        let max = (min.0 + side(size.0) - 1, min.1 + side(size.1) - 1);
        let mut row = format!("{} {}", known.numbered.len(), combination(random, &known, (min, max), 2));
        if line == lines {
            for corner in [min, max] {
                row += &format!(" ({} {})", digits(corner).unwrap(), reference(random, &known, (min, max)));
            }
        }
        known.add_line(&plain::parse_line(&row, known.numbered.len()).unwrap());
        text += &(row + "\n");
    }
    text
}

fn combination(random: &mut Random, known: &Evaluation, (min, max): (Cell, Cell), depth: usize) -> String {
    let mut words = vec![digits((random.within(min.0, max.0), random.within(min.1, max.1))).unwrap()];
    for _ in 0..1 + random.below(4) {
        words.push(if depth > 0 && random.below(4) == 0 {
            format!("({})", combination(random, known, (min, max), depth - 1))
        } else {
            reference(random, known, (min, max))
        });
    }
    words.join(" ")
}

/// An earlier card, placed inside the box. Recent ones are the likeliest.
fn reference(random: &mut Random, known: &Evaluation, (min, max): (Cell, Cell)) -> String {
    loop {
        let number = random.below(known.numbered.len()).max(random.below(known.numbered.len()));
        let symmetry = random.below(8);
        let (first, last) = known.card(number).corners();
        let (first, last) = (plain::place(first, symmetry, (0, 0)), plain::place(last, symmetry, (0, 0)));
        let lowest = (min.0 - first.0.min(last.0), min.1 - first.1.min(last.1));
        let highest = (max.0 - first.0.max(last.0), max.1 - first.1.max(last.1));
        if lowest.0 <= highest.0 && lowest.1 <= highest.1 {
            let shift = (random.within(lowest.0, highest.0), random.within(lowest.1, highest.1));
            if let Some(shift) = digits(shift) {
                return format!("{number}:{symmetry}{shift}");
            }
        }
    }
}
