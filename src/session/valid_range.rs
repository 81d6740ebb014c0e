//! Absolute addresses that the program may access, such as registers.

use crate::failure::{Failure, Result};
use serde::Serialize;

/// Both ends are included. They travel as text: JSON's numbers are too short for an address.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ValidRange {
    low: String,
    high: String,
}

fn address(text: &str) -> Option<u64> {
    let text = text.trim().to_lowercase();
    text.strip_prefix("0x").map_or(text.parse(), |digits| u64::from_str_radix(digits, 16)).ok()
}

fn ends(text: &str) -> Result<(u64, u64)> {
    let fault = match text.split_once('-').and_then(|(low, high)| address(low).zip(address(high))) {
        None => "is not LO-HI, in decimal or with 0x",
        Some((0, _)) => "holds address 0, which would make the null pointer valid",
        Some((low, high)) if low > high => "ends before it starts",
        Some(ends) => return Ok(ends),
    };
    Err(Failure::argument(format!("`valid_ranges`: {text:?} {fault}")))
}

/// In order, with those that touch made one.
pub fn parse(texts: &[String]) -> Result<Vec<ValidRange>> {
    let mut all = texts.iter().map(|text| ends(text)).collect::<Result<Vec<_>>>()?;
    all.sort_unstable();
    all.dedup_by(|next, kept| {
        let touches = next.0 - 1 <= kept.1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    Ok(all.into_iter().map(|(low, high)| ValidRange { low: low.to_string(), high: high.to_string() }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(texts: &[&str]) -> Result<Vec<String>> {
        let ranges = parse(&texts.iter().map(|text| text.to_string()).collect::<Vec<_>>())?;
        Ok(ranges.into_iter().map(|range| format!("{}-{}", range.low, range.high)).collect())
    }

    #[test]
    fn ranges_that_touch_are_one() {
        assert_eq!(parsed(&["0X20-0x2F", "16 - 31", "0x31-0x31", "17-18"]).unwrap(), ["16-47", "49-49"]);
    }

    #[test]
    fn a_bad_range_is_refused_with_its_fault() {
        for (text, fault) in
            [("0-9", "address 0"), ("9-8", "before"), ("9", "LO-HI"), ("-1-9", "LO-HI"), ("1-0xg", "LO-HI")]
        {
            assert!(parsed(&[text]).unwrap_err().message.contains(fault), "{text}");
        }
    }
}
