//! The strong game's rule for cards: how far each copy of Breaker's may grow while a card is played.
//!
//! With its gains g a card promises more. If also every copy C on the board that has no stone of
//! Maker's lacks more than g(C) cells for Breaker, then Maker has a copy before Breaker has one.

use super::cells::{Bounds, Cell, Placement, Shape, Symmetry};
use super::{Child, Deck, Game, NodeId};

/// The gains of a deck's cards.
#[derive(Clone, Debug)]
pub(crate) struct Race {
    forms: Vec<Form>,
    /// The most columns or rows by which a copy can reach beyond a box that it meets.
    margin: i32,
    cards: Vec<Gains>,
}

/// One way in which a shape can lie. Every copy is a shift of exactly one form.
#[derive(Clone, Debug)]
struct Form {
    /// Sorted, in a box that starts at (0,0).
    cells: Vec<Cell>,
    bounds: Bounds,
    /// The form that each symmetry makes of it.
    turned: [u8; 8],
}

/// A copy, as its form and the lower-left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub form: u8,
    pub corner: Cell,
}

#[derive(Clone, Debug)]
struct Gains {
    /// The gain of every copy that misses the envelope.
    order: u32,
    /// The gain of each copy in the window that meets the envelope, and 0 for the others.
    table: Box<[u8]>,
    window: Window,
}

impl Race {
    pub(super) fn new(game: &Game) -> Self {
        let all = game.forms();
        let form = |cells: &Vec<Cell>| {
            let bounds = Bounds::around(cells.iter().copied()).expect("a shape has cells");
            let turned = Symmetry::ALL.map(|symmetry| {
                let image = bounds.to_corner(symmetry).images(cells.iter().copied());
                all.iter().position(|other| *other == image).expect("every image is a form") as u8
            });
            Form { cells: cells.clone(), bounds, turned }
        };
        Self {
            forms: all.iter().map(form).collect(),
            margin: game.longest_side() as i32 - 1,
            cards: Vec::new(),
        }
    }

    /// Works out the gains of the deck's next card, and returns the memory that they take.
    pub(super) fn add(&mut self, deck: &Deck) -> usize {
        let gains = self.combine(deck, self.len());
        let bytes = size_of::<Gains>() + size_of_val(&*gains.table);
        self.cards.push(gains);
        bytes
    }

    /// Child i gets the replies Rᵢ that earlier children leave, and that miss its envelope and guards T′ᵢ.
    /// Unless Breaker is sure to lack more than gᵢ(C) cells of C there, C may gain as much, and one more if
    /// it meets Rᵢ. A base has no children, and so no gains.
    fn combine(&self, deck: &Deck, node: NodeId) -> Gains {
        let card = deck.statement(node);
        let window = Window::around(card.envelope.frame(), self);
        let counts = |set: &[u8]| window.counts(&self.forms, set);
        let (mut gains, mut order) = (vec![0; self.forms.len() * window.corners], 0);
        let mut unanswered = vec![1; window.cells];
        for (index, &child) in deck.children(node).iter().enumerate() {
            let own = deck.statement(child.node).envelope.iter().map(|cell| child.placement.apply(cell));
            let envelope = window.with(vec![0; window.cells], own);
            let guarded = window.with(envelope.clone(), deck.guards(node, index));
            let replies = zip(&unanswered, &guarded, |unanswered, guarded| unanswered & !guarded);
            unanswered = zip(&unanswered, &guarded, |unanswered, guarded| unanswered & guarded);

            let far = self.order(child.node).min(Shape::MAX_CELLS as u32) as u8;
            let mut child_gains = counts(&envelope);
            child_gains.iter_mut().for_each(|gain| *gain = if *gain == 0 { far } else { 0 });
            self.table(child, 1).for_each(|(site, gain)| child_gains[window.index(site)] = gain);

            let cells = counts(&guarded).into_iter().zip(counts(&replies));
            for ((gain, child_gain), (guarded, replies)) in gains.iter_mut().zip(child_gains).zip(cells) {
                *gain = (*gain).max(if child_gain >= guarded { child_gain + replies.min(1) } else { 0 });
            }
            order = order.max(self.order(child.node) + u32::from(index == 0));
        }
        // Maker blocks a copy that meets the requirement or the pivot. And since Breaker owns nothing in the
        // envelope, a gain below a copy's cells there asks for nothing.
        let blocked =
            counts(&window.with(vec![0; window.cells], card.requirement.iter().chain([card.pivot])));
        let inside = counts(&window.with(vec![0; window.cells], card.envelope.iter()));
        for ((gain, blocked), inside) in gains.iter_mut().zip(blocked).zip(inside) {
            let is_kept = blocked == 0 && (1..=*gain).contains(&inside);
            *gain = if is_kept { (*gain).min(Shape::MAX_CELLS as u8) } else { 0 };
        }
        Gains { order, table: gains.into(), window }
    }

    /// The number of cards that have their gains.
    pub(super) fn len(&self) -> NodeId {
        self.cards.len() as NodeId
    }

    /// The cells of copies that are counted to work out a card's gains.
    pub(super) fn work(&self, deck: &Deck, node: NodeId) -> u64 {
        let cells: usize = self.forms.iter().map(|form| form.cells.len()).sum();
        let corners = Window::around(deck.statement(node).envelope.frame(), self).corners;
        (cells * corners) as u64 * (3 * deck.children(node).len() as u64 + 2)
    }

    /// The most replies outside a card's envelope that one game can hold.
    pub fn order(&self, node: NodeId) -> u32 {
        self.cards[node as usize].order
    }

    /// The greatest gain of any copy.
    pub fn most(&self, node: NodeId) -> u32 {
        let Gains { order, table, .. } = &self.cards[node as usize];
        table.iter().copied().max().map_or(*order, |gain| u32::from(gain).max(*order))
    }

    /// The copies that meet a placed card's envelope and have a gain of at least `least`, each with that gain.
    pub fn table(&self, card: Child, least: u8) -> impl Iterator<Item = (Site, u8)> {
        let Gains { table, window, .. } = &self.cards[card.node as usize];
        let listed = table.iter().enumerate().filter(move |&(_, &gain)| gain >= least.max(1));
        listed.map(move |(index, &gain)| (self.placed(window.site(index), card.placement), gain))
    }

    /// The gain of a copy that meets a card's envelope, in the card's own frame.
    #[inline]
    pub fn gain(&self, node: NodeId, site: Site) -> u8 {
        let Gains { table, window, .. } = &self.cards[node as usize];
        table[window.index(site)]
    }

    #[inline]
    pub fn placed(&self, Site { form, corner }: Site, placement: Placement) -> Site {
        let Form { bounds, turned, .. } = &self.forms[usize::from(form)];
        let lying = Bounds { min: corner, max: Placement::shift_by(corner).apply(bounds.max) };
        Site { form: turned[placement.symmetry.number()], corner: lying.placed(placement).min }
    }

    /// A copy's cells, sorted.
    #[inline]
    pub fn cells(&self, Site { form, corner }: Site) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.forms[usize::from(form)].cells.iter().map(move |&cell| Placement::shift_by(corner).apply(cell))
    }
}

/// A box with a margin, in which a set of cells is a list of zeros and ones, column by column. A copy that
/// leaves the top of the box goes on in the next column's margin, whose cells are just as much outside.
#[derive(Clone, Debug)]
struct Window {
    origin: Cell,
    rows: usize,
    /// The places where a copy that meets the box can have its corner,
    corners: usize,
    /// and where it can have a cell.
    cells: usize,
}

impl Window {
    fn around(frame: Bounds, race: &Race) -> Self {
        let (origin, margin) =
            (Cell::new(frame.min.x - race.margin, frame.min.y - race.margin), race.margin as usize);
        let (columns, rows) = (frame.size().width as usize + margin, frame.size().height as usize + margin);
        Self { origin, rows, corners: columns * rows, cells: (columns + margin + 1) * rows }
    }

    fn place(&self, cell: Cell) -> usize {
        (cell.x - self.origin.x) as usize * self.rows + (cell.y - self.origin.y) as usize
    }

    /// A set with some more cells of the box.
    fn with(&self, mut set: Vec<u8>, cells: impl Iterator<Item = Cell>) -> Vec<u8> {
        cells.for_each(|cell| set[self.place(cell)] = 1);
        set
    }

    /// For each copy, how many cells it has in a set.
    fn counts(&self, forms: &[Form], set: &[u8]) -> Vec<u8> {
        let mut counts = vec![0_u8; forms.len() * self.corners];
        for (form, counts) in forms.iter().zip(counts.chunks_mut(self.corners)) {
            for cell in &form.cells {
                let members = &set[cell.x as usize * self.rows + cell.y as usize..][..self.corners];
                counts
                    .iter_mut()
                    .zip(members)
                    .for_each(|(count, member)| *count = count.wrapping_add(*member));
            }
        }
        counts
    }

    fn index(&self, Site { form, corner }: Site) -> usize {
        usize::from(form) * self.corners + self.place(corner)
    }

    fn site(&self, index: usize) -> Site {
        let (form, place) = (index / self.corners, index % self.corners);
        let (x, y) = ((place / self.rows) as i32, (place % self.rows) as i32);
        Site { form: form as u8, corner: Cell::new(self.origin.x + x, self.origin.y + y) }
    }
}

fn zip(first: &[u8], second: &[u8], formula: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    first.iter().zip(second).map(|(&first, &second)| formula(first, second)).collect()
}
