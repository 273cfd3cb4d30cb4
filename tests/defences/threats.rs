//! Breaker's threats in the strong game: the kernel, the plain checker and brute force, and the traps.

use std::collections::{BTreeSet, HashMap};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;
use snaky::play::{Breaker, Defender, Stress};
use snaky::{BreakerCertificate, Error, Game, Player, Position, Question, Rejection, Strategy};

use crate::brute::{Race, Solver};
use crate::commands::{printed, run};
use crate::compare::{self, plain_cells};
use crate::plain::{self, Cell, Cells, Checker, Node, board_cells};
use crate::prover::word;
use crate::soundness::{Random, add_summands, some_cells};
use crate::{SAMPLES, common, shape};

/// The manual's example, for I3. Maker must block the threat, and Breaker gains a stone.
const EXAMPLE: &str = "defence 6 2\nmaker 2,0 2,1\nbreaker 3,1 4,1\n0 0010 0111\n1 51!3141 30>0 +40\n";
const EXAMPLE_FLAGS: [&str; 3] = ["--game=strong", "--maker-stones=2,0 2,1", "--breaker-stones=3,1 4,1"];

const GAMES: [(&str, Cell); 7] = [
    ("I3", (4, 3)),
    ("I3", (6, 2)),
    ("I3", (4, 4)),
    ("V3", (4, 3)),
    ("L4", (4, 4)),
    ("T4", (4, 4)),
    ("S4", (4, 3)),
];

fn read(text: &str, name: &str) -> Result<BreakerCertificate, Error> {
    match Strategy::read_in(None, text.as_bytes(), &Game::strong(&shape(name)), None)? {
        Strategy::Breaker(defence) => Ok(defence),
        _ => panic!("these are cards"),
    }
}

/// Stones on a board, with Maker to move.
#[derive(Clone, Debug)]
struct Case {
    name: &'static str,
    board: Cell,
    maker: Cells,
    breaker: Cells,
}

impl Case {
    /// `X` is Maker's and `O` is Breaker's. The first row is that of y = 0.
    fn drawn(name: &'static str, rows: &[&str]) -> Self {
        let board = (rows[0].len() as i32, rows.len() as i32);
        let stones = |mark| {
            let is_marked = |&(x, y): &Cell| rows[y as usize].as_bytes()[x as usize] == mark;
            board_cells(board).into_iter().filter(is_marked).collect()
        };
        Self { name, board, maker: stones(b'X'), breaker: stones(b'O') }
    }

    fn copies(&self) -> BTreeSet<Cells> {
        plain::copies(&plain_cells(&shape(self.name)), self.board)
    }

    /// `None` if Breaker has a copy already.
    fn position(&self) -> Option<Position> {
        let shape = shape(self.name);
        compare::position(&shape, Some(self.board), &self.maker, &self.breaker)
            .with_game(&Game::strong(&shape))
            .ok()
    }

    fn ask(&self, text: &str) -> Result<Option<u32>, Rejection> {
        compare::survives(&read(text, self.name).unwrap(), &Question::new(self.position().unwrap()))
    }

    fn maker_wins(&self) -> bool {
        Race::new(&board_cells(self.board), &self.copies()).maker_wins(&self.maker, &self.breaker, None)
    }

    fn flags(&self) -> Vec<String> {
        let typed = |stones: &Cells| stones.iter().map(|(x, y)| format!("{x},{y} ")).collect::<String>();
        let flags = [
            format!("--shape={}", self.name),
            format!("--board={}x{}", self.board.0, self.board.1),
            format!("--maker-stones={}", typed(&self.maker)),
            format!("--breaker-stones={}", typed(&self.breaker)),
        ];
        flags.into_iter().filter(|flag| !flag.ends_with('=')).chain(["--game=strong".to_owned()]).collect()
    }
}

fn cells(cells: &[Cell]) -> Vec<snaky::Cell> {
    cells.iter().map(|&(x, y)| snaky::Cell::new(x, y)).collect()
}

fn losses(defence: &BreakerCertificate, position: &Position, moves: Option<u32>, opponent: Breaker) -> u64 {
    let mut stress = Stress::default();
    stress.games = 20;
    stress.run(&Defender::new(defence, position, moves), opponent).losses
}

/// Compares the judges, and counts what they have seen.
#[derive(Default)]
struct Judges {
    races: HashMap<(&'static str, Cell), Race>,
    /// Passes of positions that Maker wins in the weak game.
    by_threats: usize,
    /// Rejections that only the needs of threats account for, in positions that Maker does win.
    saved_by_needs: usize,
    escapes: usize,
}

impl Judges {
    /// `node` is what the plain checker makes of the defence's last line.
    fn compare(&mut self, text: &str, defence: &BreakerCertificate, node: &Node, case: &Case) {
        let (Some(position), Case { maker, breaker, .. }) = (case.position(), case) else { return };
        let (board, copies) = (board_cells(case.board), case.copies());
        let (holds, is_equipped) =
            (node.holds(&copies, maker, breaker), node.is_equipped(&board, maker, breaker));
        match compare::survives(defence, &Question::new(position.clone())) {
            Ok(moves) => assert!(holds && is_equipped && moves == node.moves, "{text}{case:?}"),
            Err(Rejection::ShapeEscapes(_)) => assert!(!holds && is_equipped, "{text}{case:?}"),
            Err(Rejection::BreakerLacks(_)) => assert!(!node.required.is_subset(breaker), "{text}{case:?}"),
            Err(Rejection::ThreatsSpoilt(_)) => assert!(!is_equipped, "{text}{case:?}"),
            Err(other) => panic!("{text}{case:?} is rejected because {other}"),
        }
        if !holds {
            self.escapes += 1;
            return;
        }
        let race = self.races.entry((case.name, case.board)).or_insert_with(|| Race::new(&board, &copies));
        let maker_wins = race.maker_wins(maker, breaker, node.moves);
        assert!(!(is_equipped && maker_wins), "{text}{case:?}");
        self.saved_by_needs += usize::from(maker_wins);
        if is_equipped && Solver::new(&board).maker_wins(&copies, maker, breaker, node.moves) {
            self.by_threats += 1;
            for opponent in [Breaker::Exhaustive, Breaker::Random] {
                assert_eq!(losses(defence, &position, node.moves, opponent), 0, "{text}{case:?}");
            }
        }
    }
}

fn evaluate(checker: &Checker, words: &[String]) -> Option<Node> {
    checker.node(&Vec::from_iter(words.iter().map(String::as_str)))
}

/// A line whose threats use few stones beyond the `planned` ones. It may leave a reserved cell unanswered.
fn random_line(checker: &Checker, planned: &Cells, random: &mut Random) -> Vec<String> {
    let (board, mut words) = (board_cells(checker.size), Vec::new());
    for _ in 0..if checker.nodes.is_empty() { 2 } else { random.random_range(0..3) } {
        let threats = checker.copies.iter().flat_map(|copy| copy.iter().map(move |&reply| (copy, reply)));
        let cost = |(copy, reply): &(&Cells, Cell)| {
            copy.difference(planned).count() + 2 * usize::from(planned.contains(reply))
        };
        let (copy, reply) = threats.sample(random, 12).into_iter().min_by_key(cost).unwrap();
        let stones = copy.iter().copied().filter(|&cell| cell != reply);
        words.push(format!("{}!{}", word(reply), String::from_iter(stones.map(word))));
    }
    let answers = if words.is_empty() { random.random_range(2..5) } else { 2 - words.len() };
    for _ in 0..answers {
        let with_answer = |_| {
            let child = random.random_range(0..checker.nodes.len());
            let replies = if random.random_bool(0.6) { &checker.nodes[child].required } else { &board };
            let reply = replies.iter().copied().choose(random).map(word).unwrap_or_default();
            let symmetry = random.random_range(0..8) & if checker.size.0 == checker.size.1 { 7 } else { 6 };
            let symmetry = if random.random_bool(0.6) { 0 } else { symmetry };
            [&words[..], &[format!("{reply}>{child}:{symmetry}")]].concat()
        };
        let merit = |node: Node| node.copies.len() as i64 - 3 * node.required.len() as i64;
        words = (0..6).map(with_answer).max_by_key(|words| evaluate(checker, words).map(merit)).unwrap();
    }
    let wider = board.iter().copied().filter(|cell| !planned.contains(cell) && random.random_bool(0.5));
    words.push(format!("+{}", String::from_iter(wider.map(word))));
    add_summands(checker, &mut words, random);
    let unused = evaluate(checker, &words).map(|node| &board - &node.zone).unwrap_or_default();
    let pairable = checker.copies.iter().map(|copy| copy & &unused).filter(|cells| cells.len() >= 2);
    if let Some(cells) = pairable.choose(random).filter(|_| random.random_bool(0.3)) {
        words.insert(0, cells.into_iter().take(2).map(word).collect());
    }
    if random.random_bool(0.15) {
        let owned = String::from_iter(some_cells(&board, board.len(), random).into_iter().map(word));
        words.insert(0, format!("{}/{owned}", random.random_range(1..5)));
    }
    words
}

/// A position that the node fits, or nearly does.
fn case_for(name: &'static str, size: Cell, node: &Node, random: &mut Random) -> Case {
    let mut shrunk = |side: i32| side - i32::from(random.random_bool(0.08));
    let size = (shrunk(size.0), shrunk(size.1));
    let board = board_cells(size);
    let breaker: Cells = (&node.required & &board).into_iter().filter(|_| random.random_bool(0.93)).collect();
    let mut maker = some_cells(&(&board - &node.zone), 4, random);
    maker.extend(node.reserved.intersection(&board).filter(|_| random.random_bool(0.12)));
    let mut case = Case { name, board: size, maker: &maker - &breaker, breaker };
    for copy in case.copies() {
        if !node.holds(&BTreeSet::from([copy.clone()]), &case.maker, &case.breaker)
            && random.random_bool(0.95)
        {
            case.breaker.extend(copy.difference(&case.maker).choose(random));
        }
    }
    case
}

fn check_random_defences(seeds: std::ops::Range<u64>) {
    let (mut judges, mut malformed, enough) = (Judges::default(), 0, seeds.clone().count());
    for seed in seeds {
        let random = &mut Random::seed_from_u64(seed);
        let (name, size) = GAMES[seed as usize % GAMES.len()];
        let mut checker = Checker::new(&plain_cells(&shape(name)), size);
        let mut planned = checker.copies.iter().choose(random).unwrap().clone();
        planned.remove(&planned.iter().copied().choose(random).unwrap());
        let mut text = format!("defence {} {}\n", size.0, size.1);
        for _ in 0..12 {
            let words = random_line(&checker, &planned, random);
            let longer = format!("{text}{} {}\n", checker.nodes.len(), words.join(" "));
            let Some(node) = evaluate(&checker, &words) else {
                assert_eq!(read(&longer, name).expect_err(&longer).code(), "unanswered-need");
                malformed += 1;
                // A node without threats, for later lines to go on with.
                let pair = planned.iter().copied().take(2).map(word).collect::<String>();
                text += &format!("{} {pair}\n", checker.nodes.len());
                checker.nodes.push(checker.node(&[&pair]).unwrap());
                continue;
            };
            text = longer;
            let defence = read(&text, name).expect(&text);
            (0..6).for_each(|_| judges.compare(&text, &defence, &node, &case_for(name, size, &node, random)));
            checker.nodes.push(node);
        }
    }
    let counts = [judges.by_threats, judges.saved_by_needs, judges.escapes, malformed];
    assert!(counts.iter().all(|&count| count >= enough / 8), "{counts:?}");
}

#[test]
fn random_defences_with_threats_agree_with_the_plain_checker_and_with_brute_force() {
    check_random_defences(0..98);
}

#[test]
#[ignore = "slow"]
fn more_random_defences_with_threats_agree() {
    check_random_defences(98..700);
}

/// Drops a word of a node, or changes a digit or a mark in one.
fn mutant(text: &str, random: &mut Random) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
    let is_node = |words: &&mut Vec<String>| words.len() > 1 && words[0].parse::<u32>().is_ok();
    let words = lines.iter_mut().filter(is_node).choose(random).unwrap();
    let index = random.random_range(1..words.len());
    let place = random.random_range(0..words[index].len());
    match random.random_range(0..4) {
        0 => _ = words.remove(index),
        1 if words[index].len() > 2 => words[index] = words[index][..words[index].len() - 2].to_owned(),
        _ if words[index].as_bytes()[place].is_ascii_digit() => {
            words[index].replace_range(place..=place, ["0", "1", "2", "3"].choose(random).unwrap())
        }
        _ => words[index] = words[index].replace('!', ""),
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// Has the search defend positions that only the strong game saves, and then spoils the files and the positions.
fn check_mutants(seeds: std::ops::Range<u64>) {
    let (mut judges, mut malformed, enough) = (Judges::default(), 0, seeds.clone().count());
    for seed in seeds {
        let random = &mut Random::seed_from_u64(seed);
        let (name, size) = GAMES[seed as usize % GAMES.len()];
        let (board, shape) = (board_cells(size), plain_cells(&shape(name)));
        let copies = plain::copies(&shape, size);
        let mut race = Race::new(&board, &copies);
        let mut cases = std::iter::repeat_with(|| {
            let maker = some_cells(&board, 4, random);
            Case { name, board: size, breaker: &some_cells(&board, 4, random) - &maker, maker }
        });
        let is_saved = |case: &Case| {
            case.maker.len() + case.breaker.len() + 12 >= board.len()
                && case.position().is_some()
                && Solver::new(&board).maker_wins(&copies, &case.maker, &case.breaker, None)
                && !race.maker_wins(&case.maker, &case.breaker, None)
        };
        let case = cases.find(is_saved).unwrap();
        let found = common::snaky()
            .args(["prove", "--for=breaker", "--threads=1"])
            .args(case.flags())
            .output()
            .unwrap();
        let text = String::from_utf8(found.stdout).unwrap();
        assert_eq!(case.ask(&text), Ok(None), "{case:?}");
        let all_cells = Vec::from_iter(board.iter().copied());
        for round in 0..board.len() + 20 {
            let text = if round < board.len() { text.clone() } else { mutant(&text, random) };
            let (defence, checker) = (read(&text, name), Checker::read(&text, std::slice::from_ref(&shape)));
            assert_eq!(defence.is_ok(), checker.is_some(), "{text}");
            let (Ok(defence), Some(Checker { nodes, .. })) = (defence, checker) else {
                malformed += 1;
                continue;
            };
            let cell = Cells::from_iter(all_cells.get(round).or(all_cells.choose(random)).copied());
            let fewer = Case { breaker: &case.breaker - &cell, ..case.clone() };
            for case in [&case, &Case { maker: &case.maker | &cell, ..fewer.clone() }, &fewer] {
                judges.compare(&text, &defence, nodes.last().unwrap(), case);
            }
        }
    }
    let counts = [judges.by_threats, judges.saved_by_needs, judges.escapes, malformed];
    assert!(counts.iter().all(|&count| count >= enough / 2), "{counts:?}");
}

#[test]
fn mutants_of_found_defences_pass_only_if_they_are_true() {
    check_mutants(0..14);
}

#[test]
#[ignore = "slow"]
fn more_mutants_pass_only_if_they_are_true() {
    check_mutants(14..140);
}

#[test]
fn a_claim_of_a_threats_cell_is_never_ignored() {
    // (0,0) is on no copy that Maker can still build, and Maker wins by claiming it.
    let case = Case::drawn("I3", &[".OOX..X....X.."]);
    let text = "defence 14 1\n0 00!1020 +4050708090A0C0D0\n";
    assert!(case.maker_wins());
    assert_eq!(read(text, "I3").unwrap_err().code(), "unanswered-need");

    let twice = text.replace(" +", " 30!1020 +");
    assert_eq!(Case::drawn("I3", &[".OO...X....X.."]).ask(&twice), Ok(None));
    let blocked = Case::drawn("I3", &["XOO...X....X.."]);
    assert_eq!(blocked.ask(&twice), Err(Rejection::ThreatsSpoilt(cells(&[(0, 0)]))));
}

#[test]
fn a_claim_of_a_discharging_reply_is_never_ignored() {
    // When Maker has blocked the threat at (6,0), the reply (1,0) makes two more.
    let text = "defence 19 1\n0 00!1020 30!1020 +90A0C0D0E0F0H0I0\n1 60!5070 10>0\n";
    assert_eq!(Case::drawn("I3", &["..O.XO.OX..X....X.."]).ask(text), Ok(None));
    let taken = Case::drawn("I3", &[".XO.XO.OX..X....X.."]);
    assert!(taken.maker_wins());
    assert_eq!(taken.ask(text), Err(Rejection::ThreatsSpoilt(cells(&[(1, 0)]))));

    let error = read(&format!("{text}2 1040\n3 10>0 >2\n"), "I3").unwrap_err();
    assert!(error.code() == "unanswered-need" && error.to_string().contains("(1,0)"), "{error}");
    assert!(read(&format!("{text}2 5040\n3 10>0 >2\n"), "I3").is_ok());
}

#[test]
fn a_defence_with_threats_does_not_carry_to_a_smaller_board() {
    let (wide, narrow) = (Case::drawn("I3", &["..X...", "..XOO."]), Case::drawn("I3", &["..X..", "..XOO"]));
    assert_eq!((wide.ask(EXAMPLE), wide.maker_wins()), (Ok(None), false));
    assert_eq!(
        (narrow.ask(EXAMPLE), narrow.maker_wins()),
        (Err(Rejection::ThreatsSpoilt(cells(&[(5, 1)]))), true)
    );
}

#[test]
fn a_threat_needs_its_stones_and_a_maker_who_cannot_finish_first() {
    let lacking = Case::drawn("I3", &["..X...", "..XO.."]);
    assert_eq!(lacking.ask(EXAMPLE), Err(Rejection::BreakerLacks(cells(&[(4, 1)]))));
    let ahead = Case::drawn("I3", &["..X.X.", "..XOO."]);
    assert!(ahead.maker_wins());
    for text in [EXAMPLE.to_owned(), EXAMPLE.replace("+40", "+50")] {
        assert_eq!(ahead.ask(&text), Err(Rejection::ShapeEscapes(cells(&[(2, 0), (3, 0), (4, 0)]))));
    }
}

#[test]
fn stress_beats_threats_that_do_not_fit() {
    for (rows, is_true) in [
        (["..X...", "..XOO."], true),
        (["..X..", "..XOO"], false),
        (["..X...", "..XO.."], false),
        (["..X...", "..XOOX"], false),
        (["..X.X.", "..XOO."], false),
    ] {
        let position = Case::drawn("I3", &rows).position().unwrap();
        let losses = losses(&read(EXAMPLE, "I3").unwrap(), &position, None, Breaker::Exhaustive);
        assert_eq!(losses == 0, is_true, "{rows:?}");
    }
}

#[test]
fn threats_never_follow_the_first_claim_on_the_plane() {
    let opened = "defence 5 5\nplane -2,-2\nmaker 0,0\nto-move breaker\nreply 1,0\n0 1/22\n";
    let empty = Question::new(Position::empty(&Game::strong(&shape("I3"))));
    assert_eq!(compare::survives(&read(opened, "I3").unwrap(), &empty), Ok(Some(2)));
    let threatening = read(&opened.replace("1/22", "1/22 30!3132 33!3132"), "I3").unwrap();
    assert_eq!(compare::survives(&threatening, &empty), Err(Rejection::ThreatsFromOpening));
}

#[test]
fn a_first_stone_that_completes_a_copy_ends_the_game() {
    let text = "defence 6 2\nto-move breaker\nreply 5,1\n0\n";
    let holds = |rows: [&str; 2], to_move| {
        let position = Case::drawn("I3", &rows).position().unwrap().with_turn(to_move);
        read(text, "I3").unwrap().verdict(&Question::new(position)).map(|verdict| verdict.first_move())
    };
    assert_eq!(holds([".XX...", "..XOO."], Player::Breaker), Ok(Some(snaky::Cell::new(5, 1))));
    for (rows, to_move) in [
        ([".XX...", "..XOO."], Player::Maker),
        ([".XX...", "..XO.."], Player::Breaker),
        ([".XX...", "..XOOX"], Player::Breaker),
        ([".XX..", "..XOO"], Player::Breaker),
        (["XXX...", "..XOO."], Player::Breaker),
    ] {
        assert!(matches!(holds(rows, to_move), Err(Rejection::ShapeEscapes(_))), "{rows:?}");
    }
    let flags = [&EXAMPLE_FLAGS[..], &["--to-move=breaker"]].concat();
    assert_eq!(run(text, "I3", &[&["stress"], &flags[..]].concat()).0, 0);
    let weak = run(text, "I3", &[&["verify", "--for=breaker", "--board=6x2"], &flags[1..]].concat());
    assert_eq!((weak.0, &weak.1["error"]["code"]), (1, &json!("shape-escapes")));
}

#[test]
fn faults_in_threats_are_placed() {
    for (line, code, column) in [
        ("51!3141 30>0 +40", "", 0),
        ("+40 30>0 51!4131 +", "", 0),
        ("51!3141 21!3151 30>0", "not-a-copy", 11),
        ("51!41 30>0", "not-a-copy", 3),
        ("51!314151 30>0", "not-a-copy", 3),
        ("51! 30>0", "not-a-copy", 3),
        ("51!314 30>0", "bad-digit", 9),
        ("51!3161 30>0", "off-board", 8),
        ("51!3141 30>0 +60", "off-board", 17),
        ("51!3141", "unanswered-need", 1),
        ("51!3141 51>0", "unanswered-need", 1),
        ("51!3141 4050 30>0", "misplaced-pair", 11),
        ("4050 51!3141 30>0 +40", "cell-in-use", 3),
        ("5150 51!3141 30>0", "cell-in-use", 3),
    ] {
        let error = read(&format!("defence 6 2\n0 0010 0111\n1 {line}\n"), "I3").err();
        let found =
            error.as_ref().map(|error| (error.code(), error.location().map(|at| (at.line, at.column))));
        assert_eq!(found, (column > 0).then_some((code, Some((3, column)))), "{line}");
    }
    let error = crate::read(EXAMPLE, "I3", None).unwrap_err();
    assert_eq!((error.code(), error.location().map(|at| at.column)), ("threat-in-weak-game", Some(3)));
    assert!(error.to_string().contains("--game strong"));
}

#[test]
fn weak_defences_and_pairings_pass_as_they_stand() {
    for (text, name, moves) in SAMPLES {
        assert_eq!(crate::survives(&read(text, name).unwrap()), Ok(moves));
    }
    assert_eq!(crate::survives(&read("pairing 2 2\n0,0 1,0\n1,1 2,1\n", "O4").unwrap()), Ok(None));
}

#[test]
fn breaker_builds_when_maker_fails_to_block() {
    let play = |claims| run(EXAMPLE, "I3", &[&["play", "--replies", claims], &EXAMPLE_FLAGS[..]].concat()).1;
    let careless = play("1,0");
    assert_eq!((&careless["breaker"], &careless["builder"]), (&json!([[5, 1]]), &json!("breaker")));
    assert_eq!(
        careless["steps"][0],
        json!({"rule": "threat", "node": 1, "child": null, "replacement": false})
    );
    let careful = play("5,1 1,0");
    assert_eq!((&careful["breaker"], &careful["over"]), (&json!([[3, 0], [0, 0]]), &json!(false)));
}

#[test]
fn threats_are_shown_and_their_rejections_explained() {
    let verify = ["verify", "--for=breaker", "--board=6x2"];
    let [game, maker, breaker] = EXAMPLE_FLAGS;
    let texts = [
        printed(EXAMPLE, "I3", &["show", game]),
        printed(EXAMPLE, "I3", &[&verify[..], &[game, maker, "--breaker-stones=3,1"]].concat()),
        printed(EXAMPLE, "I3", &[&verify[..], &[game, "--maker-stones=2,0 2,1 5,1", breaker]].concat()),
        printed(&EXAMPLE.replace(" +40", ""), "I3", &[&verify[..], &EXAMPLE_FLAGS].concat()),
        printed(
            &EXAMPLE.replace(" 0111", "").replace("+40", "+400111"),
            "I3",
            &[&verify[..], &EXAMPLE_FLAGS].concat(),
        ),
    ];
    let text = texts.join("\n");
    let lines = text.lines().filter(|line| !line.contains("SHA-256") && !line.contains("published"));
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
    let node = &run(EXAMPLE, "I3", &["show", game]).1["nodes"][0];
    assert_eq!(
        json!([node["threats"], node["required"], node["reserved"]]),
        json!([[{"reply": [5, 1], "stones": [[3, 1], [4, 1]]}], [[3, 1], [4, 1]], [[5, 1]]])
    );
}
