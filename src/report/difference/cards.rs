//! The first card of one file that the other lacks.
//!
//! Formats number, order and shift the same cards differently, so cards are matched by what they say.

use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};

use super::{Difference, Place};
use crate::certificate::{CardName, Certificate, Format};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Child, Exhibit, NodeId, PlacedCard};
use crate::report::text::cell_list;

type Digest = [u8; 32];

struct File<'a> {
    certificate: &'a Certificate,
    names: Vec<CardName>,
    /// For each node: what it says, as seen from its pivot.
    digests: Vec<Digest>,
    /// The nodes that are compared, in the order of the file's lines.
    order: Vec<NodeId>,
    /// Whether children are compared too.
    whole: bool,
}

pub(super) fn first(certificates: [&Certificate; 2]) -> Option<Difference> {
    // That format lists bases of its own, and only the children that a card needs.
    let [one, other] = certificates.map(|certificate| certificate.format() == Format::CardsTxtV1);
    let files = certificates.map(|certificate| File::new(certificate, one == other));
    let [ours, theirs] =
        files.each_ref().map(|file| file.order.iter().map(|&node| file.digests[node as usize]));
    let agreed = ours.zip(theirs).take_while(|(one, other)| one == other).count();
    let mut lacking = [files[0].first_not_in(&files[1], agreed), files[1].first_not_in(&files[0], agreed)];
    // A damaged card may happen to equal a later one, which must not hide it.
    if lacking.contains(&Some(agreed)) && lacking.iter().all(Option::is_some) {
        lacking = [Some(agreed); 2];
    }
    let nodes = [0, 1].map(|side| lacking[side].map(|place| files[side].order[place]));
    let places = |nodes: [Option<NodeId>; 2]| [0, 1].map(|side| Some(files[side].place(nodes[side]?)));
    match nodes {
        [Some(one), Some(other)] => {
            let aspects = aspects(&files, [files[0].card(one), files[1].card(other)], true);
            Some(Difference { places: places(nodes), aspects })
        }
        [None, None] => {
            let roots = certificates.map(|certificate| certificate.as_written(certificate.exhibit()));
            let (nodes, pinned) = (
                roots.each_ref().map(|root| Some(root.source.node)),
                certificates.map(Certificate::is_placed_by_comment),
            );
            let aspects = aspects(&files, roots, pinned == [false; 2]);
            (!aspects.is_empty()).then(|| Difference { places: places(nodes), aspects })
        }
        _ => Some(Difference::missing(places(nodes))),
    }
}

impl<'a> File<'a> {
    fn new(certificate: &'a Certificate, whole: bool) -> Self {
        let (names, deck) = (certificate.names(), certificate.deck());
        let nodes = 0..names.len() as NodeId;
        let mut order: Vec<NodeId> =
            nodes.clone().filter(|&node| whole || !deck.children(node).is_empty()).collect();
        order.sort_by_key(|&node| names[node as usize].card);
        let mut file = Self { certificate, names, digests: Vec::new(), order, whole };
        for node in nodes {
            let (card, mut hash) = (file.card(node), Sha256::new());
            let from_pivot = |cell: &Cell| [cell.x - card.pivot.x, cell.y - card.pivot.y];
            let sizes = [card.height as i32, card.requirement.len() as i32, card.envelope.len() as i32];
            let cells = card.requirement.iter().chain(&card.envelope).flat_map(from_pivot);
            hash.update(bytemuck::cast_slice(&sizes.into_iter().chain(cells).collect::<Vec<i32>>()));
            for (digest, symmetry, pivot) in file.children(&card) {
                let [x, y] = from_pivot(&pivot);
                hash.update(digest);
                hash.update(bytemuck::cast_slice(&[symmetry.number() as i32, x, y]));
            }
            file.digests.push(hash.finalize().into());
        }
        file
    }

    /// The last card is turned as the file's header turns it, since other formats can only write it so.
    fn card(&self, node: NodeId) -> PlacedCard {
        let (certificate, root) = (self.certificate, self.certificate.exhibit());
        if node == root.card.node && !self.whole {
            let placement = Placement::new(root.card.placement.symmetry, Cell::default());
            return certificate.as_written(Exhibit { card: Child { node, placement }, ..root });
        }
        certificate.written(self.names[node as usize].card, node)
    }

    /// Each child that is compared, by what it says, how it is turned, and where its pivot lies.
    fn children(&self, card: &PlacedCard) -> Vec<(Digest, Symmetry, Cell)> {
        let deck = self.certificate.deck();
        let described = deck.children(card.source.node).iter().filter(|_| self.whole).map(|child| {
            let placement = card.source.placement.after(child.placement);
            (
                self.digests[child.node as usize],
                placement.symmetry,
                placement.apply(deck.statement(child.node).pivot),
            )
        });
        let mut children: Vec<_> = described.collect();
        children.sort_unstable();
        children
    }

    /// The first place in the order, from `start` on, whose card has no equal left in the other file.
    fn first_not_in(&self, other: &Self, start: usize) -> Option<usize> {
        let mut left: FxHashMap<&Digest, u32> = FxHashMap::default();
        other.order[start..]
            .iter()
            .for_each(|&node| *left.entry(&other.digests[node as usize]).or_default() += 1);
        (start..self.order.len()).find(|&place| {
            let equals =
                left.get_mut(&self.digests[self.order[place] as usize]).filter(|equals| **equals > 0);
            equals.map(|equals| *equals -= 1).is_none()
        })
    }

    fn place(&self, node: NodeId) -> Place {
        let (name, certificate) = (self.names[node as usize], self.certificate);
        let source = certificate.source_line(name.card).filter(|_| self.whole).map(str::to_owned);
        Place { name, line: certificate.numbered()[name.card].line, noun: "card", source }
    }
}

/// What differs. If the second card `may_shift`, it is compared where it lies or with the pivots
/// together, whichever leaves less to say.
fn aspects(files: &[File; 2], cards: [PlacedCard; 2], may_shift: bool) -> Vec<(&'static str, [String; 2])> {
    let compared = |shift: Placement| {
        let onto = [shift.inverse(), shift];
        let only = |set: fn(&PlacedCard) -> &Vec<Cell>| {
            let extra = [0, 1].map(|side| {
                let shared =
                    |cell: Cell| set(&cards[1 - side]).binary_search(&onto[side].apply(cell)).is_ok();
                set(&cards[side]).iter().copied().filter(|&cell| !shared(cell)).collect::<Vec<_>>()
            });
            let remark = |cells: Vec<Cell>| {
                if cells.is_empty() {
                    "has no more".to_owned()
                } else {
                    format!("also has {}", cell_list(cells))
                }
            };
            extra.iter().any(|cells| !cells.is_empty()).then(|| extra.map(remark))
        };
        let children = [0, 1].map(|side| files[side].children(&cards[side]));
        let moved =
            children[1].iter().map(|&(digest, symmetry, pivot)| (digest, symmetry, shift.apply(pivot)));
        let counts = children.each_ref().map(|children| format!("{} in all", children.len()));
        let aspects = [
            (
                "pivot",
                (shift.apply(cards[1].pivot) != cards[0].pivot)
                    .then(|| cards.each_ref().map(|card| card.pivot.to_string())),
            ),
            ("requirement", only(|card| &card.requirement)),
            ("envelope", only(|card| &card.envelope)),
            (
                "height",
                (cards[0].height != cards[1].height)
                    .then(|| cards.each_ref().map(|card| card.height.to_string())),
            ),
            ("children", (!moved.eq(children[0].iter().copied())).then_some(counts)),
        ];
        aspects.into_iter().filter_map(|(aspect, remarks)| Some((aspect, remarks?))).collect::<Vec<_>>()
    };
    let together =
        may_shift.then(|| Placement::carrying(Symmetry::default(), cards[1].pivot, cards[0].pivot));
    let length = |aspects: &Vec<(_, [String; 2])>| {
        aspects.iter().flat_map(|(_, remarks)| remarks).map(String::len).sum::<usize>()
    };
    [Placement::IDENTITY].into_iter().chain(together).map(compared).min_by_key(length).unwrap_or_default()
}
