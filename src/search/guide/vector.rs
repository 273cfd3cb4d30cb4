//! Arithmetic on the guide's vectors.

use wide::f32x8;

use crate::search::cpu::mix;
pub(super) use crate::search::cpu::{Vector, WIDTH};

pub(super) const ZERO: Vector = [f32x8::ZERO; WIDTH / 8];

pub(super) fn numbers(vectors: &[Vector]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub(super) fn numbers_mut(vectors: &mut [Vector]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

/// Plain numbers, unlike `wide`'s, become vectors of the width that the caller is compiled for.
#[inline(always)]
pub(super) fn zip(a: &Vector, b: &Vector, merge: impl Fn(f32, f32) -> f32) -> Vector {
    let (mut a, b): ([f32; WIDTH], [f32; WIDTH]) = (bytemuck::cast(*a), bytemuck::cast(*b));
    for lane in 0..WIDTH {
        a[lane] = merge(a[lane], b[lane]);
    }
    bytemuck::cast(a)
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
    zip(a, b, |a, b| if a > b { a } else { b })
}

/// The lanes of `values` where `a` is greater than `b`, and zero elsewhere.
#[inline(always)]
pub(super) fn where_greater(values: &Vector, a: &Vector, b: &Vector) -> Vector {
    zip(values, &zip(a, b, |a, b| f32::from(a > b)), |value, greater| if greater > 0.0 { value } else { 0.0 })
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
