//! `prior35` and `route25`, in which every pivot is the origin.

use super::{Cell, Child, Combination, Evaluation, base, content, decimal, place};

pub fn centred_bases(shape: &[Cell]) -> Evaluation {
    Evaluation::of_bases(shape.iter().map(|&(x, y)| base(shape, (x, y)).placed(0, (-x, -y))))
}

pub fn read_prior35(text: &str, shape: &[Cell]) -> Option<Evaluation> {
    let mut evaluation = centred_bases(shape);
    for line in content(text) {
        evaluation.add_line(&prior35_row(line, evaluation.numbered.len())?);
    }
    (evaluation.combinations > 0).then_some(evaluation)
}

pub fn prior35_row(line: &str, number: usize) -> Option<Combination> {
    let mut words = line.split_whitespace();
    decimal(words.next()?).filter(|&found| found == number)?;
    let term = |word: &str| {
        let (card, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        let [letter, u, v] = rest.chars().collect::<Vec<_>>()[..] else { return None };
        Some(Child::Reference {
            card: decimal(card).filter(|&card| card < number)?,
            symmetry: "abefcdgh".find(letter)?,
            shift: (u.to_digit(10)? as i32 - 4, v.to_digit(10)? as i32 - 4),
        })
    };
    let children = words.map(term).collect::<Option<Vec<_>>>()?;
    (!children.is_empty()).then_some(Combination { pivot: (0, 0), children, guards: Default::default() })
}

pub fn read_route25(text: &str, shape: &[Cell]) -> Option<Evaluation> {
    let mut evaluation = centred_bases(shape);
    let mut announced = false;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(mark) = route25_mark(line) {
            decimal(mark).filter(|&next| next == evaluation.numbered.len())?;
            announced = true;
        } else if !line.starts_with('#') {
            evaluation.add_line(&route25_row(line, &evaluation)?);
            announced = false;
        }
    }
    (evaluation.combinations > 0 && !announced).then_some(evaluation)
}

pub fn route25_mark(line: &str) -> Option<&str> {
    let digits = line.strip_prefix('#')?.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// The row of the card that comes after those of `earlier`.
pub fn route25_row(line: &str, earlier: &Evaluation) -> Option<Combination> {
    let number = earlier.numbered.len();
    let mut values = (0..line.len()).step_by(3).map(|start| decimal(line.get(start..start + 3)?));
    let mut children = Vec::new();
    while let Some(v) = values.next() {
        let (card, r) = match v? {
            v @ 0..240 => (v / 40, v % 40),
            v @ 240..740 => (number.checked_sub(1 + (v - 240) / 100)?, (v - 240) % 100),
            v => values.next()?.map(|w| (10 * (v - 740) + w / 100, w % 100))?,
        };
        let card = Some(card).filter(|&card| card < number)?;
        let &(x, y) = earlier.card(card).requirement.iter().nth(r / 8)?;
        let symmetry = [0, 1, 2, 5, 4, 3, 6, 7][r % 8];
        children.push(Child::Reference { card, symmetry, shift: place((-x, -y), symmetry, (0, 0)) });
    }
    Some(Combination { pivot: (0, 0), children, guards: Default::default() })
}
