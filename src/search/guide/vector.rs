//! Arithmetic on vectors. What takes any length `N` serves Breaker's guide too.

use wide::f32x8;

use crate::search::cpu::mix;
pub(super) use crate::search::cpu::{Vector, WIDTH};

pub(super) const ZERO: Vector = [0.0; WIDTH];

/// Plain numbers, unlike `wide`'s, become vectors of the width that the caller is compiled for.
#[inline(always)]
pub(super) fn zip<const N: usize>(a: &[f32; N], b: &[f32; N], merge: impl Fn(f32, f32) -> f32) -> [f32; N] {
    let (mut a, b) = (*a, *b);
    for lane in 0..N {
        a[lane] = merge(a[lane], b[lane]);
    }
    a
}

#[inline(always)]
pub(crate) fn add<const N: usize>(sum: &mut [f32; N], term: &[f32; N]) {
    *sum = zip(sum, term, |a, b| a + b);
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], term: &[f32; N], scale: f32) {
    *sum = zip(sum, term, |a, b| a + b * scale);
}

#[inline(always)]
pub(super) fn product(a: &Vector, b: &Vector) -> Vector {
    zip(a, b, |a, b| a * b)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn maximum<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    zip(a, b, greater)
}

/// The lanes of `values` where `a` is greater than `b`, and zero elsewhere.
#[inline(always)]
pub(crate) fn where_greater<const N: usize>(values: &[f32; N], a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    zip(values, &zip(a, b, |a, b| f32::from(a > b)), |value, greater| if greater > 0.0 { value } else { 0.0 })
}

#[inline(always)]
pub(super) fn dot(a: &Vector, b: &Vector) -> f32 {
    let terms: [f32x8; 4] = bytemuck::cast(product(a, b));
    ((terms[0] + terms[1]) + (terms[2] + terms[3])).to_array().iter().sum()
}

/// The transpose of the square matrix that starts `matrix`.
pub(crate) fn transposed<const N: usize>(matrix: &[[f32; N]]) -> [[f32; N]; N] {
    std::array::from_fn(|row| std::array::from_fn(|column| matrix[column][row]))
}

/// Adds to each sum the product of its input with the matrix that starts `matrix`.
pub(super) fn transform(sums: &mut [Vector], inputs: &[Vector], matrix: &[Vector]) {
    mix(sums, inputs.as_flattened(), [WIDTH, 1], &matrix[..WIDTH]);
}

/// Adds the outer product of each input with its error to the matrix that starts `matrix`.
pub(super) fn add_outer_products(matrix: &mut [Vector], inputs: &[Vector], errors: &[Vector]) {
    mix(&mut matrix[..WIDTH], inputs.as_flattened(), [1, WIDTH], errors);
}
