//! Using the widest vectors that the processor has. Every path gives the same bits.

use wide::{f32x8, i16x16, i32x8};

pub(crate) const WIDTH: usize = 32;
pub(crate) type Vector = [f32; WIDTH];

/// A vector of whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [i16; WIDTH]);

/// [`mix_whole`] drops this many bits of each sum.
pub(crate) const MIX_SHIFT: i32 = 11;

/// Runs `work`, compiled once more for newer processors. Only what is inlined into it gains.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn widest<Output>(work: impl FnOnce() -> Output) -> Output {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<Output>(work: impl FnOnce() -> Output) -> Output {
            work()
        }
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the processor has just been seen to have all four.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Adds `scales[i * strides[0] + j * strides[1]] * rows[j]` to `sums[i]`, for every `i` and `j`.
///
/// Every path adds in the same order and fuses nothing, so all give the same bits.
#[allow(unsafe_code)]
pub(crate) fn mix(sums: &mut [Vector], scales: &[f32], strides: [usize; 2], rows: &[Vector]) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx") {
        // SAFETY: the processor has just been seen to have AVX.
        return unsafe { mix_avx(sums, scales, strides, rows) };
    }
    mix_portable(sums, scales, strides, rows);
}

fn mix_portable(sums: &mut [Vector], scales: &[f32], strides: [usize; 2], rows: &[Vector]) {
    for (i, out) in sums.iter_mut().enumerate() {
        let mut sum: [f32x8; WIDTH / 8] = bytemuck::cast(*out);
        for (j, &row) in rows.iter().enumerate() {
            let scale = f32x8::splat(scales[i * strides[0] + j * strides[1]]);
            let row: [f32x8; WIDTH / 8] = bytemuck::cast(row);
            sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += term * scale);
        }
        *out = bytemuck::cast(sum);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
fn mix_avx(sums: &mut [Vector], scales: &[f32], strides: [usize; 2], rows: &[Vector]) {
    use std::arch::x86_64::{__m256, _mm256_add_ps, _mm256_mul_ps, _mm256_set1_ps};
    type Wide = [__m256; WIDTH / 8];

    // Two sums at a time share the loads of each row. An odd last one is computed twice.
    for first in (0..sums.len()).step_by(2) {
        let pair = [first, (first + 1).min(sums.len() - 1)];
        let mut both: [Wide; 2] = [bytemuck::cast(sums[pair[0]]), bytemuck::cast(sums[pair[1]])];
        let mut offsets = [pair[0] * strides[0], pair[1] * strides[0]];
        for &row in rows {
            let row: Wide = bytemuck::cast(row);
            for which in 0..2 {
                let scale = _mm256_set1_ps(scales[offsets[which]]);
                let add = |part: usize| _mm256_add_ps(both[which][part], _mm256_mul_ps(row[part], scale));
                both[which] = [add(0), add(1), add(2), add(3)];
                offsets[which] += strides[1];
            }
        }
        (sums[pair[0]], sums[pair[1]]) = (bytemuck::cast(both[0]), bytemuck::cast(both[1]));
    }
}

/// Sets each output to the sum of the products of its inputs, one from each list, with as many matrices.
///
/// Each two rows of a matrix are interleaved, as the processor multiplies and adds pairs.
#[allow(unsafe_code)]
pub(crate) fn mix_whole(outputs: &mut [Lanes], inputs: &[&[Lanes]], matrices: &[Lanes]) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { mix_whole_avx2(outputs, inputs, matrices) };
    }
    mix_whole_portable(outputs, inputs, matrices);
}

fn mix_whole_portable(outputs: &mut [Lanes], inputs: &[&[Lanes]], matrices: &[Lanes]) {
    for (index, output) in outputs.iter_mut().enumerate() {
        let mut sums = [i32x8::splat(1 << (MIX_SHIFT - 1)); WIDTH / 8];
        let pairs = inputs.iter().flat_map(|input| input[index].0.as_chunks::<2>().0);
        for (&pair, [low, high]) in pairs.zip(matrices.as_chunks::<2>().0) {
            let rows: [i16x16; WIDTH / 8] = bytemuck::cast([low.0, high.0]);
            sums.iter_mut().zip(rows).for_each(|(sum, row)| *sum += row.dot(bytemuck::cast([pair; 8])));
        }
        let sums: [i32; WIDTH] = bytemuck::cast(sums);
        output.0 = sums.map(|sum| (sum >> MIX_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn mix_whole_avx2(outputs: &mut [Lanes], inputs: &[&[Lanes]], matrices: &[Lanes]) {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_packs_epi32, _mm256_permute4x64_epi64,
        _mm256_set1_epi32, _mm256_srai_epi32,
    };

    for first in (0..outputs.len()).step_by(2) {
        let two = [first, (first + 1).min(outputs.len() - 1)];
        let mut both = [[_mm256_set1_epi32(1 << (MIX_SHIFT - 1)); WIDTH / 8]; 2];
        for (input, matrix) in inputs.iter().zip(matrices.as_chunks::<WIDTH>().0) {
            let pairs: [&[i32; WIDTH / 2]; 2] =
                [bytemuck::cast_ref(&input[two[0]].0), bytemuck::cast_ref(&input[two[1]].0)];
            for (index, [low, high]) in matrix.as_chunks::<2>().0.iter().enumerate() {
                let rows: [__m256i; WIDTH / 8] = bytemuck::cast([low.0, high.0]);
                for which in 0..2 {
                    let pair = _mm256_set1_epi32(pairs[which][index]);
                    let add = |part: usize| {
                        _mm256_add_epi32(both[which][part], _mm256_madd_epi16(rows[part], pair))
                    };
                    both[which] = [add(0), add(1), add(2), add(3)];
                }
            }
        }
        for which in 0..2 {
            let sum = |part: usize| _mm256_srai_epi32::<MIX_SHIFT>(both[which][part]);
            // Packing shuffles the middle quarters, which the permutation undoes.
            let half = |part: usize| {
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(sum(part), sum(part + 1)))
            };
            outputs[two[which]].0 = bytemuck::cast([half(0), half(2)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_same_bits() {
        let numbers: Vec<f32> = (0..2000).map(|index| libm::sinf(index as f32)).collect();
        let vectors: &[Vector] = numbers.as_chunks().0;
        for (count, strides) in [(0, [WIDTH, 1]), (5, [WIDTH, 1]), (32, [1, WIDTH])] {
            let (mut fast, mut portable) = (vectors[..count].to_vec(), vectors[..count].to_vec());
            mix(&mut fast, &numbers, strides, &vectors[7..39]);
            mix_portable(&mut portable, &numbers, strides, &vectors[7..39]);
            assert_eq!(fast, portable);
            assert!(count == 0 || fast != vectors[..count]);
        }
        // The larger scale overflows.
        for scale in [900.0, 32767.0] {
            let whole = |chunk: &[f32; WIDTH]| Lanes(chunk.map(|number| (number * scale) as i16));
            let lanes: Vec<Lanes> = numbers.as_chunks().0.iter().map(whole).cycle().take(2 * WIDTH).collect();
            let (mut fast, mut portable) = ([Lanes::default(); 5], [Lanes::default(); 5]);
            mix_whole(&mut fast, &[&lanes, &lanes[9..]], &lanes);
            mix_whole_portable(&mut portable, &[&lanes, &lanes[9..]], &lanes);
            assert_eq!(fast, portable);
            assert_ne!(fast[4], Lanes::default());
        }
    }
}
