//! Breaker's win by pairs that repeat with a period.

use super::{board_test, breaker_stones, check_area, rules};
use crate::certificate::Pairing;
use crate::format::Error;
use crate::grid::{Cell, Shape, Size};
use crate::kernel::Verdict;
use crate::kernel::{Position, Question};
use crate::report::lean::Half;
use crate::report::lean::source::Pieces;
use crate::report::lean::statement::{Setting, Theorem};

const PAIRING: &str = include_str!("Pairing.lean");

/// The most cells of a period, or of a board where the period says too little, times the count of shapes.
const MAX_AREA: u32 = 256;

pub(in crate::report::lean) struct PairingExport<'a> {
    setting: Setting<'a>,
    pairing: &'a Pairing,
    verdict: &'a Verdict,
    /// The board, if some copy on the plane holds no pair, so that one period says too little.
    only_on: Option<Size>,
}

impl<'a> PairingExport<'a> {
    pub fn new(setting: Setting<'a>, pairing: &'a Pairing, verdict: &'a Verdict) -> Result<Self, Error> {
        let only_on = verdict
            .position()
            .board()
            .filter(|_| pairing.verdict(&Question::new(Position::empty(pairing.game()))).is_err());
        check_area(only_on.unwrap_or(pairing.period()), MAX_AREA / pairing.game().shapes().len() as u32)?;
        Ok(Self { setting, pairing, verdict, only_on })
    }

    fn steps(&self) -> String {
        let Size { width, height } = self.pairing.period();
        let step = |cell: Cell| {
            let step = self.pairing.partner(cell).map(|other| Cell::new(other.x - cell.x, other.y - cell.y));
            // A longer pair lies in no copy, so it is left out.
            let is_short = |step: &Cell| step.x.abs().max(step.y.abs()) < Shape::MAX_SIDE as i32;
            let Cell { x, y } = step.filter(is_short).unwrap_or_default();
            format!("{:02x}{:02x}", y + 128, x + 128)
        };
        let cells =
            (0..width * height).rev().map(|slot| Cell::new((slot % width) as i32, (slot / width) as i32));
        cells.map(step).collect()
    }
}

impl<'a> Half<'a> for PairingExport<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let board = self.verdict.position().board();
        let stops = match self.only_on {
            Some(_) => "(Breaker.Pairing.on_board Breaker.claim_fits)".into(),
            None => {
                format!("(Breaker.Pairing.everywhere Breaker.claim_fits Breaker.{})", board_test(board).1)
            }
        };
        vec![self.setting.no_win(board, None, &stops, false)]
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let Size { width, height } = self.pairing.period();
        let (check, board) = match self.only_on {
            Some(Size { width, height }) => ("checkBoard", format!("{width} {height}")),
            None => ("checkPeriod", board_test(self.verdict.position().board()).0),
        };
        let (maker, breaker) = (self.setting.stones()[0], breaker_stones(self.setting, self.verdict));
        Box::new(std::iter::once(format!(
            "{}{PAIRING}\n/-! ## The pairing -/\n\nnamespace Breaker\n\n\
             def pairing : Pairing := ⟨{width}, {height}, 0x{}⟩\n\n\
             theorem claim_fits : pairing.{check} {maker} {breaker} {board} := by decide +kernel\n\n\
             end Breaker\n\n",
            rules(self.setting),
            self.steps()
        )))
    }
}
