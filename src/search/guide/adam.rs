//! Adam's method, by which both players' guides learn.

/// What a running mean of the gradient, and one of its square, take from each step.
pub(super) const SHARES: [f32; 2] = [0.1, 0.005];

/// The two running means, for one weight.
#[derive(Clone, Copy)]
pub(crate) struct Adam {
    pub mean: f32,
    pub square: f32,
}

impl Adam {
    /// Takes in the weight's slope, and gives what to subtract from the weight.
    #[inline]
    pub fn step(&mut self, slope: f32, rate: f32) -> f32 {
        let mean = self.mean + (slope - self.mean) * SHARES[0];
        // Both tiny terms keep a weight that never learns from decaying into slow subnormal numbers.
        self.mean = if mean.abs() < 1e-12 { 0.0 } else { mean };
        self.square += (slope * slope + 1e-6 - self.square) * SHARES[1];
        rate * self.mean / self.square.sqrt()
    }
}
