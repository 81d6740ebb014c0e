//! Reads the JSON that people and clients write.

mod unique_keys;

pub use unique_keys::require_unique_keys;

use serde::de::DeserializeOwned;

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
