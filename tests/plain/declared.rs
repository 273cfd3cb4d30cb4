//! `cards-txt-v1`, checked by the format's own rules. Nothing here uses the combination rule.

use std::collections::{BTreeMap, BTreeSet};

use super::{Card, Cell, Evaluation, Set, content, place};

/// A card's index, a symmetry as `cards` numbers it, and a shift.
type Hint = (i32, usize, Cell);

struct Numbers(std::vec::IntoIter<i32>);

impl Numbers {
    fn one(&mut self) -> Option<i32> {
        self.0.next()
    }

    fn count(&mut self) -> Option<u32> {
        self.one()?.try_into().ok()
    }

    fn cell(&mut self) -> Option<Cell> {
        Some((self.one()?, self.one()?))
    }

    fn set(&mut self) -> Option<Set> {
        (0..self.count()?).map(|_| self.cell()).collect()
    }

    fn hint(&mut self) -> Option<Hint> {
        Some((self.one()?, *[0, 2, 5, 1, 6, 4, 3, 7].get(self.count()? as usize)?, self.cell()?))
    }
}

/// The declared cards, and the root as the header places it, if every declaration holds.
pub fn read(text: &str, shape: &[Cell]) -> Option<(Evaluation, Card)> {
    let mut words = content(text).flat_map(str::split_whitespace);
    words.next().filter(|&word| word == "snaky-cards-txt-v1")?;
    let numbers = words.map(|word| word.parse().ok().filter(|_| !word.starts_with('+')));
    let mut numbers = Numbers(numbers.collect::<Option<Vec<_>>>()?.into_iter());
    let (rows, columns, root) = (numbers.count()?, numbers.count()?, numbers.hint()?);

    let (mut cards, mut hints) = (Vec::new(), Vec::new());
    while !numbers.0.as_slice().is_empty() {
        let (height, pivot) = (numbers.count()?, numbers.cell()?);
        cards.push(Card { height, pivot, requirement: numbers.set()?, envelope: numbers.set()? });
        // The key `None` stands for the replies outside the envelope.
        let mut by_reply = BTreeMap::new();
        if *numbers.0.as_slice().first()? == -1 {
            numbers.one();
        } else {
            by_reply.insert(None, numbers.hint()?);
        }
        for _ in 0..numbers.count()? {
            let (reply, hint) = (numbers.cell()?, numbers.hint()?);
            by_reply.entry(Some(reply)).or_insert(hint);
        }
        hints.push(by_reply);
    }

    let placed =
        |(card, symmetry, shift): Hint| Some(cards.get(usize::try_from(card).ok()?)?.placed(symmetry, shift));
    let mut evaluation = Evaluation::of_bases(cards.iter().cloned());
    for (card, by_reply) in cards.iter().zip(&hints) {
        require(card.height >= 1 && card.envelope.contains(&card.pivot))?;
        let mut owned = card.requirement.clone();
        owned.insert(card.pivot);
        if holds_copy(&owned, shape) {
            continue;
        }
        let mut distinct = BTreeSet::new();
        for reply in card.replies().map(Some).chain([None]) {
            let hint = *by_reply.get(&reply)?;
            let child = placed(hint)?;
            require(child.height < card.height)?;
            require(child.requirement.is_subset(&owned) && child.envelope.is_subset(&card.envelope))?;
            require(reply.is_none_or(|reply| !child.envelope.contains(&reply)))?;
            distinct.insert(hint);
            evaluation.reply_classes += 1;
        }
        evaluation.combinations += 1;
        evaluation.references += distinct.len();
    }

    let root = placed(root)?;
    let (min, max) = root.corners();
    require(min.0 >= 0 && min.1 >= 0 && max.0 < columns as i32 && max.1 < rows as i32)?;
    require(2 * u64::from(root.height) <= u64::from(rows) * u64::from(columns))?;
    Some((evaluation, root))
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn holds_copy(cells: &Set, shape: &[Cell]) -> bool {
    let from_first = |&(x, y): &Cell| (x - shape[0].0, y - shape[0].1);
    cells.iter().any(|&first| {
        (0..8).any(|symmetry| {
            shape.iter().all(|cell| cells.contains(&place(from_first(cell), symmetry, first)))
        })
    })
}
