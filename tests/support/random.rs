//! Seeded randomness.
#![allow(dead_code)]

/// `FAULTS_SEED` and the like, for longer runs.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn seeded() -> Self {
        Self(setting("FAULTS_SEED", 1))
    }

    pub fn from_seed(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// The bytes in pieces, as reads may return them.
    pub fn pieces<'a>(&mut self, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
        let (mut pieces, longest) = (Vec::new(), *self.pick(&[2, 9, 100, 9000]));
        while !bytes.is_empty() {
            let (piece, rest) = bytes.split_at(self.below(longest).min(bytes.len()));
            pieces.push(piece);
            bytes = rest;
        }
        pieces
    }
}
