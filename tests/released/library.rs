//! Each example in the library's documentation at `e9f0336`, as it stood.

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn cards() -> Outcome {
    use snaky::play::{Board, Policy};
    use snaky::{Cell, Certificate, Claim, Rejection, Shape, catalog};

    let text = catalog::find("best").expect("it is built in").text();
    let certificate = Certificate::read(text.as_bytes(), &Shape::snaky())?;

    // Reading computes every card. Only `verify` says whether they prove something.
    let mut claim = Claim::default();
    claim.max_moves = Some(17);
    assert_eq!(certificate.verify(&claim), Ok(()));
    claim.max_moves = Some(10);
    assert!(matches!(certificate.verify(&claim), Err(Rejection::TooManyMoves(_))));

    // The proof is also a strategy.
    let policy = Policy::new(&certificate, Board::Plane)?;
    let mut game = policy.start();
    for x in 0.. {
        if game.winning_copy().is_some() {
            break;
        }
        game.reply(Cell::new(x, -50))?;
    }
    assert!(game.steps().len() <= 17);
    Ok(())
}

#[test]
fn any_placement() -> Outcome {
    use snaky::{Cell, Certificate, Player, Position, Question};

    let domino = "domino".parse()?;
    let certificate = Certificate::read(b"2 11 1:011 1:111", &domino)?;
    let position = Position::new(&domino).with_stones(&[Cell::new(5, 5)], &[])?;
    let verdict = certificate.verdict(&Question::new(position.with_turn(Player::Breaker)))?;
    assert_eq!((verdict.winner(), verdict.at_most()), (Some(Player::Maker), Some(1)));
    Ok(())
}

#[test]
fn a_defence() -> Outcome {
    use snaky::{BreakerCertificate, Player, Position, Question};

    // Every 2×2 square on a 3×3 board holds one of three pairs.
    let square = "O4".parse()?;
    let defence = BreakerCertificate::read(b"defence 3 3\n0 0111 1020 1222\n", &square, None)?;
    let verdict = defence.verdict(&Question::new(Position::new(&square)))?;
    assert_eq!(verdict.winner(), Some(Player::Breaker));
    assert_eq!(verdict.position().board(), defence.board());
    Ok(())
}

#[test]
fn a_pairing() -> Outcome {
    use snaky::{Cell, Strategy};

    let bricks = b"pairing 2 2\n0,0 1,0\n1,1 2,1\n";
    let Strategy::Breaker(pairing) = Strategy::read(bricks, &"O4".parse()?, None)? else { panic!() };
    assert_eq!(pairing.verify(), Ok(()));
    assert_eq!(pairing.partner(Cell::new(4, 3)), Some(Cell::new(3, 3)));
    Ok(())
}

#[test]
fn playing() -> Outcome {
    use snaky::play::{Board, Breaker, Policy, Stress};
    use snaky::{Cell, Certificate};

    // Maker claims (1,1), and then threatens two dominoes.
    let certificate = Certificate::read(b"2 11 1:011 1:111", &"domino".parse()?)?;
    let policy = Policy::new(&certificate, Board::Plane)?;

    let mut game = policy.start();
    game.reply(Cell::new(2, 1))?;
    assert_eq!(game.winning_copy(), Some(vec![Cell::new(1, 1), Cell::new(1, 2)]));

    let run = Stress::default().run(&policy, Breaker::Exhaustive);
    assert_eq!((run.lines, run.losses), (2, 0));
    Ok(())
}

#[test]
fn searching() -> Outcome {
    use std::ops::ControlFlow;

    use snaky::search::{Settings, Stop, find};
    use snaky::{Position, Question};

    let position = Position::new(&"L4".parse()?).with_board(Some("4x4".parse()?))?;
    let mut question = Question::new(position);
    question.max_moves = Some(4);
    let finish = find(&question, &[], &Settings::default(), |_| ControlFlow::Continue(()));
    assert_eq!(finish.proof.expect("there is one").verdict.at_most(), Some(4));

    // The closure follows the search, and may cancel it.
    let question = Question::new(Position::new(&snaky::Shape::snaky()));
    let finish = find(&question, &[], &Settings::default(), |progress| {
        if progress.nodes < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(finish.stop, Some(Stop::Interrupted));
    Ok(())
}

#[test]
fn solving() -> Outcome {
    use snaky::search::{Settings, solve};

    let position = snaky::Position::new(&"S4".parse()?).with_board(Some("3".parse()?))?;
    let (solution, stop) = solve(&position, &Settings::default(), |_| std::ops::ControlFlow::Continue(()));
    assert_eq!((solution.at_least(), solution.at_most(), stop), (Some(5), Some(5), None));
    Ok(())
}
