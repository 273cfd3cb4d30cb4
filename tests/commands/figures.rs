//! Figures, as SVG and as TikZ.

use crate::common::Desk;
use crate::*;

const FIGURES: [&str; 8] = [
    "show @L5",
    "show @L5 --all",
    "show @C6",
    "show @I4-5x5",
    "show --position --shape ##./.##/.#./.#. --maker-stones -1,0 --breaker-stones 0,0_5000,0",
    "play @L5 --replies 0,0_5,5",
    "solve --shape S4 --board 3 --maker-stones 1,1 --to-move breaker --each-move",
    "classify --shape L4",
];

/// The texts of an SVG figure.
fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split('>').nth(1)).collect()
}

#[test]
fn both_notations_draw_the_same_parts() {
    for command in FIGURES {
        let [svg, tikz] = ["svg", "tikz"].map(|form| run(&format!("{command} --as {form}"), "").stdout);
        assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"), "{command}");
        assert!(tikz.is_ascii() && tikz.ends_with("\\end{tikzpicture}\n"), "{command}");
        assert_eq!(tikz.matches('#').count(), tikz.matches("\\#").count());
        if tikz.matches("\\begin").count() == 1 {
            assert_eq!(tikz.matches("\\node").count(), texts(&svg).len(), "{command}");
            assert_eq!(tikz.matches("circle").count(), svg.matches("<circle").count(), "{command}");
        }
    }
}

#[test]
fn a_game_is_numbered_for_each_player() {
    let svg = run("play - --shape domino --board plane --replies 0,0 --as svg", PROOF).stdout;
    let stones: Vec<_> =
        svg.lines().zip(svg.lines().skip(1)).filter(|(line, _)| line.starts_with("<circle")).collect();
    let numbered = stones
        .iter()
        .filter_map(|(disc, next)| Some((disc.contains("fill=\"#FFFFFF\""), *texts(next).first()?)));
    assert_eq!(numbered.collect::<Vec<_>>(), [(false, "1"), (false, "2"), (true, "1")]);
    assert_says(&svg, ">Maker has won in 2 claims<");
    assert_says(texts(&run("play @L5 --replies 0,0 --as svg", "").stdout)[0], "6×6");
}

#[test]
fn each_move_has_its_value_on_its_cell() {
    let command = "solve --shape I3 --board 4x1 --maker-stones 1,0_2,0 --breaker-stones 3,0 --to-move breaker --each-move";
    assert_says(&run(&format!("{command} --as tikz"), "").stdout, "at (0,-0.143) {$\\infty$};");
    let command = "solve --shape domino --board 3x1 --each-move --as svg";
    assert_eq!(texts(&run(command, "").stdout)[6..9], ["∞", "2", "∞"]);
}

#[test]
fn a_stone_out_of_view_is_named() {
    assert_says(&run(&format!("{} --as svg", FIGURES[4]), "").stdout, "Out of view, Breaker owns (5000,0).");
}

#[test]
fn a_figure_is_saved_beside_the_report_or_is_a_key_of_the_object() {
    let desk = Desk::new();
    for command in ["solve --shape V3 --board 3", "play @V3 --replies 0,0"] {
        let figure = run(&format!("{command} --as svg"), "").stdout;
        let saved = run(&format!("{command} --as svg -o {}", desk.path("figure")), "");
        assert_eq!((desk.read("figure"), saved.stdout), (figure.clone(), run(command, "").stdout));
        assert_eq!(desk.succeed(&format!("{command} --as svg"))["text"], figure);
    }
    assert_eq!(desk.succeed("table @L5 --as csv")["text"], run("table @L5 --as csv", "").stdout);
}
