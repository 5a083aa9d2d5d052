//! Random choices that are the same for the same seed.

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    /// Returns how many rounds a seeded test plays. `GATECARD_TEST_ROUNDS` multiplies them for a longer hunt.
    pub fn rounds(usual: u64) -> u64 {
        let factor = std::env::var("GATECARD_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap());
        usual * factor
    }

    pub fn below(&mut self, limit: usize) -> usize {
        // This is the SplitMix64 generator.
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
