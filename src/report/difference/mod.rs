//! Where two certificates first differ.

mod cards;
mod overlap;

pub use overlap::Overlap;
use serde::Serialize;

use super::text::NOTABLE;
use crate::certificate::BreakerCertificate;
use crate::certificate::{CardName, Defence, Pairing, Strategy};
use crate::grid::Bounds;

/// The first place in which two files differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The number of the card or the node, in the first file that has one.
    pub card: Option<usize>,
    /// Which inline combination of that card it is.
    pub inline: Option<usize>,
    /// That card's line.
    pub line: Option<u32>,
    /// What differs, such as `envelope`.
    pub differs: Vec<&'static str>,
    /// The card or the node in each file. Either may have none, and what concerns a whole file has neither.
    pub places: [Option<Place>; 2],
    /// For each thing that differs, a remark on each file.
    #[serde(skip)]
    remarks: Vec<[String; 2]>,
}

/// A card or a node of one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its name.
    #[serde(flatten)]
    pub name: CardName,
    /// Its line, if that is known.
    pub line: Option<u32>,
    /// The text of the line, if both files have one format.
    pub source: Option<String>,
    /// `card` or `node`.
    #[serde(skip)]
    noun: &'static str,
}

/// Something that differs, with a remark on each file.
type Aspect = (&'static str, [String; 2]);

impl Difference {
    fn new(places: [Option<Place>; 2], aspects: Vec<Aspect>) -> Self {
        let (differs, remarks) = aspects.into_iter().unzip();
        let first = places.iter().flatten().next();
        let (name, line) = (first.map(|place| place.name), first.and_then(|place| place.line));
        Self {
            card: name.map(|name| name.card),
            inline: name.and_then(|name| name.inline),
            line,
            differs,
            places,
            remarks,
        }
    }

    pub(crate) fn between(files: [&Strategy; 2]) -> Option<Self> {
        if !files[0].game().is_congruent(files[1].game()) {
            return Self::of("shape", files.map(|file| file.game().to_string()));
        }
        match files {
            [Strategy::Maker(one), Strategy::Maker(other)] => cards::first([one, other]),
            [
                Strategy::Breaker(BreakerCertificate::Pairing(one)),
                Strategy::Breaker(BreakerCertificate::Pairing(other)),
            ] => of_pairings([one, other]),
            [
                Strategy::Breaker(BreakerCertificate::Defence(one)),
                Strategy::Breaker(BreakerCertificate::Defence(other)),
            ] => of_defences([one, other]),
            _ => Self::of("kind", files.map(|file| file.format().to_string())),
        }
    }

    /// Something about the whole files, if the remarks on it differ.
    fn of(aspect: &'static str, remarks: [String; 2]) -> Option<Self> {
        (remarks[0] != remarks[1]).then(|| Self::new([None, None], vec![(aspect, remarks)]))
    }

    /// A card or a node that only one file has.
    fn missing(places: [Option<Place>; 2]) -> Self {
        let remarks =
            places.each_ref().map(|place| if place.is_some() { "has it" } else { "has none like it" });
        Self::new(places, vec![("presence", remarks.map(str::to_owned))])
    }

    pub(crate) fn text(&self, labels: [&str; 2]) -> String {
        let named = |Place { name, line, noun, .. }: &Place| {
            format!("{noun} {name}{}", line.map_or(String::new(), |line| format!(" (line {line})")))
        };
        let place = match self.places.each_ref().map(|place| place.as_ref().map(named)) {
            [Some(one), Some(other)] if one != other => format!(" first in {one} and {other}"),
            [Some(place), _] | [_, Some(place)] => format!(" first in {place}"),
            [None, None] => String::new(),
        };
        let mut text = format!("{} and {} {NOTABLE}differ{NOTABLE:#}{place}.\n", labels[0], labels[1]);
        let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let sources = self.places.each_ref().map(|place| place.as_ref()?.source.as_deref());
        let sources = sources[0].zip(sources[1]).map(|(one, other)| excerpts([one, other]));
        let sources = sources.iter().map(|remarks| (&"text", remarks));
        for (aspect, remarks) in sources.chain(self.differs.iter().zip(&self.remarks)) {
            text += &format!("\n{aspect}\n");
            labels
                .iter()
                .zip(remarks)
                .for_each(|(label, remark)| text += &format!("  {label:width$}  {remark}\n"));
        }
        text
    }
}

/// Two lines around the first word in which they differ, which is marked.
fn excerpts(lines: [&str; 2]) -> [String; 2] {
    const AROUND: usize = 4;
    let words = lines.map(|line| line.split_whitespace().collect::<Vec<_>>());
    let first = words[0].iter().zip(&words[1]).take_while(|(one, other)| one == other).count();
    words.map(|words| {
        let (start, end) = (first.saturating_sub(AROUND), words.len().min(first + AROUND + 1));
        let word = |index: usize| {
            let word = crate::format::harmless(words[index]);
            if index == first { format!("{NOTABLE}[{word}]{NOTABLE:#}") } else { word }
        };
        let dots = |cut: bool| cut.then(|| "…".to_owned());
        let shown = dots(start > 0).into_iter().chain((start..end).map(word)).chain(dots(end < words.len()));
        shown.collect::<Vec<_>>().join(" ")
    })
}

fn of_pairings(pairings: [&Pairing; 2]) -> Option<Difference> {
    Difference::of("period", pairings.map(|pairing| pairing.period().to_string())).or_else(|| {
        Bounds::of_board(pairings[0].period()).cells().find_map(|cell| {
            let remark = |pairing: &Pairing| match pairing.partner(cell) {
                Some(partner) => format!("{cell} is paired with {partner}"),
                None => format!("{cell} is not paired"),
            };
            Difference::of("dominoes", pairings.map(remark))
        })
    })
}

fn of_defences(defences: [&Defence; 2]) -> Option<Difference> {
    let files = defences.map(Defence::syntax);
    let place = |node: u32| Place {
        name: CardName { card: node as usize, inline: None },
        line: None,
        noun: "node",
        source: None,
    };
    let differing = |node: u32| {
        let places = files.map(|file| ((node as usize) < file.nodes.len()).then(|| place(node)));
        if places.iter().any(Option::is_none) {
            return Some(Difference::missing(places));
        }
        let lines = files.map(|file| file.nodes.line(node));
        (lines[0] != lines[1]).then(|| {
            let texts = files.map(|file| file.lines_text(node as usize..node as usize + 1));
            Difference::new(places, vec![("node", excerpts([&texts[0], &texts[1]]))])
        })
    };
    Difference::of("header", files.map(|file| file.header_text().trim_end().replace('\n', "; ")))
        .or_else(|| (0..files[0].nodes.len().max(files[1].nodes.len()) as u32).find_map(differing))
}
