//! How far two files of cards overlap: the cards that they share, and those that one has in a stronger form.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::certificate::{CardName, Certificate};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Statement;
use crate::report::text::{counted, grouped};

/// The most combinations of a file that are compared at all,
const MAX_CARDS: usize = 200_000;
/// and the most pairs of them that are tried for a stronger form.
const MAX_PAIRS: usize = 50_000_000;
/// The highest cards of each kind that the words name.
const EXAMPLES: usize = 3;

/// What two files have in common. It is about what their combinations say, in any placement, and not about how
/// they are made. Each pair names a card of the first file and one of the second, and the highest come first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The combinations of each file, with the inline ones.
    pub combinations: [usize; 2],
    /// Each card of the first file that the second has too.
    pub shared: Vec<[CardName; 2]>,
    /// For each file, the further cards of the other that it has in a stronger form: with no more required
    /// stones, no more envelope and no more height. `None` if the files are too large for that.
    pub stronger: Option<[Vec<[CardName; 2]>; 2]>,
}

struct Entry<'a> {
    name: CardName,
    card: &'a Statement,
    /// Its height, and the sizes of its two sets.
    figures: [usize; 3],
    /// Its sets, in the first of their placements at (0,0).
    sets: [Vec<Cell>; 2],
}

impl Overlap {
    pub(crate) fn of(files: [&Certificate; 2]) -> Option<Self> {
        let combinations = files.map(|file| file.figures().combinations);
        let entries = combinations.iter().all(|&count| count <= MAX_CARDS).then(|| files.map(entries))?;
        let indices = entries
            .each_ref()
            .map(|own| FxHashMap::from_iter(own.iter().map(|entry| (entry.key(), entry.name))));
        let shared = entries[0]
            .iter()
            .filter_map(|entry| Some([entry.name, *indices[1].get(&entry.key())?]))
            .collect();
        let lacking = [0, 1].map(|side| {
            Vec::from_iter(entries[1 - side].iter().filter(|entry| !indices[side].contains_key(&entry.key())))
        });
        let pairs = entries[0].len() * lacking[0].len() + entries[1].len() * lacking[1].len();
        let stronger = |side: usize| {
            let pair = |weaker: &&Entry| {
                let mut names = [weaker.name; 2];
                names[side] = entries[side].iter().find(|entry| entry.implies(weaker))?.name;
                Some(names)
            };
            lacking[side].iter().filter_map(pair).collect()
        };
        Some(Self { combinations, shared, stronger: (pairs <= MAX_PAIRS).then(|| [0, 1].map(stronger)) })
    }

    pub(crate) fn text(&self, labels: [&str; 2]) -> String {
        let such_as = |pairs: &[[CardName; 2]], side: usize, word: &str| {
            let named =
                pairs.iter().take(EXAMPLES).map(|pair| format!("{} {word} {}", pair[side], pair[1 - side]));
            if pairs.is_empty() {
                String::new()
            } else {
                format!(", such as {}", Vec::from_iter(named).join(", "))
            }
        };
        let mut text = format!(
            "\noverlap, of requirement, envelope and height in any placement\n  {} of the {} of {} are among the {} of {}{}\n",
            grouped(self.shared.len()),
            counted(self.combinations[0], "combination"),
            labels[0],
            grouped(self.combinations[1]),
            labels[1],
            such_as(&self.shared, 0, "as")
        );
        let Some(stronger) = &self.stronger else {
            return text + "  the files are too large to seek stronger forms\n";
        };
        for (side, pairs) in stronger.iter().enumerate() {
            let (own, other, examples) = (labels[side], labels[1 - side], such_as(pairs, side, "for"));
            text += &format!(
                "  {own} has a stronger form of {} more of {other}{examples}\n",
                grouped(pairs.len())
            );
        }
        text
    }
}

/// A file's combinations, the highest first.
fn entries<'a>(file: &'a Certificate) -> Vec<Entry<'a>> {
    let entry = |(card, name): (&'a Statement, CardName)| {
        let Statement { requirement, envelope, height, .. } = card;
        let placed = |symmetry| {
            [requirement, envelope].map(|set| envelope.frame().to_corner(symmetry).images(set.iter()))
        };
        let sets = Symmetry::ALL.into_iter().map(placed).min()?;
        (*height > 1).then(|| Entry {
            name,
            card,
            figures: [*height as usize, requirement.len(), envelope.len()],
            sets,
        })
    };
    let mut entries: Vec<Entry> = file.derived().zip(file.names()).filter_map(entry).collect();
    entries.sort_by_key(|entry| Reverse(entry.card.height));
    entries
}

impl Entry<'_> {
    fn key(&self) -> (u32, &[Vec<Cell>; 2]) {
        (self.card.height, &self.sets)
    }

    /// Whether some placement of it asks for no more than the other, and promises as much.
    fn implies(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.card, other.card);
        let fits = |placement: Placement| {
            let frame = theirs.envelope.frame();
            frame.join(ours.envelope.frame().placed(placement)) == frame
                && ours.requirement.iter().all(|cell| theirs.requirement.contains(placement.apply(cell)))
                && ours.envelope.iter().all(|cell| theirs.envelope.contains(placement.apply(cell)))
        };
        let is_placed = || {
            let required = ours.requirement.iter().next().map(|cell| (cell, &theirs.requirement));
            let (anchor, cells) = required.unwrap_or((ours.pivot, &theirs.envelope));
            cells.iter().any(|cell| {
                Symmetry::ALL.into_iter().any(|symmetry| fits(Placement::carrying(symmetry, anchor, cell)))
            })
        };
        self.figures.iter().zip(&other.figures).all(|(ours, theirs)| ours <= theirs) && is_placed()
    }
}
