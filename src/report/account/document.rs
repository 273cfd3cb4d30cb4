//! Headings, sentences, tables and pictures, as text, Markdown or LaTeX.

use crate::report::figure::escaped_for_tex;
use crate::report::text::{NOTABLE, columns, indented};

/// The text of a paragraph wraps here.
const WIDTH: usize = 100;

/// How a document is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Text,
    Markdown,
    Latex,
}

impl Markup {
    fn escaped(self, text: &str) -> String {
        match self {
            Self::Text => text.to_owned(),
            Self::Markdown => {
                let is_special = |mark: char| "\\`*_[]<>#|$~&".contains(mark);
                text.chars()
                    .flat_map(|mark| is_special(mark).then_some('\\').into_iter().chain([mark]))
                    .collect()
            }
            Self::Latex => escaped_for_tex(text),
        }
    }

    pub(super) fn heading(self, text: &str) -> String {
        match self {
            Self::Text => format!("{NOTABLE}{text}{NOTABLE:#}\n"),
            Self::Markdown => format!("## {}\n", self.escaped(text)),
            Self::Latex => format!("\\subsection*{{{}}}\n", self.escaped(text)),
        }
    }

    pub(super) fn paragraph(self, text: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for word in self.escaped(text).split_whitespace() {
            // Markdown might take the start of a further line for that of a list.
            let has_room = |line: &&mut String| self == Self::Markdown || line.len() + word.len() < WIDTH;
            match lines.last_mut().filter(has_room) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        lines.join("\n") + "\n"
    }

    /// The columns are set to the right.
    pub(super) fn table<const N: usize>(
        self,
        headings: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> String {
        let rows = [headings.map(str::to_owned)].into_iter().chain(rows);
        let rows: Vec<[String; N]> = rows.map(|row| row.map(|entry| self.escaped(&entry))).collect();
        let joined = |rows: &[[String; N]], [start, gap, end]: [&str; 3]| {
            rows.iter().map(|row| format!("{start}{}{end}\n", row.join(gap))).collect::<String>()
        };
        let [head, body] = [&rows[..1], &rows[1..]];
        match self {
            Self::Text => indented(&columns(&rows, [true; N])),
            Self::Markdown => [head, body]
                .map(|rows| joined(rows, ["| ", " | ", " |"]))
                .join(&format!("|{}\n", "---:|".repeat(N))),
            Self::Latex => {
                let [head, body] = [head, body].map(|rows| joined(rows, ["", " & ", " \\\\"]));
                centred(&format!(
                    "\\begin{{tabular}}{{{}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n",
                    "r".repeat(N)
                ))
            }
        }
    }

    pub(super) fn picture(self, text: &str, tikz: &dyn Fn() -> String) -> String {
        match self {
            Self::Text => indented(text),
            Self::Markdown => format!("```text\n{text}```\n"),
            Self::Latex => centred(&tikz()),
        }
    }
}

pub(super) fn centred(latex: &str) -> String {
    format!("\\begin{{center}}\n{latex}\\end{{center}}\n")
}
