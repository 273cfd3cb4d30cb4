//! Using the widest vectors that the processor has. Every path gives the same bits.

use wide::f32x8;

pub(crate) const WIDTH: usize = 32;
pub(crate) type Vector = [f32x8; WIDTH / 8];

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
        let mut sum = *out;
        for (j, row) in rows.iter().enumerate() {
            let scale = f32x8::splat(scales[i * strides[0] + j * strides[1]]);
            sum.iter_mut().zip(row).for_each(|(sum, &term)| *sum += term * scale);
        }
        *out = sum;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_same_bits() {
        let numbers: Vec<f32> = (0..2000).map(|index| libm::sinf(index as f32)).collect();
        let vectors: Vec<Vector> =
            numbers.as_chunks::<WIDTH>().0.iter().map(|&chunk| bytemuck::cast(chunk)).collect();
        for (count, strides) in [(0, [WIDTH, 1]), (5, [WIDTH, 1]), (32, [1, WIDTH])] {
            let (mut fast, mut portable) = (vectors[..count].to_vec(), vectors[..count].to_vec());
            mix(&mut fast, &numbers, strides, &vectors[7..39]);
            mix_portable(&mut portable, &numbers, strides, &vectors[7..39]);
            assert_eq!(fast, portable);
            assert!(count == 0 || fast != vectors[..count]);
        }
    }
}
