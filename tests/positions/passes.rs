//! Every kind of pass of `verify`, under any mix of its flags, is true on the real board.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::brute::{Game, NEVER};
use crate::common::Desk;
use crate::{random_game, seeded};

/// Some card of a built-in proof, put somewhere on or just off the board by a comment or a flag.
fn cards(random: &mut Xoshiro256PlusPlus, game: &Game) -> (String, String) {
    let text = snaky::catalog::find(game.shape).unwrap().text();
    let certificate = snaky::Certificate::read(text.as_bytes(), &game.shape.parse().unwrap()).unwrap();
    let card = random.random_range(0..certificate.figures().cards);
    let [x, y] = [game.width, game.height].map(|side| random.random_range(-1..=side));
    let comment =
        format!("{text}# placement: card {card}, symmetry {}, shift {x},{y}\n", random.random_range(0..8));
    match random.random_range(0..6) {
        0 => (text.to_owned(), String::new()),
        1 => (text.to_owned(), format!(" --card {card}")),
        2 => (text.to_owned(), format!(" --card {card} --any-placement")),
        3 => {
            (certificate.to_cards_txt_v1(Some("9".parse().unwrap())).unwrap(), " --any-placement".to_owned())
        }
        4 => (comment, " --any-placement".to_owned()),
        _ => (comment, String::new()),
    }
}

fn pairing(random: &mut Xoshiro256PlusPlus) -> String {
    let periods = [
        "2 2\n0,0 1,0\n1,1 2,1",
        "2 1\n0,0 1,0",
        "1 2\n0,1 0,2",
        "3 3\n0,0 1,0\n1,1 1,2\n2,1 3,1",
        "4 4\n0,0 1,0\n1,1 2,1\n0,1 0,2",
    ];
    format!("pairing {}\n", periods.choose(random).unwrap())
}

/// Breaker's certificate for a game that differs by a stone, a turn or a side, so that it only just holds or fails.
fn defence(random: &mut Xoshiro256PlusPlus, game: &Game, desk: &Desk) -> Option<String> {
    let mut other = game.clone();
    match random.random_range(0..5) {
        0 => drop(other.maker.pop()),
        1 => drop(other.breaker.pop()),
        2 => other.breaker_starts = !other.breaker_starts,
        3 => other.width += 1,
        _ => {}
    }
    let bound = if random.random_bool(0.5) {
        format!(" --max-moves {}", random.random_range(0..4))
    } else {
        String::new()
    };
    desk.run(&format!("prove --for breaker --threads 1 {}{bound}", other.flags())).1["certificate"]
        .as_str()
        .map(str::to_owned)
}

#[test]
fn every_pass_is_true_on_the_real_board() {
    let (desk, mut random, mut seen) = (Desk::new(), seeded(9), BTreeMap::new());
    for _ in 0..1200 {
        let game = random_game(&mut random, &["domino", "domino", "I3", "V3", "V3", "L4", "T4", "S4"]);
        let source = random.random_range(0..7);
        let (file, mut flags) = match source {
            0 => (pairing(&mut random), String::new()),
            1 => (defence(&mut random, &game, &desk).unwrap_or_else(|| pairing(&mut random)), String::new()),
            _ => cards(&mut random, &game),
        };
        let mut sometimes = |flag: &str, most: u32| {
            let value = random.random_bool(0.2).then(|| random.random_range(1..=most));
            flags += &value.map_or(String::new(), |value| format!(" {flag} {value}"));
            value
        };
        let [extra, most, least] = [("--extra-breaker-stones", 2), ("--max-moves", 2), ("--min-moves", 5)]
            .map(|(flag, most)| sometimes(flag, most));
        let usual = (source < 2 && least.is_none()).then_some("breaker");
        let any = random.random_bool(0.15).then(|| *["maker", "breaker"].choose(&mut random).unwrap());
        let winner = any.or(usual);
        flags += &winner.map_or(String::new(), |winner| format!(" --for {winner}"));
        desk.write("file", &file);
        let line = format!("verify %file {}{flags}", game.flags());
        let (exit, report) = desk.run(&line);
        let kind = report["error"]["code"].as_str().map_or_else(
            || {
                format!(
                    "{} {}",
                    report["format"].as_str().unwrap(),
                    if extra.is_some() {
                        "with extra stones"
                    } else if game.breaker_starts {
                        "second"
                    } else {
                        "first"
                    }
                )
            },
            str::to_owned,
        );
        *seen.entry(kind).or_insert(0) += 1;
        assert!(exit <= 1 && (exit == 0) == report["error"].is_null(), "{line}\n{file}{report}");
        if exit != 0 {
            continue;
        }
        let value = game.value(extra.unwrap_or(0));
        let figure = |key: &str| report[key].as_u64().map(|figure| figure as u32);
        let keeps = |value: u32| match report["winner"].as_str() {
            Some("maker") => value <= figure("height").unwrap(),
            Some(_) => value >= NEVER,
            None => value > figure("survives").unwrap(),
        };
        let asked = value <= most.unwrap_or(NEVER)
            && (value < NEVER || winner.is_some() || least.is_some())
            && value >= least.unwrap_or(0)
            && winner.is_none_or(|winner| (winner == "breaker") == (value == NEVER));
        assert!(keeps(value) && asked, "the value is {value}: {line}\n{file}{report}");
        // On an empty board, cards name their move in their own coordinates.
        if !report["move"].is_null() && report["verdict"] == "holds" {
            let (next, claims) = game.after(&report["move"]);
            assert!(keeps(next.value(0) + claims), "{line}\n{file}{report}");
        }
    }
    let passes = [
        "cards first",
        "cards second",
        "cards with extra stones",
        "cards-txt-v1 first",
        "pairing first",
        "pairing second",
        "defence first",
        "defence second",
    ];
    let rejections = [
        "off-board",
        "blocked-envelope",
        "missing-stones",
        "unanswered-stones",
        "shape-escapes",
        "too-many-moves",
        "maker-wins",
        "breaker-wins",
    ];
    assert!(passes.iter().chain(&rejections).all(|&kind| seen.get(kind) >= Some(&3)), "{seen:#?}");
}
