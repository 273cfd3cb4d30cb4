//! The network runs on 16-bit whole numbers, of which a processor takes twice as many at a time.
//! Sums stop at the ends of the range, so no weights can make it overflow.

use super::table;
use super::vector::{Vector, WIDTH};
use crate::search::cpu::MIX_SHIFT;
pub(super) use crate::search::cpu::{Lanes, mix_whole};

/// What stands for 1 in a cell's vector, in a message, and in a weight that [`Lanes::times`] applies.
pub(super) const CELL_UNITS: f32 = 512.0;
pub(super) const MESSAGE_UNITS: f32 = CELL_UNITS * FACTOR_UNITS / 65536.0;
const FACTOR_UNITS: f32 = 16384.0;
/// No weight within this is cut off.
pub(super) const LARGEST_WEIGHT: f32 = 32767.0 / FACTOR_UNITS;

impl Lanes {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub(super) fn rounded(vector: &Vector, units: f32) -> Self {
        // Adding this leaves the nearest whole number in the lowest bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut whole = Self::ZERO;
        for (whole, number) in whole.0.iter_mut().zip(vector) {
            *whole = ((number * units).clamp(-32767.0, 32767.0) + ROUNDER).to_bits() as i16;
        }
        whole
    }

    #[inline(always)]
    pub(super) fn real(&self, units: f32) -> Vector {
        let mut numbers = [0.0; WIDTH];
        for (number, &whole) in numbers.iter_mut().zip(&self.0) {
            *number = f32::from(whole) / units;
        }
        numbers
    }

    #[inline(always)]
    fn zip(mut self, other: &Self, merge: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = merge(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn plus(self, other: &Self) -> Self {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    pub(super) fn max(self, other: &Self) -> Self {
        self.zip(other, i16::max)
    }

    /// From a cell's units to a message's.
    #[inline(always)]
    pub(super) fn times(self, factors: &Self) -> Self {
        self.zip(factors, |a, b| ((i32::from(a) * i32::from(b)) >> 16) as i16)
    }

    /// The positive part, from a message's units to a cell's.
    #[inline(always)]
    pub(super) fn activated(self) -> Self {
        const RATIO: i16 = (CELL_UNITS / MESSAGE_UNITS) as i16;
        self.zip(&self, |number, _| number.clamp(0, i16::MAX / RATIO) * RATIO)
    }
}

/// The weights, each table in the units that its use needs.
pub(super) fn whole_weights(weights: &[Vector]) -> Vec<Lanes> {
    const MIX_UNITS: f32 = (1 << MIX_SHIFT) as f32;
    let units = |row: usize| match row.checked_sub(table::FIRST_ROUND).map(|row| row % table::ROUND_SIZE) {
        None if row == table::POTENTIAL => FACTOR_UNITS,
        None | Some(table::BIAS) => CELL_UNITS,
        Some(..table::GATHER) => MESSAGE_UNITS,
        Some(..table::BIAS) => FACTOR_UNITS,
        Some(..table::FROM_MESSAGES) => MIX_UNITS,
        Some(_) => MIX_UNITS * CELL_UNITS / MESSAGE_UNITS,
    };
    let mut whole: Vec<Lanes> =
        weights.iter().enumerate().map(|(row, vector)| Lanes::rounded(vector, units(row))).collect();
    for matrix in table::matrices() {
        for pair in whole[matrix..][..WIDTH].as_chunks_mut::<2>().0 {
            let rows = *pair;
            for index in 0..2 * WIDTH {
                pair[index / WIDTH].0[index % WIDTH] = rows[index % 2].0[index / 2];
            }
        }
    }
    whole
}
