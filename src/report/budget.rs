//! Keeps a reply within its budget. The longest lists and texts are cut, each with a count beside it, and a
//! cursor leads to the rest. This works on the serialised result, after every verdict is drawn from the whole.

use crate::failure::{Failure, Kind, Result};
use serde_json::{Map, Value};
use std::collections::VecDeque;

/// A little under 16 KB, which leaves room for the cursor.
pub const DEFAULT_BYTES: usize = 15_600;
const CURSORS_KEPT: usize = 16;
const NOT_WORTH_CUTTING: usize = 200;

fn size(value: &Value) -> usize {
    value.to_string().len()
}

/// The path of the largest list or text that objects alone lead to, with its size.
fn largest(object: &Map<String, Value>) -> Option<(usize, Vec<String>)> {
    let candidate = |(key, value): (&String, &Value)| {
        let (bytes, rest) = match value {
            Value::Object(inner) => largest(inner)?,
            Value::Array(items) if items.len() > 1 => (size(value), Vec::new()),
            Value::String(_) => (size(value), Vec::new()),
            _ => return None,
        };
        Some((bytes, [key.clone()].into_iter().chain(rest).collect()))
    };
    object.iter().filter_map(candidate).max_by_key(|(bytes, _)| *bytes)
}

fn holder<'a>(object: &'a mut Map<String, Value>, path: &[String]) -> &'a mut Map<String, Value> {
    match path {
        [] | [_] => object,
        [key, rest @ ..] => {
            let inner = object.entry(key).or_insert_with(|| Map::new().into());
            holder(inner.as_object_mut().expect("paths lead through objects"), rest)
        }
    }
}

/// Moves about `excess` bytes from the end of `value` to the front of `rest`; gives how much `rest` now holds.
fn cut(value: &mut Value, rest: &mut Value, excess: usize) -> usize {
    match value {
        Value::Array(items) => {
            let (mut keep, mut freed) = (items.len(), 0);
            while keep > 1 && freed < excess {
                keep -= 1;
                freed += size(&items[keep]) + 1;
            }
            let moved: Vec<Value> =
                items.split_off(keep).into_iter().chain(rest.as_array().cloned().unwrap_or_default()).collect();
            *rest = moved.into();
            rest.as_array().map_or(0, Vec::len)
        }
        Value::String(text) => {
            let wanted = text.len() - excess.min(text.len() / 2);
            let boundary = (0..=wanted).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
            let at = text[..boundary].rfind('\n').filter(|at| at + 200 > boundary).map_or(boundary, |at| at + 1);
            *rest = (text.split_off(at) + rest.as_str().unwrap_or_default()).into();
            rest.as_str().map_or(0, str::len)
        }
        _ => 0,
    }
}

/// Cuts `reply` down, and gives what was left out, under the same keys.
pub fn shorten(reply: &mut Map<String, Value>, budget: usize) -> Map<String, Value> {
    let mut rest = Map::new();
    loop {
        let excess = serde_json::to_string(reply).map_or(0, |text| text.len()).saturating_sub(budget);
        let Some((bytes, path)) = largest(reply).filter(|(bytes, _)| excess > 0 && *bytes > NOT_WORTH_CUTTING) else {
            return rest;
        };
        let (key, from) = (&path[path.len() - 1], holder(reply, &path));
        // At most half at a time, so that two long lists share the budget.
        let left_out =
            cut(&mut from[key], holder(&mut rest, &path).entry(key).or_insert(Value::Null), excess.min(bytes / 2));
        from.insert(format!("{key}_omitted"), left_out.into());
    }
}

/// What recent replies left out.
#[derive(Debug, Default)]
pub struct Pages {
    kept: VecDeque<(String, Map<String, Value>)>,
    issued: u64,
}

impl Pages {
    pub fn fit(&mut self, mut reply: Map<String, Value>, budget: usize) -> Map<String, Value> {
        let rest = shorten(&mut reply, budget);
        if !rest.is_empty() {
            self.issued += 1;
            let cursor = format!("c{}", self.issued);
            reply.insert("cursor".into(), cursor.clone().into());
            self.kept.push_front((cursor, rest));
            self.kept.truncate(CURSORS_KEPT);
        }
        reply
    }

    pub fn rest(&self, cursor: &str) -> Result<Map<String, Value>> {
        let found = self.kept.iter().find(|(name, _)| name == cursor).map(|(_, rest)| rest.clone());
        found.ok_or_else(|| {
            Failure::new(Kind::NotFound, format!("the cursor {cursor:?} is unknown or has expired"))
                .hint("Repeat the first call.")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn following_cursors_gives_every_item_and_character_once() {
        let (items, text): (Vec<u32>, String) = ((0..3000).collect(), "é line\n".repeat(900));
        let mut reply = json!({"verdict": "x", "a": {"items": items}, "text": text}).as_object().unwrap().clone();
        let (mut pages, mut seen, mut read) = (Pages::default(), Vec::new(), String::new());
        loop {
            let page = Value::from(pages.fit(reply, 2000));
            assert!(size(&page) < 2100);
            seen.extend(page["a"]["items"].as_array().into_iter().flatten().map(|item| item.as_u64().unwrap() as u32));
            read += page["text"].as_str().unwrap_or_default();
            assert_eq!(page["a"]["items_omitted"].as_u64().unwrap_or(0) as usize, items.len() - seen.len());
            let Some(cursor) = page["cursor"].as_str() else { break };
            reply = pages.rest(cursor).unwrap();
        }
        assert_eq!((seen, read), (items, text));
    }
}
