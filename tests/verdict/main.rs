//! The verdict on real programs: none that is wrong is proved, and all that are honest are.

#[path = "../support/mod.rs"]
mod support;

mod advice;
mod cache;
mod fixes;
mod justification;
#[path = "../support/mutants.rs"]
mod mutants;
mod mutation;
mod undefined;
mod witnesses;

/// A xorshift generator: the same seed gives the same test.
pub struct Random(u64);

impl Random {
    /// `FRAMA_C_MCP_TEST_SEED` gives other runs.
    pub fn seeded() -> Self {
        Self(
            std::env::var("FRAMA_C_MCP_TEST_SEED")
                .map_or(1, |seed| seed.parse::<u64>().unwrap())
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                | 1,
        )
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }
}
