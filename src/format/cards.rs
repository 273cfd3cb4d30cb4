//! The reader of the `cards` format.

use nom::character::complete::{anychar, char, space0, u32 as number};
use nom::combinator::{map_opt, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Certificate, Error, Format, NumberedCard, alphabet};
use crate::grid::{Cell, Placement, Shape, Symmetry};
use crate::kernel::{Child, Deck, NodeId};

/// A parsed `cards` file: its placements and combinations, not yet evaluated.
#[derive(Clone, Debug)]
pub struct Syntax {
    shape: Shape,
    /// Each combination's pivot and number of children, inner ones first.
    combinations: Vec<(Cell, u32)>,
    children: Vec<Child>,
    cards: Vec<NumberedCard>,
    references: usize,
    source: String,
}

fn cell(input: &str) -> IResult<&str, Cell> {
    let digit = || map_opt(anychar, alphabet::value);
    (digit(), digit()).map(|(x, y)| Cell::new(x, y)).parse(input)
}

fn placement(input: &str) -> IResult<&str, Placement> {
    let symmetry = map_opt(anychar, |digit| Some(Symmetry::ALL[digit.to_digit(8)? as usize]));
    preceded(char(':'), (symmetry, cell))
        .map(|(symmetry, shift)| Placement::new(symmetry, shift))
        .parse(input)
}

impl Syntax {
    /// Parses the text of a `cards` file.
    pub fn parse(text: &str, shape: &Shape) -> Result<Self, Error> {
        let cards =
            (0..shape.cells().len() as NodeId).map(|node| NumberedCard { node, line: None }).collect();
        let mut syntax = Self {
            shape: shape.clone(),
            combinations: Vec::new(),
            children: Vec::new(),
            cards,
            references: 0,
            source: text.to_owned(),
        };
        for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.starts_with('#')) {
            let fault = |_| Error::malformed("syntax", format!("line {line} is malformed"));
            let (rest, _) = number(text).map_err(fault)?;
            let (_, node) = syntax.combination(rest).map_err(fault)?;
            syntax.cards.push(NumberedCard { node, line: Some(line) });
        }
        Ok(syntax)
    }

    fn combination<'a>(&mut self, input: &'a str) -> IResult<&'a str, NodeId> {
        let (mut rest, pivot) = preceded(space0, cell).parse(input)?;
        let mut children = Vec::new();
        loop {
            rest = rest.trim_start();
            if let Some(inner) = rest.strip_prefix('(') {
                let (after, node) = self.combination(inner)?;
                (rest, _) = char(')')(after)?;
                children.push(Child { node, placement: Placement::IDENTITY });
            } else if rest.is_empty() || rest.starts_with(')') {
                break;
            } else {
                let card = map_opt(number, |card| self.cards.get(card as usize));
                let (after, (card, placement)) = (card, opt(placement)).parse(rest)?;
                children.push(Child { node: card.node, placement: placement.unwrap_or_default() });
                self.references += 1;
                rest = after;
            }
        }
        self.combinations.push((pivot, children.len() as u32));
        self.children.extend(children);
        Ok((rest, (self.shape.cells().len() + self.combinations.len() - 1) as NodeId))
    }

    /// Computes every card's requirement, envelope and height.
    pub fn evaluate(&self) -> Result<Certificate, Error> {
        let fault = |error| Error::malformed("rule", format!("{error:?}"));
        let bases = self.shape.cells().len();
        let mut deck = Deck::new(&self.shape, bases + self.combinations.len(), self.children.len());
        for index in 0..bases {
            deck.add_base(index, Placement::IDENTITY).map_err(fault)?;
        }
        let mut rest = &self.children[..];
        for &(pivot, count) in &self.combinations {
            let (children, after) = rest.split_at(count as usize);
            deck.add_combination(pivot, children).map_err(fault)?;
            rest = after;
        }
        Ok(Certificate::new(Format::Cards, deck, self.cards.clone(), self.references, self.source.clone()))
    }
}
