//! A program written against the library. The glob imports check that no new name makes an old one ambiguous.

use std::panic::UnwindSafe;
use std::time::Duration;

use snaky::play::*;
use snaky::search::*;
use snaky::*;

const DOMINO: &str = "2 11 1:011 1:111\n";

fn is_plain<T: Clone + std::fmt::Debug + Send + Sync + UnwindSafe>() {}
fn is_error<T: std::error::Error + PartialEq + Send + Sync>() {}
fn is_flag<T: clap::ValueEnum + Copy + Eq>() {}

#[test]
fn types_keep_their_traits() {
    is_plain::<(
        Certificate,
        Pairing,
        Strategy,
        Syntax,
        Figures,
        Location,
        Claim,
        Rejection,
        Statement,
        CellSet,
    )>();
    is_plain::<(
        Shape,
        Settings,
        Finish,
        Policy,
        Game,
        Defence,
        DefendedGame,
        Run,
        Stress,
        Step,
        Counterexample,
    )>();
    is_error::<Error>();
    is_error::<ShapeError>();
    is_error::<BoardError>();
    is_error::<IllegalMove>();
    is_error::<Loss>();
    is_flag::<Format>();
    is_flag::<Breaker>();
    is_flag::<Fault>();
    let cell = Cell { x: 1, y: 2 };
    assert_eq!(
        serde_json::to_string(&(cell, Size { width: 3, height: 4 }, Format::CardsTxtV1, Breaker::Random))
            .unwrap(),
        r#"[[1,2],[3,4],"cards-txt-v1","random"]"#
    );
}

#[test]
fn the_grid() {
    let turn = Placement { symmetry: Symmetry::ALL[1], shift: Cell::new(1, 0) };
    assert_eq!(
        (turn.apply(Cell::new(2, 3)), turn.after(turn.inverse())),
        (Cell::new(4, 2), Placement::IDENTITY)
    );
    assert_eq!(
        (
            Placement::new(turn.symmetry, turn.shift),
            turn.symmetry.number(),
            turn.symmetry.apply(Cell::new(1, 0))
        ),
        (turn, 1, Cell::new(0, 1))
    );
    let shape = Shape::snaky();
    assert_eq!(
        (shape.name(), shape.picture().as_str(), Shape::MAX_CELLS),
        (Some("snaky"), "...##/####.", 32)
    );
    assert_eq!(
        (Shape::new(shape.cells().to_vec()), Shape::new([])),
        (Ok(shape.clone()), Err(ShapeError::Empty))
    );
    let set = CellSet::from_cells(shape.cells().to_vec()).unwrap();
    let moved = set.placed(turn).unwrap();
    assert_eq!(set.union(&moved).unwrap().len(), set.difference(&moved).len() + moved.iter().count());
    assert!(set.intersection(&moved).is_subset(&set) && set.contains(Cell::new(0, 0)) && !set.is_empty());
}

#[test]
fn reading_and_verifying() {
    let shape: Shape = "domino".parse().unwrap();
    let certificate: Certificate = Syntax::parse(DOMINO, &shape).unwrap().evaluate().unwrap();
    let mut claim = Claim::default();
    assert_eq!(certificate.verify(&claim), Ok(()));
    claim.board = Some(Size { width: 1, height: 9 });
    assert_eq!(certificate.verify(&claim), Err(Rejection::BoardTooSmall(Size { width: 2, height: 2 })));
    (claim.board, claim.max_moves) = (Some(Size { width: u32::MAX, height: u32::MAX }), Some(1));
    assert_eq!(certificate.verify(&claim), Err(Rejection::TooManyMoves(2)));
    assert_eq!(
        certificate.verify_card(1, &claim),
        Some(Err(Rejection::MissingStones(vec![Cell::new(0, 0)])))
    );
    (claim.maker_stones, claim.breaker_stones) = (vec![Cell::new(0, 0)], vec![Cell::new(i32::MIN, i32::MAX)]);
    assert_eq!(certificate.verify_card(1, &claim), Some(Ok(())));
    claim.breaker_stones.push(Cell::new(1, 0));
    assert_eq!(
        certificate.verify_card(1, &claim),
        Some(Err(Rejection::BlockedEnvelope(vec![Cell::new(1, 0)])))
    );

    let Statement { requirement, envelope, height, pivot, .. } = certificate.conclusion();
    assert_eq!((requirement.len(), envelope.len(), *height, *pivot), (0, 3, 2, Cell::new(1, 1)));
    let Figures { cards, combinations, references, reply_classes, board, .. } = certificate.figures();
    assert_eq!((cards, combinations, references, reply_classes, board.width), (3, 1, 2, 3, 2));
    assert_eq!((certificate.card(2), certificate.derived().len()), (Some(certificate.conclusion()), 3));
    assert_eq!(
        (certificate.source_line(2), certificate.shape(), certificate.format()),
        (Some(DOMINO.trim()), &shape, Format::Cards)
    );
    assert_eq!(certificate.to_cards().unwrap(), DOMINO);
    assert!(Certificate::read(certificate.to_cards_txt_v1(None).unwrap().as_bytes(), &shape).is_ok());
    assert_eq!(Certificate::bases(&shape).figures().cards, 2);

    let error = Strategy::read(b"2 11 3\n", &shape, Some(Format::Cards)).unwrap_err();
    let (code, place): (&'static str, &Location) = (error.code(), error.location().unwrap());
    assert_eq!(
        (code, place.line, place.column, error.is_limit(), error.format()),
        ("forward-reference", 1, 6, false, Some(Format::Cards))
    );
    assert!(error.render("name").contains("name:1:6"));
}

#[test]
fn playing() {
    let certificate = Certificate::read(DOMINO.as_bytes(), &"domino".parse().unwrap()).unwrap();
    assert!(matches!(
        Policy::new(&certificate, Board::Rectangle(Size { width: 1, height: 1 })),
        Err(BoardError::TooSmall(..))
    ));
    assert!(
        Policy::new(&certificate, Board::Envelope).is_ok()
            && Policy::new(&certificate, Board::around(&certificate)).is_ok()
    );
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let mut game = policy.start();
    assert_eq!(game.reply(Cell::new(1, 1)), Err(IllegalMove::OwnedByMaker(Cell::new(1, 1))));
    game.reply(Cell::new(2, 1)).unwrap();
    let Step { cell, card, inline, placement, height, pivot, replacement, .. } =
        game.steps().next_back().unwrap();
    assert_eq!(
        (cell, card, inline, placement.symmetry.number(), height, replacement),
        (pivot, 1, false, 1, 1, false)
    );
    assert_eq!(policy.claim_after(&[[Cell::new(1, 1), Cell::new(2, 1)]]), Ok(Some(cell)));
    assert!(game.is_over() && game.loss().is_none() && game.winning_copy().is_some() && !game.is_free(cell));
    assert!(game.undo() && game.history().len() == 1);

    let mut stress = Stress::default();
    (stress.games, stress.seed, stress.max_states, stress.max_lines) = (10, 1, 100, 100);
    let run = stress.run(&policy, Breaker::Exhaustive);
    assert_eq!(
        (run.breaker, run.coverage, run.lines, run.states, run.losses, run.longest()),
        (Breaker::Exhaustive, Coverage::Lines, 2, 3, 0, 2)
    );
    assert_eq!(
        (run.games, run.replacements, run.unreached_replacements, run.longest_game.len()),
        (1, 0, 0, 3)
    );
    let failed =
        stress.run(&policy.clone().with_fault(Fault::WrongChild), Breaker::Exhaustive).first_loss.unwrap();
    assert!(matches!(failed.loss, Loss::Unsecured(_)) && failed.card == Some(2) && failed.game.is_empty());

    let entry: &'static catalog::BuiltIn = catalog::all().iter().find(|entry| entry.name() == "O4").unwrap();
    let text: &'static str = catalog::find("o4").unwrap().text();
    let Ok(Strategy::Breaker(pairing)) = entry.read() else { panic!("{text}: {}", entry.about()) };
    let [first, second] = pairing.dominoes()[0];
    assert_eq!(
        (pairing.verify(), pairing.partner(first), pairing.shape(), pairing.period().width),
        (Ok(()), Some(second), &entry.shape(), 2)
    );
    let defence = Defence::new(&pairing, Board::for_pairing(&pairing)).unwrap();
    let mut game = defence.start();
    game.claim(first).unwrap();
    assert!(game.history() == [first, second] && !game.is_free(second) && !game.is_over());
    assert!(game.loss().is_none() && game.winning_copy().is_none() && game.undo());
    assert_eq!(stress.run_pairing(&defence, Breaker::Adversarial).losses, 0);
}

#[test]
fn searching() {
    let (shape, mut claim, mut settings): (Shape, _, _) =
        ("L4".parse().unwrap(), Claim::default(), Settings::default());
    (settings.time, settings.memory_bytes, settings.threads, settings.seed) =
        (Duration::from_secs(60), 1 << 28, 1, 7);
    claim.max_moves = Some(4);
    let Finish { certificate, nodes, .. } = prove(&shape, &claim, &[], &settings);
    let known = [Certificate::read(certificate.unwrap().as_bytes(), &shape).unwrap()];
    assert_eq!(known[0].verify(&claim), Ok(()));
    assert!(prove(&shape, &claim, &known, &settings).nodes < nodes);
    assert!(Certificate::read(merge(&known).unwrap().as_bytes(), &shape).is_ok());
    // A certificate here is always Maker's.
    settings.time = Duration::from_millis(50);
    assert_eq!(prove(&"O4".parse().unwrap(), &Claim::default(), &[], &settings).certificate, None);
}
