//! Reads the JSON that people and clients write. serde_json keeps the last of two equal keys, so a reviewer could read
//! one value while another applies; here a repeated key is an error.

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

/// Any JSON value in which no object repeats a key.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = members.next_key::<Cow<str>>()? {
            if let Some(repeated) = keys.replace(key) {
                let key = crate::words::clip(&repeated, 80);
                return Err(de::Error::custom(format!("the key {key:?} is given twice")));
            }
            members.next_value::<Self>()?;
        }
        Ok(self)
    }
}

/// Fails on invalid JSON too.
pub fn require_unique_keys(text: &str) -> serde_json::Result<()> {
    serde_json::from_str::<UniqueKeys>(text).map(drop)
}

/// The text of a JSON file, without the byte-order mark that Windows editors add.
pub fn text(bytes: &[u8]) -> Result<&str, String> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        format!("line {line} is not UTF-8; save the file as UTF-8, not as UTF-16 or in a Windows code page")
    })?;
    Ok(text.trim_start_matches('\u{FEFF}'))
}

/// A whole JSON file. The error names the line.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = text(bytes)?;
    require_unique_keys(text).and_then(|()| serde_json::from_str(text)).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::parse;
    use serde_json::{Value, json};

    #[test]
    fn a_repeated_key_is_refused_at_any_depth_and_in_any_spelling() {
        let error = parse::<Value>(b"[{\"a\": 1}, {\"b\": {\"a\": null,\n\"\\u0061\": 2.5}}]").unwrap_err();
        assert!(error.starts_with("the key \"a\" is given twice at line 2"), "{error}");
        assert_eq!(parse(b"\xEF\xBB\xBF{\"a\": {\"a\": [true, -1]}}"), Ok(json!({"a": {"a": [true, -1]}})));
    }

    #[test]
    fn another_encoding_is_named() {
        assert!(parse::<Value>(b"\xFF\xFE{\0}\0").unwrap_err().starts_with("line 1 is not UTF-8"));
        assert!(parse::<Value>(b"[\n\"caf\xE9\"]").unwrap_err().starts_with("line 2 is not UTF-8"));
    }
}
