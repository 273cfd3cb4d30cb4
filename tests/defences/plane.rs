//! What a defence in a box proves about the plane.

use snaky::{Player, Question, Rejection};

use crate::brute::Solver;
use crate::compare::{self, plain_cells, position};
use crate::plain::{self, Cell, Cells, board_cells};
use crate::prover::{Prover, live, word};
use crate::{SAMPLES, read, shape, survives};

/// The header for Maker's first claim at the origin, which is `centre` in the box.
fn opening(size: Cell, centre: Cell, reply: Option<Cell>) -> String {
    let reply = reply.map_or(String::new(), |(x, y)| format!("reply {},{}\n", x - centre.0, y - centre.1));
    format!(
        "defence {} {}\nplane {},{}\nmaker 0,0\nto-move breaker\n{reply}",
        size.0, size.1, -centre.0, -centre.1
    )
}

/// Bricks stop the square, with the centre's partner as the reply.
fn bricks(size: Cell, centre: Cell, bound: &str) -> String {
    let starts = board_cells(size)
        .into_iter()
        .filter(|&(x, y)| (x + y + centre.0 + centre.1) % 2 == 0 && x + 1 < size.0);
    let pairs: String = starts
        .filter(|&start| start != centre)
        .map(|(x, y)| format!(" {}{}", word((x, y)), word((x + 1, y))))
        .collect();
    format!("{}0 {bound}{pairs}\n", opening(size, centre, Some((centre.0 + 1, centre.1))))
}

#[test]
fn an_opening_stops_as_many_moves_as_brute_force_finds() {
    // With these few moves, Maker's copy is within 4 of the first claim.
    let (size, centre) = ((9, 9), (4, 4));
    let (maker, mut stops_all) = (Cells::from([centre]), Vec::new());
    for name in ["domino", "I3", "V3", "I4", "L4", "T4", "S4", "O4"] {
        let cells = plain_cells(&shape(name));
        let (copies, mut prover) = (plain::copies(&cells, size), Prover::new(&board_cells(size)));
        let most = cells.len() as u32 - 1;
        let (moves, reply) = (0..=most)
            .rev()
            .find_map(|moves| Some((moves, prover.reply(&copies, &maker, Some(moves))?)))
            .unwrap();
        prover.prove(&live(&copies, &maker, reply, Some(moves)), &maker, Some(moves));
        let text = opening(size, centre, reply) + &prover.lines;
        assert_eq!(survives(&read(&text, name, None).unwrap()), Ok(Some(moves + 1)), "{name}");
        if moves == most {
            stops_all.push(name);
            continue;
        }
        // The same lines with a greater bound would be a false theorem.
        let (before, last) = text.trim_end().rsplit_once('\n').unwrap();
        let raised = format!("{before}\n{}", last.replace(&format!(" {moves}/"), &format!(" {most}/")));
        assert!(
            matches!(survives(&read(raised, name, None).unwrap()), Err(Rejection::ShapeEscapes(_))),
            "{name}"
        );
    }
    assert!(stops_all.contains(&"I4") && !stops_all.contains(&"L4"), "{stops_all:?}");
}

#[test]
fn one_more_move_needs_room_and_a_long_enough_bound() {
    let stopped = |size, centre, bound| survives(&read(bricks(size, centre, bound), "O4", None).unwrap());
    assert_eq!(stopped((7, 7), (3, 3), ""), Ok(Some(5)));
    assert_eq!(stopped((7, 7), (3, 3), "4/33"), Ok(Some(5)));
    assert_eq!(stopped((7, 7), (3, 3), "3/33"), Ok(Some(4)));
    assert_eq!(stopped((7, 7), (3, 3), "2/33"), Ok(Some(3)));
    for (size, centre) in
        [((6, 7), (3, 3)), ((7, 6), (3, 3)), ((7, 7), (2, 3)), ((7, 7), (3, 2)), ((3, 3), (1, 1))]
    {
        assert_eq!(stopped(size, centre, ""), Ok(Some(4)), "{size:?} {centre:?}");
    }
    assert!(matches!(stopped((3, 3), (0, 1), ""), Err(Rejection::BeyondDefence(_))));
    let gap = bricks((7, 7), (3, 3), "").replace(" 0010", "");
    assert_eq!(survives(&read(gap, "O4", None).unwrap()), Ok(Some(4)));

    let (size, maker, breaker) = ((9, 9), Cells::from([(4, 4)]), Cells::from([(5, 4)]));
    let copies = plain::copies(&plain_cells(&shape("O4")), size);
    assert!(!Solver::new(&board_cells(size)).maker_wins(&copies, &maker, &breaker, Some(4)));
}

#[test]
fn with_stones_only_fewer_moves_than_cells_are_stopped() {
    let defence = read(bricks((7, 7), (3, 3), ""), "O4", None).unwrap();
    let ask = |maker: &[Cell], to_move| {
        let position =
            position(&defence.game().shapes()[0], None, &maker.iter().copied().collect(), &Cells::new());
        compare::survives(&defence, &Question::new(position.with_turn(to_move)))
    };
    assert_eq!(ask(&[(0, 0)], Player::Breaker), Ok(Some(3)));
    assert!(matches!(ask(&[(0, 0)], Player::Maker), Err(Rejection::ShapeEscapes(_))));
    assert!(matches!(ask(&[(0, 0), (50, 50)], Player::Breaker), Err(Rejection::BeyondDefence(_))));
}

#[test]
fn a_win_on_a_board_is_no_win_on_the_plane() {
    let text = SAMPLES[0].0.replacen('\n', "\nplane 0,0\n", 1);
    assert_eq!(survives(&read(text, "I4", None).unwrap()), Ok(Some(3)));
    let monomino = opening((1, 1), (0, 0), None) + "0 0/\n";
    assert!(survives(&read(monomino, "monomino", None).unwrap()).is_err());
}
