//! The first card of one file that the other lacks.
//!
//! Formats number, order and place the same cards differently, so cards are matched by what they say.

use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};

use super::{Aspect, Difference, Place};
use crate::certificate::{CardName, Certificate, RootChoice};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Child, NodeId, PlacedCard};
use crate::report::text::cell_list;

type Digest = [u8; 32];

struct File<'a> {
    certificate: &'a Certificate,
    names: Vec<CardName>,
    /// For each node: what it says, as seen from its pivot.
    digests: Vec<Digest>,
    /// The nodes that are compared, in the order of the file's lines.
    order: Vec<NodeId>,
    /// The other file has the same format, so bases, children and the way a card is turned count too.
    strict: bool,
    /// The game is the strong one, or a file has guards. So children count in any format, and in order.
    ordered: bool,
}

/// A child, as it is compared.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    digest: Digest,
    /// How it is turned. Between formats its envelope says that.
    symmetry: Symmetry,
    pivot: Cell,
    envelope: Vec<Cell>,
    guards: Vec<Cell>,
}

pub(super) fn first(certificates: [&Certificate; 2]) -> Option<Difference> {
    let strict = certificates[0].format() == certificates[1].format();
    let ordered = certificates.iter().any(|file| file.game().both_build() || file.deck().has_guards());
    let files = certificates.map(|certificate| File::new(certificate, strict, ordered));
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
            Some(Difference::new(places(nodes), aspects))
        }
        [None, None] => {
            let roots = certificates.map(|certificate| certificate.as_written(certificate.exhibit()));
            let (nodes, pinned) = (
                roots.each_ref().map(|root| Some(root.source.node)),
                certificates.map(|file| file.root_choice() == RootChoice::Comment),
            );
            let aspects = aspects(&files, roots, pinned == [false; 2]);
            (!aspects.is_empty()).then(|| Difference::new(places(nodes), aspects))
        }
        _ => Some(Difference::missing(places(nodes))),
    }
}

impl<'a> File<'a> {
    fn new(certificate: &'a Certificate, strict: bool, ordered: bool) -> Self {
        let mut file = Self {
            certificate,
            names: certificate.names(),
            digests: Vec::new(),
            order: Vec::new(),
            strict,
            ordered,
        };
        for node in 0..file.names.len() as NodeId {
            let card = file.card(node);
            let digest = file.symmetries().iter().map(|&symmetry| file.digest(&card, symmetry)).min();
            file.digests.extend(digest);
            file.order.extend((strict || card.height > 1).then_some(node));
        }
        file.order.sort_by_key(|&node| file.names[node as usize].card);
        file
    }

    /// Those that make no difference.
    fn symmetries(&self) -> &'static [Symmetry] {
        &Symmetry::ALL[..if self.strict { 1 } else { 8 }]
    }

    fn digest(&self, card: &PlacedCard, symmetry: Symmetry) -> Digest {
        let (placement, mut hash) =
            (Placement::carrying(symmetry, card.pivot, Cell::default()), Sha256::new());
        let from_pivot = |&cell: &Cell| [placement.apply(cell).x, placement.apply(cell).y];
        hash.update(bytemuck::cast_slice(&[
            card.height,
            card.requirement.len() as u32,
            card.envelope.len() as u32,
        ]));
        for set in [&card.requirement, &card.envelope] {
            let mut cells: Vec<_> = set.iter().map(from_pivot).collect();
            cells.sort_unstable();
            hash.update(bytemuck::cast_slice(&cells));
        }
        for Use { digest, symmetry, pivot, envelope, guards } in self.children(card, placement) {
            hash.update(digest);
            hash.update(bytemuck::cast_slice(&[symmetry.number(), envelope.len(), guards.len()]));
            for cell in [pivot].iter().chain(&envelope).chain(&guards) {
                hash.update(bytemuck::cast_slice(&[cell.x, cell.y]));
            }
        }
        hash.finalize().into()
    }

    fn card(&self, node: NodeId) -> PlacedCard {
        self.certificate.as_written(self.certificate.exhibit_node(self.names[node as usize].card, node))
    }

    /// Each child that is compared, once the card has been moved.
    fn children(&self, card: &PlacedCard, moved: Placement) -> Vec<Use> {
        let (deck, node, frame) =
            (self.certificate.deck(), card.source.node, moved.after(card.source.placement));
        let compared = deck.children(node).iter().enumerate().filter(|_| self.strict || self.ordered);
        let described = compared.map(|(index, child)| {
            let (placement, statement) = (frame.after(child.placement), deck.statement(child.node));
            let mut guards = frame.images(deck.guards(node, index));
            guards.dedup();
            Use {
                digest: self.digests[child.node as usize],
                symmetry: if self.strict { placement.symmetry } else { Symmetry::default() },
                pivot: placement.apply(statement.pivot),
                envelope: if self.strict { Vec::new() } else { placement.images(statement.envelope.iter()) },
                guards,
            }
        });
        let mut children: Vec<Use> = described.collect();
        if !self.ordered {
            children.sort_unstable();
        }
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
        let source = certificate.source_line(name.card).filter(|_| self.strict).map(str::to_owned);
        Place { name, line: certificate.numbered()[name.card].line, noun: "card", source }
    }
}

/// What differs. If the second card `may_move`, it is compared where it lies or with the pivots
/// together, whichever leaves less to say.
fn aspects(files: &[File; 2], cards: [PlacedCard; 2], may_move: bool) -> Vec<Aspect> {
    let compared = |placement: Placement| {
        let onto = [placement.inverse(), placement];
        let only = |set: fn(&PlacedCard) -> &Vec<Cell>| {
            let extra = [0, 1].map(|side| {
                let shared =
                    |cell: Cell| set(&cards[1 - side]).binary_search(&onto[side].apply(cell)).is_ok();
                // Both lists are in the first card's coordinates, so that no cell can be in both.
                let extra = set(&cards[side]).iter().copied().filter(|&cell| !shared(cell));
                [Placement::IDENTITY, placement][side].images(extra)
            });
            let remark = |cells: Vec<Cell>| {
                if cells.is_empty() {
                    "has no more".to_owned()
                } else {
                    format!("also has {}", cell_list(cells))
                }
            };
            let is_moved = placement != Placement::IDENTITY && !extra[1].is_empty();
            let frame = if is_moved { ", once it is moved onto the other card" } else { "" };
            let remarks = extra.iter().any(|cells| !cells.is_empty()).then(|| extra.map(remark));
            remarks.map(|[first, second]| [first, second + frame])
        };
        let moves = [Placement::IDENTITY, placement];
        let children = [0, 1].map(|side| files[side].children(&cards[side], moves[side]));
        let aspects = [
            (
                "pivot",
                (placement.apply(cards[1].pivot) != cards[0].pivot)
                    .then(|| cards.each_ref().map(|card| card.pivot.to_string())),
            ),
            ("requirement", only(|card| &card.requirement)),
            ("envelope", only(|card| &card.envelope)),
            (
                "height",
                (cards[0].height != cards[1].height)
                    .then(|| cards.each_ref().map(|card| card.height.to_string())),
            ),
        ];
        let aspects = aspects.into_iter().filter_map(|(aspect, remarks)| Some((aspect, remarks?)));
        aspects.chain(of_children(files, &cards, children)).collect::<Vec<_>>()
    };
    let together = files[0].symmetries().iter().filter(|_| may_move);
    let together = together.map(|&symmetry| Placement::carrying(symmetry, cards[1].pivot, cards[0].pivot));
    let length = |aspects: &Vec<Aspect>| {
        // Where the same children lie in the same places, the cards do too.
        let misplaced = aspects.iter().filter(|(aspect, _)| !matches!(*aspect, "order" | "guards"));
        misplaced.flat_map(|(_, remarks)| remarks).map(String::len).sum::<usize>()
    };
    [Placement::IDENTITY].into_iter().chain(together).map(compared).min_by_key(length).unwrap_or_default()
}

/// How the children differ: in what they are, or else in their order, or else in their guards.
fn of_children(files: &[File; 2], cards: &[PlacedCard; 2], children: [Vec<Use>; 2]) -> Option<Aspect> {
    let first_unlike =
        |[one, other]: &[Vec<Use>; 2]| one.iter().zip(other).position(|(one, other)| one != other);
    let unguarded = |child: &Use| Use { guards: Vec::new(), ..child.clone() };
    let in_order = children.each_ref().map(|children| children.iter().map(unguarded).collect::<Vec<_>>());
    let mut sorted = in_order.clone();
    sorted.iter_mut().for_each(|children| children.sort_unstable());
    if sorted[0] != sorted[1] {
        let remark = |side: usize| {
            let own = sorted[side].iter().find(|child| sorted[1 - side].binary_search(child).is_err());
            let own = own.map(|child| format!(", with one of its own whose pivot is {}", child.pivot));
            format!("{} in all{}", sorted[side].len(), own.unwrap_or_default())
        };
        return Some(("children", [0, 1].map(remark)));
    }
    let reordered = first_unlike(&in_order);
    let index = reordered.or_else(|| first_unlike(&children))?;
    let remarks = [0, 1].map(|side| {
        let (deck, Child { node, placement }) = (files[side].certificate.deck(), cards[side].source);
        let child = deck.children(node)[index];
        let Placement { symmetry, shift } = placement.after(child.placement);
        let what = match reordered {
            Some(_) => format!(
                "is card {}, symmetry {}, shift {shift}",
                files[side].names[child.node as usize],
                symmetry.number()
            ),
            None => format!("has {}", cell_list(placement.images(deck.guards(node, index)))),
        };
        format!("child {} {what}", index + 1)
    });
    Some((if reordered.is_some() { "order" } else { "guards" }, remarks))
}
