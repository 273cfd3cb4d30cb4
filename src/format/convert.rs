//! From a certificate to the text of another format, checked by reading it back.

use super::cards::{alphabet, placement};
use super::{Code, Error, Layout, game_comments, v1, write_cards, write_cards_in_place};
use crate::certificate::{Certificate, Format, RootChoice, Strategy};
use crate::grid::{Placement, Size, Symmetry};
use crate::kernel::{Child, Exhibit, NodeId, Position, Question, Rejection};

impl Certificate {
    /// The certificate in the `cards` format, in the paper's alphabet if it fits 17×17.
    ///
    /// The text has been read back, and its last card is at least as strong as this one's, though it
    /// may be shifted. A placement comment is kept. Of a [named card](Self::with_card), it has only
    /// what that card needs.
    pub fn to_cards(&self) -> Result<String, Error> {
        let layout = if self.has_unused_cards() { Layout::Everything } else { Layout::Compact };
        if self.root_choice() == RootChoice::Named {
            let text = write_cards_in_place(self.deck(), self.root(), Layout::Compact);
            return self.checked(text, Format::Cards, self.exhibit());
        } else if self.root_choice() == RootChoice::Comment {
            // Its position may rest on cards that the root does not use, so all rows stay.
            let rows = (0..self.numbered().len()).filter_map(|number| self.source_line(number));
            let text: String = rows.flat_map(|row| [row, "\n"]).collect();
            return self.checked(
                text + &placement::comment(self.root_name().card, self.root().placement),
                Format::Cards,
                self.exhibit(),
            );
        }
        let text =
            self.tidied().map_or_else(|| write_cards(self.deck(), self.root_for_cards(), layout), Ok)?;
        self.checked(text, Format::Cards, self.exhibit())
    }

    /// The certificate in `cards-txt-v1`, checked as in [`to_cards`](Self::to_cards). The header
    /// names `board`, with the root where a verdict puts it, or else the box of the envelope.
    pub fn to_cards_txt_v1(&self, board: Option<Size>) -> Result<String, Error> {
        let root = match Position::empty(self.game()).with_board(board) {
            Ok(position) => self.on_board(self.exhibit(), &Question::new(position)),
            Err(_) => self.exhibit(),
        };
        self.checked(v1::write(self.deck(), root.card, board)?, Format::CardsTxtV1, root)
    }

    /// The file's text with a blank line for each comment in a person's words, and the number of those.
    pub(crate) fn without_comments(&self) -> (String, usize) {
        let game = game_comments(self.game());
        let is_machine_made = |comment: &str| {
            placement::find(comment).is_some()
                || game.lines().any(|line| line == comment)
                || self.format() == Format::Route25 && comment[1..].trim().parse::<u32>().is_ok()
        };
        let is_private = |line: &&str| line.trim().starts_with('#') && !is_machine_made(line.trim());
        let lines = self.source().split_inclusive('\n');
        let kept = lines.clone().map(|line| if is_private(&line) { "\n" } else { line });
        (kept.collect(), lines.filter(is_private).count())
    }

    /// A `cards` file in the paper's alphabet keeps its numbers and frames, and is only respaced.
    fn tidied(&self) -> Option<String> {
        (self.format() == Format::Cards).then_some(())?;
        let in_paper = |byte: u8| {
            alphabet::split_digit(&[byte])
                .map_or(byte.is_ascii(), |(_, value)| value < alphabet::PAPER_DIGITS)
        };
        let mut text = String::new();
        for line in (0..self.numbered().len()).filter_map(|number| self.source_line(number)) {
            line.bytes().all(in_paper).then_some(())?;
            let spaced = line.replace('(', " ( ").replace(')', " ) ");
            let words: Vec<&str> = spaced.split_ascii_whitespace().collect();
            text.extend([&words.join(" ").replace("( ", "(").replace(" )", ")"), "\n"]);
        }
        (!text.is_empty()).then_some(text)
    }

    /// The root where it lies if the paper's digits reach that far, and else in the corner of its box.
    fn root_for_cards(&self) -> Child {
        let root = self.root();
        let frame = self.deck().statement(root.node).envelope.frame().placed(root.placement);
        if frame.min.x.min(frame.min.y) >= 0 && frame.max.x.max(frame.max.y) < alphabet::PAPER_DIGITS {
            return root;
        }
        let to_corner = frame.to_corner(Symmetry::default());
        Child { placement: to_corner.after(root.placement), ..root }
    }

    fn has_unused_cards(&self) -> bool {
        let deck = self.deck();
        let mut used = vec![false; deck.nodes().len()];
        used[self.root().node as usize] = true;
        // Each node comes after its children, so all that could use it have been seen.
        (0..used.len()).rev().any(|node| {
            let children = deck.children(node as NodeId);
            children.iter().for_each(|child| used[child.node as usize] = true);
            !used[node] && !children.is_empty()
        })
    }

    /// In the strong game, whether the output's last card, once `moved`, has a card's envelope and no higher gain.
    fn keeps_gains(&self, card: Child, output: &Self, moved: Placement) -> bool {
        let (Some(ours), Some(theirs)) = (self.deck().race(), output.deck().race()) else { return true };
        let root = output.root();
        let root = Child { placement: card.placement.inverse().after(moved).after(root.placement), ..root };
        let (before, after) = (self.deck().statement(card.node), output.deck().statement(root.node));
        root.placement.images(after.envelope.iter()).into_iter().eq(before.envelope.iter())
            && after.height <= before.height
            && theirs.order(root.node) <= ours.order(card.node)
            && theirs.table(root, 1).all(|(copy, gain)| gain <= ours.gain(card.node, copy))
    }

    fn checked(&self, text: String, format: Format, root: Exhibit) -> Result<String, Error> {
        let Strategy::Maker(output) = Strategy::read_in(None, text.as_bytes(), self.game(), Some(format))
            .map_err(|error| error.in_output(format))?
        else {
            unreachable!("{format} holds cards");
        };
        // The output may be shifted, so the stones are put where it has its pivot.
        let (ours, theirs) = (root.placed(self.deck()), output.placed_root());
        let shift =
            Placement::carrying(Symmetry::default(), ours.pivot, output.as_written(output.exhibit()).pivot);
        let stones: Vec<_> = ours.requirement.iter().map(|&cell| shift.apply(cell)).collect();
        let position = Position::empty(self.game()).with_stones(&stones, &[]);
        let question = |position| Question { max_moves: Some(ours.height), ..Question::new(position) };
        // Which boards and stones the gains allow is no one question, so they are compared by themselves.
        let blocks = |position| {
            matches!(output.verdict(&question(position)), Ok(_) | Err(Rejection::BreakerBuildsFirst(_)))
        };
        match position.is_ok_and(blocks) && ours.bounds().size().holds(theirs.bounds().size()) {
            true if self.keeps_gains(root.card, &output, shift.inverse()) => Ok(text),
            true => Err(Error::malformed(
                Code::Inexpressible,
                format!("in {format} the last card might prove less in the strong game"),
            )
            .help("--game weak converts the weak proof alone")),
            false => Err(Error::malformed(
                Code::Inexpressible,
                format!("in {format} the last card would be weaker than it is declared"),
            )
            .help("it uses required stones outside its envelope, and a computed envelope holds them all")),
        }
    }
}
