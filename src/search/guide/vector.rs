//! Arithmetic on the guide's vectors.

use wide::f32x8;

use super::cpu::mix;
pub(super) use super::cpu::{Vector, WIDTH};

pub(super) const ZERO: Vector = [f32x8::ZERO; WIDTH / 8];

pub(super) fn numbers(vectors: &[Vector]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub(super) fn numbers_mut(vectors: &mut [Vector]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

#[inline(always)]
pub(super) fn zip(a: &Vector, b: &Vector, merge: impl Fn(f32x8, f32x8) -> f32x8) -> Vector {
    [merge(a[0], b[0]), merge(a[1], b[1]), merge(a[2], b[2]), merge(a[3], b[3])]
}

#[inline(always)]
pub(super) fn add(sum: &mut Vector, term: &Vector) {
    *sum = zip(sum, term, |a, b| a + b);
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut Vector, term: &Vector, scale: f32) {
    *sum = zip(sum, term, |a, b| a + b * scale);
}

#[inline(always)]
pub(super) fn product(a: &Vector, b: &Vector) -> Vector {
    zip(a, b, |a, b| a * b)
}

#[inline(always)]
pub(super) fn maximum(a: &Vector, b: &Vector) -> Vector {
    zip(a, b, f32x8::fast_max)
}

/// The lanes of `values` where `a` is greater than `b`, and zero elsewhere.
#[inline(always)]
pub(super) fn where_greater(values: &Vector, a: &Vector, b: &Vector) -> Vector {
    zip(values, &zip(a, b, |a, b| a.simd_gt(b)), |value, mask| value & mask)
}

#[inline(always)]
pub(super) fn dot(a: &Vector, b: &Vector) -> f32 {
    let terms = product(a, b);
    ((terms[0] + terms[1]) + (terms[2] + terms[3])).to_array().iter().sum()
}

/// Adds to each sum the product of its input with the matrix that starts `matrix`.
pub(super) fn transform(sums: &mut [Vector], inputs: &[Vector], matrix: &[Vector]) {
    mix(sums, numbers(inputs), [WIDTH, 1], &matrix[..WIDTH]);
}

/// Adds the outer product of each input with its error to the matrix that starts `matrix`.
pub(super) fn add_outer_products(matrix: &mut [Vector], inputs: &[Vector], errors: &[Vector]) {
    mix(&mut matrix[..WIDTH], numbers(inputs), [1, WIDTH], errors);
}
