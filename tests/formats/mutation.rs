//! Every token of a file is damaged in several ways, and both evaluators must give the same answer.
//!
//! Evaluating all the rest of a file each time takes many minutes. So a mutant of a format with rows
//! usually ends at the damaged row, whose card is then the conclusion, and only a sample goes on to
//! the end. With `SNAKY_WHOLE_MUTANTS=1`, all do.

use std::ops::Range;

use rayon::prelude::*;
use snaky::{Certificate, Format, Shape};

use crate::compare::{assert_same_result, cells, is_past_a_limit};
use crate::generate::{self, Random};
use crate::plain::{self, Combination, Evaluation, SNAKY, declared, older};
use crate::{finished_35, published_text, read};

/// One mutant in this many is evaluated to the end of its file.
const WHOLE_SAMPLE: usize = 1000;

fn tokens(line: &str, format: Format) -> Vec<Range<usize>> {
    if format == Format::Route25 && !line.starts_with('#') {
        return (0..line.len()).step_by(3).map(|start| start..start + 3).collect();
    }
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    line.split_whitespace().map(|word| start(word)..start(word) + word.len()).collect()
}

/// The line with one token changed: dropped, or with one character stepped, lost, doubled or foreign.
fn mutants(line: &str, token: Range<usize>, random: &mut Random) -> Vec<String> {
    let characters: Vec<(usize, char)> = line[token.clone()].char_indices().collect();
    let foreign = random.pick(&['(', ')', ':', ' ', '-', '+', 'x', '8', 'é', '×', '\0', '€']);
    let step = |old: char| {
        plain::alphabet().skip_while(|&digit| digit != old).nth(1).filter(|_| old != '9').unwrap_or('0')
    };
    let changes: [&dyn Fn(char) -> String; 4] =
        [&|old| step(old).into(), &|_| String::new(), &|old| format!("{old}{old}"), &|_| foreign.into()];
    let changed = changes.map(|change| {
        let (offset, old) = random.pick(&characters);
        (token.start + offset..token.start + offset + old.len_utf8(), change(old))
    });
    let edits = changed.into_iter().chain([(token.clone(), String::new())]);
    edits.map(|(range, new)| [&line[..range.start], &new, &line[range.end..]].concat()).collect()
}

/// Adds lines to a plain evaluation. `None` if one is malformed, or else whether all are within the limits.
fn continue_plainly<'a>(
    evaluation: &mut Evaluation,
    format: Format,
    lines: impl IntoIterator<Item = &'a str>,
) -> Option<bool> {
    let (mut within_limits, mut announced) = (true, false);
    for line in lines.into_iter().map(str::trim).filter(|line| !line.is_empty()) {
        let (number, first_node) = (evaluation.numbered.len(), evaluation.nodes.len());
        if let Some(mark) = older::route25_mark(line).filter(|_| format == Format::Route25) {
            mark.parse().ok().filter(|&next: &usize| next == number)?;
            announced = true;
        } else if !line.starts_with('#') {
            let row: Combination = match format {
                Format::Cards => plain::parse_line(line, number),
                Format::Prior35 => older::prior35_row(line, number),
                _ => older::route25_row(line, evaluation),
            }?;
            evaluation.add_line(&row);
            within_limits &= !evaluation.nodes[first_node..].iter().any(is_past_a_limit);
            announced = false;
        }
    }
    (evaluation.combinations > 0 && !announced).then_some(within_limits)
}

fn rewind(
    evaluation: &mut Evaluation,
    [nodes, numbered, combinations, references, reply_classes]: [usize; 5],
) {
    evaluation.nodes.truncate(nodes);
    evaluation.numbered.truncate(numbered);
    (evaluation.combinations, evaluation.references, evaluation.reply_classes) =
        (combinations, references, reply_classes);
}

/// Checks every mutant of one line, and returns how many were well formed and how many not.
fn mutate_line(lines: &[&str], index: usize, before: &mut Evaluation, format: Format) -> [usize; 2] {
    let (random, mut counts) = (&mut Random(index as u64), [0; 2]);
    let state = [
        before.nodes.len(),
        before.numbered.len(),
        before.combinations,
        before.references,
        before.reply_classes,
    ];
    let all_whole = std::env::var_os("SNAKY_WHOLE_MUTANTS").is_some();
    let start = lines[..index].concat();
    for token in tokens(lines[index].trim_end(), format) {
        for mutant in mutants(lines[index], token, random) {
            let rest = if all_whole || random.below(WHOLE_SAMPLE) == 0 { &lines[index + 1..] } else { &[] };
            let expected =
                continue_plainly(before, format, [&*mutant].into_iter().chain(rest.iter().copied()));
            match (read([&*start, &mutant, &rest.concat()].concat()), expected) {
                (Ok(certificate), Some(true)) => {
                    assert_same_result(&certificate, before, before.last(), &mutant)
                }
                (Err(error), Some(false)) => assert!(error.is_limit(), "{mutant}: {error}"),
                (Err(error), None) => {
                    // `route25` finds a bad cell only in evaluation, which may meet a limit first.
                    assert!(!error.is_limit() || format == Format::Route25, "{mutant}: {error}");
                    assert!(error.location().is_some(), "{mutant}: {error}");
                    assert!(index < 4 || error.format() == Some(format), "{mutant}: {error}");
                }
                // A file's only row may be damaged into a row of another format.
                (Ok(certificate), None) if certificate.format() != format && before.combinations == 0 => {}
                (found, _) => {
                    panic!("{mutant}: expected {expected:?}, found {:?}", found.map(|found| found.figures()))
                }
            }
            counts[usize::from(expected.is_none())] += 1;
            rewind(before, state);
        }
    }
    counts
}

fn mutate_rows(text: &str, format: Format) {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let threads = rayon::current_num_threads().min(4);
    let counts = (0..threads).into_par_iter().flat_map_iter(|thread| {
        let mut before =
            if format == Format::Cards { plain::evaluate(&[], &SNAKY) } else { older::centred_bases(&SNAKY) };
        let lines = &lines;
        (0..lines.len()).map(move |index| {
            let counts = if index % threads == thread {
                mutate_line(lines, index, &mut before, format)
            } else {
                [0; 2]
            };
            continue_plainly(&mut before, format, [lines[index]]);
            counts
        })
    });
    let [well_formed, malformed] = counts.reduce(|| [0; 2], |sum, more| [sum[0] + more[0], sum[1] + more[1]]);
    println!("{format}: {well_formed} well-formed mutants, {malformed} malformed");
    assert!(well_formed > lines.len() && malformed > lines.len());
}

fn mutate_declarations(text: &str, shape: &Shape) {
    let tokens: Vec<_> = (0..).zip(tokens(text, Format::CardsTxtV1)).collect();
    let accepted = tokens
        .into_par_iter()
        .flat_map_iter(|(seed, token)| mutants(text, token, &mut Random(seed)))
        .filter(|mutant| {
            match (Certificate::read(mutant.as_bytes(), shape), declared::read(mutant, &cells(shape))) {
                (Ok(certificate), Some((expected, root))) => {
                    assert_same_result(&certificate, &expected, &root, mutant);
                    return true;
                }
                (Err(error), Some((expected, _))) => assert!(
                    error.is_limit()
                        && expected.nodes.iter().any(|card| {
                            is_past_a_limit(card)
                                || is_past_a_limit(&plain::Card {
                                    envelope: &card.envelope | &card.requirement,
                                    ..card.clone()
                                })
                        }),
                    "{mutant}: {error}"
                ),
                (Err(error), None) => {
                    assert_eq!(error.format(), Some(Format::CardsTxtV1), "{mutant}: {error}")
                }
                (Ok(_), None) => panic!("accepted {mutant}"),
            }
            false
        });
    assert!(accepted.count() > 0, "some damage is harmless");
}

#[test]
fn of_a_random_certificate_in_the_wide_alphabet() {
    mutate_rows(&generate::certificate(&mut Random(1), &SNAKY, (40, 64), 16), Format::Cards);
}

#[test]
fn of_small_declarations() {
    let shape = "I3".parse().unwrap();
    let certificate = Certificate::read(crate::I3[1].1.as_bytes(), &shape).unwrap();
    mutate_declarations(&certificate.to_cards_txt_v1(None).unwrap(), &shape);
}

#[test]
#[ignore = "needs the published files"]
fn of_the_21_move_file() {
    mutate_rows(&published_text("snaky-21.txt"), Format::Cards);
}

#[test]
#[ignore = "needs the published files"]
fn of_the_35_move_file() {
    mutate_rows(&finished_35(), Format::Prior35);
}

#[test]
#[ignore = "needs the published files"]
fn of_the_25_move_file() {
    mutate_rows(&published_text("snaky-25.txt"), Format::Route25);
}

#[test]
#[ignore = "needs the published files"]
fn of_the_community_sample() {
    mutate_declarations(&published_text("v1-sample.txt"), &Shape::snaky());
}
