//! Reading and writing files: agreement with the plain evaluator, damage, limits and conversion.

#[path = "../common/mod.rs"]
mod common;
#[path = "../plain/mod.rs"]
mod plain;

mod agreement;
mod compare;
mod convert;
mod declared;
mod generate;
mod limits;
mod mutation;
mod published;
mod rejected;
mod reports;
mod tolerance;

use snaky::{Certificate, Error, Shape};

/// A few cards for three in a row, in each format.
const I3: [(&str, &str); 4] = [
    ("cards", "3 20 0:000 2:010\n4 22 (21 3:120 3:022) 3:001\n"),
    ("prior35", "3 0a34 2a64\n4 3a34 3b43 3e54 3f45\n"),
    ("route25", "# 3\n000088\n# 4\n240241242243\n"),
    (
        "cards-txt-v1",
        "snaky-cards-txt-v1 4 4 1 0 0 0\n1 0 0 2 1 0 2 0 3 0 0 1 0 2 0 -1 0\n2 2 0 1 1 0 4 0 0 1 0 2 0 3 0 0 0 0 0 2 0 0 0 1 3 0 3 0 0 0 0 0\n",
    ),
];

fn read(text: impl AsRef<[u8]>) -> Result<Certificate, Error> {
    Certificate::read(text.as_ref(), &Shape::snaky())
}

fn read_for(shape: &str, text: impl AsRef<[u8]>) -> Result<Certificate, Error> {
    Certificate::read(text.as_ref(), &shape.parse().unwrap())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

fn published_text(name: &str) -> String {
    String::from_utf8(common::published(name)).unwrap()
}

/// The 35-move file, with the two rows that finish it.
fn finished_35() -> String {
    published_text("snaky-35.txt") + include_str!("../../certificates/snaky-35-opening.txt")
}
