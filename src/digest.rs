//! SHA-256 digests, in hexadecimal.

use serde::Serialize;
use sha2::{Digest, Sha256};

fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

/// Each part goes in with its length, so that no two lists give the same bytes.
pub fn sha256_of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_be_bytes());
        hasher.update(part);
    }
    hex(hasher)
}

/// Of the canonical form: compact JSON in UTF-8, with the keys of every object sorted.
pub fn sha256_of_json(value: &impl Serialize) -> String {
    let mut tree = serde_json::to_value(value).expect("payload types have string keys");
    tree.sort_all_objects();
    sha256(tree.to_string())
}
