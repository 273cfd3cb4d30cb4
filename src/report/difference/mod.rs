//! Where two certificates first differ.

mod cards;

use serde_json::{Value, json};

use super::text::NOTABLE;
use crate::certificate::BreakerCertificate;
use crate::certificate::{CardName, Defence, Pairing, Strategy};
use crate::grid::Bounds;

/// The first place in which two files differ.
#[derive(Default)]
pub(crate) struct Difference {
    /// The card or the node in each file. Either may have none, and what concerns a whole file has neither.
    places: [Option<Place>; 2],
    /// What differs, each with a remark on each file.
    aspects: Vec<(&'static str, [String; 2])>,
}

#[derive(Clone, serde::Serialize)]
struct Place {
    #[serde(flatten)]
    name: CardName,
    line: Option<u32>,
    /// `card` or `node`.
    #[serde(skip)]
    noun: &'static str,
    /// The text of the line.
    source: Option<String>,
}

impl Difference {
    pub fn between(files: [&Strategy; 2]) -> Option<Self> {
        if !files[0].game().shape().is_congruent(files[1].game().shape()) {
            return Self::of([("shape", files.map(|file| file.game().shape().to_string()))]);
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
            _ => Self::of([("kind", files.map(|file| file.format().to_string()))]),
        }
    }

    /// The aspects whose remarks differ, if there are any.
    fn of(aspects: impl IntoIterator<Item = (&'static str, [String; 2])>) -> Option<Self> {
        let aspects: Vec<_> = aspects.into_iter().filter(|(_, [one, other])| one != other).collect();
        (!aspects.is_empty()).then(|| Self { aspects, ..Self::default() })
    }

    /// A card or a node that only one file has.
    fn missing(places: [Option<Place>; 2]) -> Self {
        let remarks =
            places.each_ref().map(|place| if place.is_some() { "has it" } else { "has none like it" });
        Self { aspects: vec![("presence", remarks.map(str::to_owned))], places }
    }

    fn place(&self) -> Option<&Place> {
        self.places.iter().flatten().next()
    }

    pub fn text(&self, labels: [&str; 2]) -> String {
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
        let sources = sources[0].zip(sources[1]).map(|(one, other)| ("text", excerpts([one, other])));
        for (aspect, remarks) in sources.iter().chain(&self.aspects) {
            text += &format!("\n{aspect}\n");
            labels
                .iter()
                .zip(remarks)
                .for_each(|(label, remark)| text += &format!("  {label:width$}  {remark}\n"));
        }
        text
    }

    pub fn json(&self) -> Value {
        json!({
            "card": self.place().map(|place| place.name.card),
            "inline": self.place().and_then(|place| place.name.inline),
            "line": self.place().and_then(|place| place.line),
            "differs": self.aspects.iter().map(|(aspect, _)| aspect).collect::<Vec<_>>(),
            "places": self.places,
        })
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
    Difference::of([("period", pairings.map(|pairing| pairing.period().to_string()))]).or_else(|| {
        Bounds::of_board(pairings[0].period()).cells().find_map(|cell| {
            let remark = |pairing: &Pairing| match pairing.partner(cell) {
                Some(partner) => format!("{cell} is paired with {partner}"),
                None => format!("{cell} is not paired"),
            };
            Difference::of([("dominoes", pairings.map(remark))])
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
            Difference { places, aspects: vec![("node", excerpts([&texts[0], &texts[1]]))] }
        })
    };
    Difference::of([("header", files.map(|file| file.header_text().trim_end().replace('\n', "; ")))])
        .or_else(|| (0..files[0].nodes.len().max(files[1].nodes.len()) as u32).find_map(differing))
}
