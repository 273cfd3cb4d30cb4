//! Looking at one position: is it won by known cards, or is it lost?

mod hints;
mod ordering;

use super::library::cover::{Cover, lowest_cover, must_play};
use super::library::matching::Fit;
use super::library::memo::Memo;
use super::library::{Library, Win};
use crate::kernel::{Child, Game};
use crate::search::board::{Plane, Player, Position, Spot, scramble};
use crate::search::guide::{Activations, Graph, Guide};
use crate::search::tuning::hints::SLACK;
use crate::search::tuning::ordering::SYMMETRIC_STONES;
use hints::Hints;

pub(crate) enum Finding {
    /// This card wins, with Maker to move.
    Card(Child),
    /// Every reply misses one of these cards.
    Cover(Cover),
    /// Maker cannot win in time.
    Lost,
    Open(Choices),
}

pub(crate) struct Choices {
    /// The guide's chance that Maker wins. It is not asked when the reply is forced.
    pub estimate: Option<f32>,
    /// Every move that is worth trying.
    pub region: Plane,
    /// The most promising of them, best first, each with its chance of being the best.
    pub moves: Vec<(Spot, f32)>,
    /// The claims by which known cards nearly win.
    pub hinted: Vec<Spot>,
    pub memo: Memo,
}

impl Choices {
    fn new(region: Plane, memo: Memo) -> Self {
        Self { estimate: None, region, moves: Vec::new(), hinted: Vec::new(), memo }
    }
}

/// One thread's means of looking at positions.
pub(crate) struct Examiner<'a> {
    guide: &'a Guide,
    /// Whether the guide knows this game's copies by their exact patterns.
    exact: bool,
    seed: u64,
    /// Cards that are too slow by up to this many claims still serve as hints.
    pub slack: u32,
    /// Cards that reach into this wall still serve as hints.
    pub wall: Plane,
    /// The key of a position that is also matched against the cards that need no stone. Below it, such a
    /// card would have won earlier in the line.
    pub root: Option<u64>,
    /// The replies that need an answer there.
    pub root_replies: Plane,
    /// The key of a position whose moves are shuffled, so that self-play tries unlikely ones too.
    pub shuffled: Option<u64>,
    /// Whether Maker aims to win sooner than is needed, where that looks easy.
    pub hurries: bool,
    hints: Hints,
    graph: Graph,
    activations: Activations,
}

impl<'a> Examiner<'a> {
    pub fn new(guide: &'a Guide, game: &Game, seed: u64) -> Self {
        Self {
            guide,
            exact: guide.knows(game),
            seed: scramble(seed),
            // A card that is too slow says little about a race.
            slack: if game.both_build() { 0 } else { SLACK },
            root_replies: !Plane::EMPTY,
            wall: Plane::EMPTY,
            root: None,
            shuffled: None,
            hurries: false,
            hints: Hints::default(),
            graph: Graph::new(game),
            activations: Activations::default(),
        }
    }

    /// What the library alone says. An open position comes with its region, and no moves yet.
    /// A memo must come from this position or one before it, under the same `wall` and `slack`.
    pub fn consult(&mut self, library: &Library, position: &Position, memo: Memo) -> Finding {
        self.graph.survey.take(position);
        if self.graph.survey.hopeless {
            return Finding::Lost;
        }
        let (stones, open) = (&self.graph.survey.live_stones, position.open | self.wall);
        let (mut fits, memo) =
            library.fits_since(memo, stones, &open, position.claims_allowed() + self.slack);
        if self.root == Some(position.key()) && !stones.is_empty() {
            fits.extend(library.fits(&Plane::EMPTY, &position.open, position.claims_left));
        }
        if !self.wall.is_empty() {
            // The further a card reaches into the wall, the slower it counts.
            for fit in &mut fits {
                let outside = (library.index().envelope(fit) & self.wall).len();
                if outside > 0 {
                    fit.height = fit.height.max(position.claims_allowed()) + 1 + outside.ilog2() / 2;
                }
            }
        }
        let slow: Vec<Fit> = fits.extract_if(.., |fit| fit.height > position.claims_allowed()).collect();
        let rival = self.graph.survey.pursuit();
        let mut region = position.free();
        self.graph.region = Plane::EMPTY;
        if position.to_move == Player::Maker {
            let wins = |fit: &&Fit| {
                rival.is_none() || library.spoilers_of(fit, library.index().envelope(fit), rival).is_some()
            };
            let cost = |fit: &&Fit| {
                let order = library.deck().race().map(|race| race.order(fit.node));
                (order, fit.height, library.deck().statement(fit.node).envelope.len())
            };
            if let Some(fit) = fits.iter().filter(wins).min_by_key(cost) {
                return Finding::Card(library.place(fit));
            }
            region = region & self.graph.survey.useful;
        } else {
            let replies = self.replies(position);
            region = must_play(library, &fits, replies, rival);
            if region.is_empty() {
                return lowest_cover(library, fits, [replies, position.free()], rival)
                    .map_or(Finding::Lost, Finding::Cover);
            } else if region != replies || (rival.is_none() && !fits.is_empty()) {
                self.graph.region = region;
            }
        }
        self.hints = Hints::new(library, position, slow, region);
        if position.maker.len() <= SYMMETRIC_STONES {
            region = position.distinct(region, rival.is_some());
        }
        if region.is_empty() || position.claims_left == 0 {
            return Finding::Lost;
        }
        Finding::Open(Choices::new(region, memo))
    }

    /// The replies that a proof must answer.
    fn replies(&self, position: &Position) -> Plane {
        if self.root != Some(position.key()) || self.root_replies == !Plane::EMPTY {
            return position.replies();
        }
        // A far reply that is asked for by name is one in the weak game too.
        self.root_replies & position.free().with(Spot::OUT_OF_REACH)
    }

    /// The replies of those that known cards do not answer, with Breaker to move.
    pub fn open_replies(&mut self, library: &Library, position: &Position) -> Plane {
        self.graph.survey.take(position);
        let fits = library.fits(&position.maker, &position.open, position.claims_left);
        must_play(library, &fits, self.replies(position), self.graph.survey.pursuit())
    }

    /// A card's [spoilers](Library::spoilers) in a position where its sets fit.
    pub fn spoilers(&mut self, library: &Library, position: &Position, win: &Win) -> Option<Plane> {
        library.spoilers(win.child, win.envelope, self.graph.survey.take_rival(position))
    }

    /// The replies that known cards leave Breaker, as the guide is told them.
    pub fn forced_region(&mut self, library: &Library, position: &Position) -> Plane {
        let open = position.to_move == Player::Breaker
            && matches!(self.consult(library, position, Memo::default()), Finding::Open(_));
        if open { self.graph.region } else { Plane::EMPTY }
    }

    /// A claim after which known cards answer every reply, with those cards.
    pub fn winning_claim(
        &mut self,
        library: &Library,
        position: &Position,
        claims: impl IntoIterator<Item = Spot>,
    ) -> Option<(Spot, Cover)> {
        self.graph.survey.take(position);
        claims.into_iter().find_map(|claim| {
            let (mut stones, mut next) = (self.graph.survey.live_stones, *position);
            stones.insert(claim);
            let fits = library.fits(&stones, &position.open, position.claims_left.checked_sub(1)?);
            next.play(claim);
            let rival = self.graph.survey.take_rival(&next);
            must_play(library, &fits, next.replies(), rival).is_empty().then_some(())?;
            Some((claim, lowest_cover(library, fits, [next.replies(), next.free()], rival)?))
        })
    }
}
