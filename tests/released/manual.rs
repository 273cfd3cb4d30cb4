//! The command lines in the manual of `e9f0336`, typed into a shell. Long searches get a smaller shape or
//! budget, or a proof to start from, and `verify` is told when a file is Breaker's.

use std::path::Path;
use std::process::Command;

use crate::common::{Desk, published_path};

struct Shell(Desk);

impl Shell {
    fn new() -> Self {
        Self(Desk::new())
    }

    /// A folder with a proof for Snaky under each of these names.
    fn with_proofs(names: &[&str]) -> Self {
        let shell = Self::new();
        let proof = shell.output("snaky convert @shortest --to cards", 0);
        names.iter().for_each(|name| shell.0.write(name, &proof));
        shell
    }

    /// What a line prints, if it ends with this exit code.
    fn output(&self, line: &str, exit: i32) -> String {
        let programs = Path::new(env!("CARGO_BIN_EXE_snaky")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", line]).current_dir(self.0.path("")).env("PATH", path);
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(exit), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Each line must succeed. What follows its ` #: ` must be in what it prints.
    fn run(&self, script: &str) {
        for line in script.trim().lines() {
            let (command, expected) = line.split_once(" #: ").unwrap_or((line, ""));
            let output = self.output(command, 0);
            assert!(output.contains(expected), "{line}: {output}");
        }
    }
}

#[test]
fn the_readme_on_reading_a_proof() {
    Shell::with_proofs(&["FILE", "OTHER"]).run(
        r"
        snaky verify @best                                      #: verified
        cat FILE | snaky verify -                               #: verified
        snaky table FILE                                        #: Remaining
        snaky show FILE --as tikz                               #: \begin{tikzpicture}
        snaky diff FILE OTHER
        snaky stress FILE --games 100 --max-states 1000         #: adversarial
        echo quit | snaky play                                  #: @best
        snaky explore -o snaky.html && cat snaky.html           #: </html>
        snaky convert --to lean -o Snaky.lean && cat Snaky.lean #: theorem wins_on_the_plane
        ",
    );
}

#[test]
fn the_readme_on_finding_one() {
    Shell::new().run(
        "
        snaky prove --max-moves 17 -o mine.txt --from @best
        snaky verify mine.txt --max-moves 17
        snaky solve --shape L4 --board 4
        snaky classify
        ",
    );
}

#[test]
fn the_page_on_the_command_line() {
    Shell::with_proofs(&["one.txt", "two.txt", "proof.txt", "certificate.txt", "my-copy.txt", "@mine"]).run(
        r#"
        snaky verify one.txt two.txt --max-moves 21 --board 17   #: two.txt
        snaky verify ./@mine
        snaky verify @9x9 --for breaker
        snaky verify @four-in-a-row --board 10x9 --maker-stones "3,4 4,4 5,4 6,4" --extra-breaker-stones 3
        snaky show --position --maker-stones "(7, 8); (−1, 0)" --json #: [[-1,0],[7,8]]
        snaky show @best --as svg -o best.svg && cat best.svg    #: <svg
        snaky show proof.txt --all --json                        #: "inline_combinations"
        snaky table @L5 --as csv -o -                            #: card,requirement,envelope_cells,height,placements,remaining
        snaky table @L5 --as markdown                            #: | Card |
        snaky diff certificate.txt my-copy.txt
        snaky verify --help                                      #: --max-moves
        snaky completions bash                                   #: snaky
        snaky completions zsh                                    #: snaky
        snaky completions fish                                   #: snaky
        snaky completions elvish                                 #: snaky
        snaky completions powershell                             #: snaky
        "#,
    );
}

#[test]
fn the_pages_on_figures_formats_and_the_web_page() {
    Shell::with_proofs(&["FILE"]).run(
        r#"
        snaky show FILE --card 408 --as tikz                     #: tikzpicture
        snaky show @9x9 --as tikz                                #: tikzpicture
        snaky show --position --board 9 --maker-stones "4,4 5,4" --breaker-stones 3,4 --as tikz #: tikzpicture
        snaky play FILE --replies "7,8 9,19" --board plane --as tikz #: tikzpicture
        snaky solve --shape S4 --board 3 --each-move --as tikz   #: tikzpicture
        snaky classify --shape L5 --as tikz                      #: tikzpicture
        snaky show FILE --as tikz -o card.tex && cat card.tex    #: tikzpicture
        snaky table FILE --as latex -o table.tex && cat table.tex #: \begin{tabular}
        snaky convert @best --to cards-txt-v1 > best.v1.txt
        snaky verify best.v1.txt --max-moves 15                  #: cards-txt-v1
        snaky convert @L5 --to cards -o proof.txt
        snaky explore proof.txt --shape L5 -o l5.html && cat l5.html #: </html>
        snaky explore FILE --maker-stones 8,8 --to-move breaker -o h.html && cat h.html #: </html>
        snaky explore @L5 -o -                                   #: </html>
        "#,
    );
}

#[test]
#[ignore = "needs the published files"]
fn the_lines_that_name_published_files() {
    let shell = Shell::new();
    for name in ["snaky-21.txt", "snaky-25.txt", "snaky-35.txt"] {
        std::fs::copy(published_path(name), shell.0.path(name)).unwrap();
    }
    let certificates = concat!(env!("CARGO_MANIFEST_DIR"), "/certificates");
    std::os::unix::fs::symlink(certificates, shell.0.path("certificates")).unwrap();
    shell.run(
        r#"
        cat snaky-21.txt | snaky verify - --json                 #: "height":21
        snaky show snaky-21.txt --card 708 --as tikz             #: tikzpicture
        snaky show snaky-21.txt --card 708.2 --json              #: "inline":2
        cat snaky-35.txt certificates/snaky-35-opening.txt | snaky verify - #: verified
        snaky convert snaky-25.txt --to cards -o snaky-25.cards.txt
        snaky verify snaky-25.cards.txt --format cards --max-moves 25
        "#,
    );
}

#[test]
fn the_page_on_playing() {
    Shell::with_proofs(&["proof.txt"]).run(
        r#"
        printf '%s\n' 50,50 hint board undo restart help q | snaky play @L5 --board plane
        snaky play proof.txt --replies "7,8 8,6" --json          #: "breaker":[[7,8],[8,6]]
        snaky stress --breaker random --games 100 --seed 7 --threads 2 --json #: "games":100
        echo 0,0 | snaky play @O4 --json                         #: "player":"maker"
        snaky stress @O4 --games 100
        "#,
    );
}

#[test]
fn the_page_on_makers_search() {
    let shell = Shell::new();
    shell.run(
        r#"
        snaky prove --shape L4 --board 6 -o l4.txt --nodes 1000
        snaky verify l4.txt --shape L4 --board 6 --max-moves 4
        snaky prove --maker-stones "3,4 4,4 5,4 6,4" --breaker-stones "7,4" --max-moves 8 > four.txt
        snaky verify four.txt --maker-stones "3,4 4,4 5,4 6,4" --breaker-stones "7,4" --max-moves 8
        snaky prove --max-moves 14 --first-replies "$(echo {4..5},4)" --threads 1 -o 14.txt --from @best --json #: "answered_replies":[[4,4],[5,4]]
        snaky convert @L5 --to cards -o mine.txt
        snaky minimize mine.txt --shape L5 --nodes 100 -o smaller.txt
        snaky verify smaller.txt --shape L5 --board 6 --max-moves 7
        "#,
    );
    shell.output("snaky prove --from @best --board 14 --nodes 10 --checkpoint cards.txt -o small.txt", 3);
    shell.run("snaky prove --from cards.txt --max-moves 15 --nodes 10");
}

#[test]
#[ignore = "slow"]
fn the_lines_that_train_a_guide() {
    Shell::new().run(
        "
        snaky train --shape V3 --samples 1 --threads 2 -o snaky.guide && head -n 1 snaky.guide #: snaky-guide-v2 #./##
        snaky train --shape V3 --time 0.1 --guide snaky.guide -o snaky.guide
        snaky prove --shape V3 --max-moves 3 --guide snaky.guide
        ",
    );
}

#[test]
fn the_pages_on_exact_values_and_lean() {
    Shell::new().run(
        r#"
        snaky solve --shape S4 --board 3 --maker-proof upper.txt --breaker-proof lower.txt
        snaky verify upper.txt --shape S4 --board 3 --max-moves 5
        snaky verify lower.txt --shape S4 --board 3 --min-moves 5
        snaky convert upper.txt lower.txt --shape S4 --board 3 --to lean -o S4.lean
        cat S4.lean #: theorem wins_on_the_board
        cat S4.lean #: theorem no_faster_win_on_the_board
        snaky solve --shape T4 --board 5 --maker-stones 2,2 --to-move breaker --each-move --json #: "exact":true
        "#,
    );
}

#[test]
fn the_lines_of_breakers_search() {
    let shell = Shell::new();
    shell.run(
        r#"
        snaky prove --for breaker --board 7 -o 7x7.txt
        snaky verify 7x7.txt --for breaker --board 7
        snaky prove --for breaker --board 13 --max-moves 6 -o 13x13.txt.gz
        gzip -t 13x13.txt.gz && snaky verify 13x13.txt.gz --board 13 --min-moves 7
        snaky prove --for breaker --board 7 --maker-stones "0,0 0,6" --breaker-stones 4,4 --to-move breaker --threads 1 --memory 8 -o 0,6.txt.gz
        snaky verify 0,6.txt.gz --for breaker --board 7 --maker-stones "0,0 0,6" --breaker-stones 4,4 --to-move breaker
        "#,
    );
    shell.output(
        "snaky prove --for breaker --board 10 --nodes 1 --memory 16 --checkpoint nodes.gz -o 10x10.txt.gz",
        3,
    );
    assert!(!shell.0.has("10x10.txt.gz"));
}

#[test]
fn the_pages_on_defences_and_shapes() {
    let shell = Shell::new();
    shell.0.write("row.txt", "defence 5 1\n0 3040\n1\n2 10>0 30>0:2 20>1\n");
    shell
        .0
        .write("bricks.txt", "# A brick wall, which stops the 2×2 square.\npairing 2 2\n0,0 1,0\n1,1 2,1\n");
    shell.run(
        r#"
        snaky verify row.txt --shape I3 --for breaker --board 5x1
        snaky show row.txt --shape I3 --card 0 --json            #: "pairs":[[[3,0],[4,0]]]
        echo 2,0 | snaky play row.txt --shape I3 --json          #: "breaker":[[1,0]]
        snaky verify bricks.txt --shape O4 --for breaker         #: Breaker wins
        snaky verify bricks.txt --shape fatty --for breaker
        snaky verify bricks.txt --shape '##/##' --for breaker
        snaky verify bricks.txt --shape "0,0 0,1 1,0 1,1" --for breaker
        snaky show @X5 --as svg -o X5.svg && cat X5.svg          #: <svg
        "#,
    );
    shell.output("snaky verify bricks.txt --shape I5 --for breaker", 1);
}
