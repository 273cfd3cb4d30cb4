//! A file as people save it reads as the clean one, and other damage is named.

use snaky::{Certificate, Claim, Format, Game, Strategy};

use crate::{I3, finished_35, gzip, published_text, read, read_for};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn resaved(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\r\n"),
        clean.replace('\n', "\n\u{feff}"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', " \u{202f} "),
        clean.replace('\n', "\n\n \n"),
        clean.replace('\n', " \t\n  "),
        clean.replace('\n', "\n\x0c"),
        clean.trim_end().to_owned(),
        format!("# A comment (with 3 words:\n{}#", clean.replace('\n', "\n#note é\n")),
        clean.replace('(', " ( ").replace(')', " ) "),
        clean.replace(" (", "(").replace(") ", ")"),
        windows.clone(),
    ];
    let encoded = [
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
        gzip(clean.as_bytes()),
        [gzip(b"# Two members, and then zeros.\n"), gzip(clean.as_bytes()), vec![0; 512]].concat(),
        gzip(&utf16(&windows, u16::to_le_bytes)),
    ];
    texts.into_iter().map(String::into_bytes).chain(encoded).collect()
}

fn assert_tolerant(shape: &str, clean: &str) {
    let summary = |certificate: &Certificate| {
        (certificate.format(), certificate.figures(), certificate.conclusion().clone())
    };
    let expected = read_for(shape, clean).unwrap();
    for (index, bytes) in resaved(clean).iter().enumerate() {
        let found = read_for(shape, bytes)
            .unwrap_or_else(|error| panic!("variant {index}: {}", error.render("file")));
        assert_eq!(summary(&found), summary(&expected), "variant {index}");
        assert!(found.derived().eq(expected.derived()), "variant {index}");
    }
}

#[test]
fn every_format_reads_as_it_is_saved() {
    for (format, text) in I3 {
        assert_eq!(read_for("I3", text).unwrap().format().to_string(), format);
        assert_tolerant("I3", text);
    }
}

#[test]
#[ignore = "needs the published files"]
fn the_published_files_read_as_they_are_saved() {
    for text in ["snaky-21.txt", "snaky-25.txt", "v1-sample.txt"]
        .map(published_text)
        .into_iter()
        .chain([finished_35()])
    {
        assert_tolerant("snaky", &text);
    }
}

#[test]
fn the_wide_alphabet_survives_utf16_and_a_hash_is_a_digit() {
    let text = "\u{feff}1 #ɏ 0:0#ɏ\n";
    let certificate = read_for("monomino", utf16(text, u16::to_be_bytes)).unwrap();
    assert_eq!(certificate.conclusion().pivot, snaky::Cell::new(63, 486));
}

#[test]
fn a_gzipped_pairing_is_read() {
    let strategy = Strategy::read(&gzip(b"pairing 2 2\n0,0 1,0 # caf\xe9\n"), &"O4".parse().unwrap(), None);
    assert_eq!(strategy.unwrap().format(), Format::Pairing);
}

#[test]
fn any_other_encoding_is_to_be_saved_as_utf8() {
    let others = ["pairing 2 2\n0,0 1,0\n", "defence 3 1\n0 0010\n", "defence 3 1\nmaker 0,0\n0\n"];
    for text in I3.map(|(_, text)| text).into_iter().chain(others) {
        // The non-breaking space of Latin-1, late in the file.
        let mut latin1 = text.as_bytes().to_vec();
        latin1[text.rfind(' ').filter(|_| !text.starts_with('#')).unwrap_or(text.len() - 1)] = 0xa0;
        for (bytes, code) in [
            (latin1, "bad-encoding"),
            (utf16(text, u16::to_le_bytes), "not-text"),
            (utf16(text, u16::to_be_bytes), "not-text"),
        ] {
            let error = Strategy::read(&bytes, &"I3".parse().unwrap(), None).unwrap_err();
            assert_eq!(error.code(), code, "{text}");
            assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
        }
    }
}

#[test]
fn places_count_lines_and_characters_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let error = read(["\u{feff}# é", "", "6 ÀÀ\t4:8ÀÀ", ""].join(end)).unwrap_err();
        assert_eq!(error.location().map(|place| (place.line, place.column)), Some((3, 8)));
    }
}

#[test]
fn a_card_keeps_its_source_line() {
    let certificate = read_for("I3", "# title\r\n  3 20 0:000 2:010  \r\n").unwrap();
    assert_eq!(
        [2, 3, 4].map(|number| certificate.source_line(number)),
        [None, Some("3 20 0:000 2:010"), None]
    );
}

#[test]
fn a_forced_format_is_obeyed_and_the_likely_one_named() {
    let error = Strategy::read(I3[1].1.as_bytes(), &"I3".parse().unwrap(), Some(Format::Cards)).unwrap_err();
    assert_eq!(error.format(), Some(Format::Cards));
    assert!(error.to_string().ends_with("the file looks like prior35, not cards"), "{error}");
}

#[test]
fn the_monomino_is_proved_by_its_base_and_not_by_an_empty_file() {
    assert_eq!(read_for("monomino", "").unwrap_err().code(), "empty-file");
    assert_eq!(
        Certificate::bases(&Game::weak(&"monomino".parse().unwrap())).verify(&Claim::default()),
        Ok(())
    );
    assert!(Certificate::bases(&Game::weak(&"domino".parse().unwrap())).verify(&Claim::default()).is_err());
}

#[test]
#[ignore = "needs the published files"]
fn a_mangled_published_file_gets_its_cause() {
    let cards = published_text("snaky-21.txt");
    assert_eq!(read(cards.to_lowercase()).unwrap_err().code(), "lower-cased");
    for text in [cards, finished_35(), published_text("snaky-25.txt")] {
        let format = read(&text).unwrap().format();
        let assert_cause = |damaged: String, cause: &str| {
            let error = read(damaged).unwrap_err();
            assert!(error.to_string().contains(cause) && !error.is_limit(), "{}", error.render("file"));
            assert_eq!(error.format(), Some(format));
        };
        for page in
            ["1", "17", "Page 3", "- 12 -", "3 of 40"].into_iter().filter(|_| format != Format::Route25)
        {
            let mut lines: Vec<&str> = text.lines().collect();
            lines.insert(20, page);
            assert_cause(lines.join("\n"), "page number");
        }
        for width in 40..100 {
            let pieces = text.lines().flat_map(|line| line.as_bytes().chunks(width));
            assert_cause(
                pieces.map(|piece| format!("{}\n", str::from_utf8(piece).unwrap())).collect(),
                "wrapped",
            );
            let break_at_spaces = |line: &str| {
                let mut line = line.to_owned();
                if let Some(space) = line.get(..width).and_then(|start| start.rfind(' ')) {
                    line.replace_range(space..=space, "\n");
                }
                line + "\n"
            };
            if format != Format::Route25 {
                assert_cause(text.lines().map(break_at_spaces).collect(), "wrapped");
            }
        }
    }
}

#[test]
#[ignore = "needs the published files"]
fn no_cut_of_the_last_line_is_taken_for_the_whole() {
    let text = published_text("snaky-21.txt");
    for end in text.len() - 420..text.len() - 1 {
        match read(&text[..end]) {
            Ok(certificate) => assert!(certificate.verify(&Claim::default()).is_err(), "{end}"),
            Err(error) => assert_eq!(error.code(), "truncated", "{end}"),
        }
    }
}
