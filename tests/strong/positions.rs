//! Seeded positions of small shapes, in which Breaker has stones near and far. The kernel must agree with the
//! plain checker, and what it passes must be won by brute force and before the referee.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use serde_json::json;
use snaky::commands::{self, Source, VerifyOptions};
use snaky::play::Breaker;
use snaky::{FirstReplies, Player, Question, Rejection, Strategy};

use crate::brute::maker_wins;
use crate::files::{File, assert_never_loses, cells};
use crate::plain::strong::{Checker, Misfit, Placed, Position, copies_through, holds_copy};
use crate::plain::{Cell, Evaluation, Set};
use crate::{Random, Tally, seeded};

const OPPONENTS: [Breaker; 3] = [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial];

/// Some card of a file, in a position that it mostly suits in the weak game.
#[derive(Debug)]
struct Case {
    file: File,
    evaluation: Evaluation,
    card: Placed,
    /// It places that card.
    comment: String,
    position: Position,
}

impl Case {
    /// Neither player has a copy, even once Maker has the pivot.
    fn random(random: &mut Random, needs_stones: bool) -> Self {
        std::iter::repeat_with(|| Self::attempt(random, needs_stones)).flatten().next().unwrap()
    }

    fn attempt(random: &mut Random, needs_stones: bool) -> Option<Self> {
        let mut file = File::built_in(["I3", "V3", "L4", "L4", "T4", "T4", "S4", "I4", "N5"].choose(random)?);
        (0..random.random_range(0..4)).for_each(|_| file.mutate(random));
        let on_plane = random.random_bool(0.25);
        if on_plane && needs_stones {
            let evaluation = file.evaluate();
            let has_requirement = |&line: &usize| {
                evaluation.nodes[..=evaluation.numbered[file.shape.len() + line]]
                    .iter()
                    .all(|card| !card.requirement.is_empty())
            };
            file.lines.truncate((0..file.lines.len()).take_while(has_requirement).count());
        }
        let evaluation = file.evaluate();
        let number = (file.shape.len()..evaluation.numbered.len()).choose(random)?;
        let (node, symmetry) = (evaluation.numbered[number], random.random_range(0..8));
        let (min, max) = evaluation.nodes[node].placed(symmetry, (0, 0)).corners();
        let [left, right, bottom, top] = [(); 4].map(|()| *[0, 0, 0, 0, 1, 1, 2, 4].choose(random).unwrap());
        let (width, height) = (left + max.0 - min.0 + 1 + right, bottom + max.1 - min.1 + 1 + top);
        let shift = (left - min.0, bottom - min.1);
        let card = evaluation.nodes[node].placed(symmetry, shift);

        let mut position = Position {
            board: (!on_plane).then_some((width, height)),
            maker: card.requirement,
            breaker: Set::new(),
        };
        let anywhere = |random: &mut Random| {
            let far = if on_plane && random.random_bool(0.3) { -900_000 } else { 0 };
            (far + random.random_range(0..width), random.random_range(0..height))
        };
        // Breaker's stones are parts of copies, so that they matter.
        for _ in 0..random.random_range(0..=3) {
            let mut copies = copies_through(&file.shape, &Set::from([anywhere(random)]));
            copies.retain(|copy| {
                copy.iter().all(|&cell| position.is_on_board(cell) && !position.maker.contains(&cell))
            });
            let Some(mut copy) = copies.into_iter().choose(random) else { continue };
            copy.retain(|cell| !card.envelope.contains(cell) || random.random_bool(0.01));
            copy.shuffle(random);
            position.breaker.extend(copy.iter().take(random.random_range(1..file.shape.len())));
        }
        for _ in 0..random.random_range(0..=2) {
            let stone = anywhere(random);
            position.maker.extend((position.is_free(stone) && stone != card.pivot).then_some(stone));
        }
        let with_pivot = position.maker.iter().copied().chain([card.pivot]).collect();
        let is_over = holds_copy(&file.shape, &with_pivot) || holds_copy(&file.shape, &position.breaker);
        let comment =
            format!("# placement: card {number}, symmetry {symmetry}, shift {},{}\n", shift.0, shift.1);
        let card = (!is_over && position.is_free(card.pivot)).then(|| Placed::new(node, symmetry, shift))?;
        Some(Self { file, evaluation, card, comment, position })
    }

    fn start(&self) -> (Arc<Strategy>, Checker<'_>, String) {
        let context =
            format!("{:?}\n{}{}{:?}", self.file.shape, self.file.text(), self.comment, self.position);
        (self.file.read(&self.comment), Checker::new(&self.evaluation, &self.file.shape), context)
    }

    fn pivot(&self) -> Cell {
        self.card.cell(self.evaluation.nodes[self.card.node].pivot)
    }

    fn after_pivot(&self) -> Position {
        Position {
            maker: self.position.maker.iter().copied().chain([self.pivot()]).collect(),
            ..self.position.clone()
        }
    }

    /// `None` if the board is too large.
    fn is_won(&self, position: &Position, breaker_starts: bool, claims: u32) -> Option<bool> {
        let most = if claims <= 3 {
            64
        } else if claims == 4 {
            36
        } else {
            20
        };
        let is_small = position.board.is_some_and(|(width, height)| width * height <= most);
        is_small.then(|| maker_wins(&self.file.shape, position, breaker_starts, claims))
    }

    /// Whether `verify` shows a lost game. If it does, that is legal, and Breaker alone has a copy at its end.
    fn shows_lost_game(&self, question: &Question, context: &str) -> bool {
        let typed = |cells: &[snaky::Cell]| json!(cells).to_string();
        let (position, replies) = (&question.position, &question.first_replies);
        let mut flags = json!({
            "shape": self.file.game.shapes()[0].picture(),
            "game": "strong",
            "board": position.board().map(|size| format!("{}x{}", size.width, size.height)),
            "maker_stones": typed(position.maker_stones()),
            "breaker_stones": typed(position.breaker_stones()),
        });
        match replies {
            Some(FirstReplies::Only(cells)) => flags["first_replies"] = typed(cells).into(),
            Some(FirstReplies::Except(cells)) => flags["except_first_replies"] = typed(cells).into(),
            None => {}
        }
        let options: VerifyOptions = serde_json::from_value(flags).unwrap();
        let source = Source::Bytes((self.file.text() + &self.comment).into_bytes().into());
        let Some(game) = commands::verify(&source, &options).unwrap().refutation else { return false };
        let mut end = self.position.clone();
        for (claim, reply) in game.maker.iter().zip(game.breaker.iter().flatten()) {
            assert!(!holds_copy(&self.file.shape, &end.breaker), "{context}");
            for (cell, is_makers) in [((claim.x, claim.y), true), ((reply.x, reply.y), false)] {
                assert!(end.is_free(cell), "{context}");
                if is_makers { &mut end.maker } else { &mut end.breaker }.insert(cell);
            }
        }
        let first = game.breaker[0].unwrap();
        assert!(!matches!(replies, Some(FirstReplies::Only(cells)) if !cells.contains(&first)), "{context}");
        assert!(!matches!(replies, Some(FirstReplies::Except(cells)) if cells.contains(&first)), "{context}");
        assert_eq!(
            [&end.maker, &end.breaker].map(|stones| holds_copy(&self.file.shape, stones)),
            [false, true],
            "{context}"
        );
        true
    }
}

fn misfit(rejection: &Rejection) -> Misfit {
    if matches!(rejection, Rejection::BreakerBuildsFirst(_)) { Misfit::Outrun } else { Misfit::Blocked }
}

fn with_maker_to_move(seed: u64, cases: usize) {
    let (mut random, mut tally) = (seeded(seed), Tally::default());
    for _ in 0..cases {
        let case = Case::random(&mut random, false);
        let ((strategy, mut checker, context), position) = (case.start(), &case.position);
        let mut expected = checker.fits(&case.card, position);
        if position.board.is_some() && position.maker.is_empty() && position.breaker.is_empty() {
            let anywhere = checker.placements(case.card.node, position);
            expected = anywhere
                .iter()
                .map(|card| checker.fits(card, position))
                .find(Result::is_ok)
                .unwrap_or(expected);
        }
        let question = case.file.question(position);
        let verdict = strategy.verdict(&question);
        assert_eq!(verdict.as_ref().map(drop).map_err(misfit), expected, "{context}");
        let height = case.evaluation.nodes[case.card.node].height;
        match (expected, case.is_won(position, false, height)) {
            (Ok(()), is_won) => {
                assert_eq!(
                    (verdict.unwrap().at_most(), is_won.unwrap_or(true)),
                    (Some(height), true),
                    "{context}"
                );
                assert_never_loses(&strategy, &question, &OPPONENTS, &context);
                tally.count(if is_won.is_some() {
                    "passed, and won by brute force"
                } else {
                    "passed on a large board"
                });
            }
            (Err(Misfit::Outrun), is_won) => {
                tally.count(if case.shows_lost_game(&question, &context) {
                    "outrun in a game"
                } else {
                    "outrun in no game"
                });
                is_won.filter(|&is_won| !is_won).inspect(|_| tally.count("outrun, and lost by brute force"));
            }
            (Err(Misfit::Blocked), _) => tally.count("blocked"),
        }
    }
    let shares = [
        ("passed, and won by brute force", 20),
        ("passed on a large board", 5),
        ("outrun in a game", 15),
        ("outrun, and lost by brute force", 5),
    ];
    tally.assert_shares(cases, &shares);
}

fn with_breaker_to_move(seed: u64, cases: usize) {
    let (mut random, mut tally) = (seeded(seed), Tally::default());
    for _ in 0..cases {
        let case = Case::random(&mut random, true);
        let ((strategy, mut checker, context), position) = (case.start(), case.after_pivot());
        let mut question = case.file.question(&position);
        question.position = question.position.with_turn(Player::Breaker);
        let verdict = strategy.verdict(&question);
        assert_eq!(verdict.is_ok(), checker.answers_every_stone(&position), "{verdict:?} {context}");
        let Ok(verdict) = verdict else {
            let weak = File { game: case.file.game.with_rules(snaky::Rules::Weak), ..case.file.clone() };
            question.position = question.position.with_game(&weak.game).unwrap();
            tally.count(if weak.read("").verdict(&question).is_ok() { "outrun" } else { "blocked" });
            continue;
        };
        let is_won = case.is_won(&position, true, verdict.at_most().unwrap());
        assert_ne!(is_won, Some(false), "{context}");
        assert_never_loses(&strategy, &question, &OPPONENTS, &context);
        tally.count(if is_won.is_some() {
            "passed, and won by brute force"
        } else {
            "passed on a large board"
        });
    }
    tally.assert_shares(
        cases,
        &[("passed, and won by brute force", 20), ("passed on a large board", 5), ("outrun", 15)],
    );
}

/// Each list is right at the edge: the unanswered replies or the others, with perhaps one cell more or less.
fn with_some_first_replies(seed: u64, cases: usize) {
    let (mut random, mut tally) = (seeded(seed), Tally::default());
    for _ in 0..cases {
        let case = Case::random(&mut random, false);
        let ((strategy, mut checker, context), position) = (case.start(), case.after_pivot());
        let unanswered = checker.unanswered(&case.card, &position);
        let (width, height) = position.board.unwrap_or((12, 12));
        let free =
            (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(|&cell| position.is_free(cell));
        let can_be_typed = |cell: &&Cell| cell.0 > -1_000_000;
        let (is_only, errs) = (random.random_bool(0.5), random.random_bool(0.4));
        let mut listed: Vec<Cell> = unanswered.iter().filter(can_be_typed).copied().collect();
        listed.shuffle(&mut random);
        let one = errs.then(|| listed.pop()).flatten();
        if is_only {
            listed = free.clone().filter(|cell| !unanswered.contains(cell)).sample(&mut random, 6);
            listed.extend(one);
        }
        if listed.is_empty() {
            listed.extend(free.clone().choose(&mut random));
        }
        let is_asked = |reply: &Cell| listed.contains(reply) == is_only;
        // The kernel lets the first child stand for all other replies, even where none is left.
        let expected = !unanswered.iter().any(is_asked)
            && (is_only || checker.fits(&checker.child(&case.card, 0), &position).is_ok())
            && (!is_only
                || listed.iter().all(|&reply| checker.answers(&case.card, &position, reply).is_ok()));

        let mut question = case.file.question(&case.position);
        question.first_replies =
            Some(if is_only { FirstReplies::Only } else { FirstReplies::Except }(cells(&listed)));
        let (verdict, context) =
            (strategy.verdict(&question), format!("{:?} {context}", question.first_replies));
        assert_eq!(verdict.is_ok(), expected, "{verdict:?} {context}");
        match verdict {
            Ok(verdict) => {
                assert_eq!(
                    (verdict.winner(), verdict.first_move()),
                    (None, Some(cells([&case.pivot()])[0])),
                    "{context}"
                );
                let claims = verdict.against().unwrap().1 - 1;
                for reply in free.filter(is_asked) {
                    assert_ne!(
                        case.is_won(&position.with_breakers(reply), false, claims),
                        Some(false),
                        "{reply:?} {context}"
                    );
                }
                tally.count(match (is_only, unanswered.is_empty()) {
                    (_, true) => "passed, as all replies would",
                    (true, _) => "passed only these",
                    (false, _) => "passed all but these",
                });
            }
            Err(Rejection::BreakerBuildsFirst(_)) => {
                tally.count(if case.shows_lost_game(&question, &context) {
                    "outrun in a game"
                } else {
                    "outrun in no game"
                });
            }
            Err(_) => tally.count("unanswered"),
        }
    }
    tally.assert_shares(
        cases,
        &[("passed only these", 3), ("passed all but these", 3), ("outrun in a game", 10)],
    );
}

#[test]
fn maker_to_move() {
    with_maker_to_move(1, 300);
}

#[test]
fn breaker_to_move() {
    with_breaker_to_move(2, 80);
}

#[test]
fn some_first_replies() {
    with_some_first_replies(3, 100);
}

#[test]
#[ignore = "slow"]
fn thousands_of_positions() {
    with_maker_to_move(11, 3000);
    with_breaker_to_move(12, 500);
    with_some_first_replies(13, 500);
}
