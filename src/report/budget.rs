//! Keeps a reply within its budget. The longest lists and texts are cut, each with a count beside it, and a
//! cursor leads to the rest. This works on the serialised result, after every verdict is drawn from the whole.

use crate::failure::{Failure, Kind, Result};
use crate::words;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, VecDeque};

/// A little under 16 KB, which leaves room for the cursor.
pub const DEFAULT_BYTES: usize = 15_600;
const CURSORS_KEPT: usize = 16;
/// No member is cut to less than this; later members wait for the next page instead.
const SMALLEST_SHARE: usize = 300;
/// For `"_omitted":` and its number, beside the key.
const COUNT_BYTES: usize = 22;

pub type Members = Map<String, Value>;

fn size(value: &Value) -> usize {
    value.to_string().len()
}

fn cut_text(text: &mut String, budget: usize) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        '\0'..' ' => 6,
        _ => c.len_utf8(),
    };
    let mut used = 2;
    let past = text.char_indices().find(|&(at, c)| (used += escaped(c), at > 0 && used > budget).1);
    let Some((end, _)) = past else { return String::new() };
    text.split_off(text[..end].rfind('\n').filter(|at| at + 200 > end).map_or(end, |at| at + 1))
}

/// Keeps whole items. One that is too large alone is continued as the first item of the rest.
fn cut_list(items: &mut Vec<Value>, budget: usize) -> (Vec<Value>, usize) {
    let mut used = 1;
    let fitting = items.iter().take_while(|item| (used += size(item) + 1, used <= budget).1).count();
    let later = items.split_off(fitting.max(1).min(items.len()));
    let continued = items.first_mut().filter(|_| fitting == 0).and_then(|first| cut(first, budget.saturating_sub(2)));
    let count = later.len();
    (continued.map(|(rest, _)| rest).into_iter().chain(later).collect(), count)
}

/// What was taken from the value, and how many items or bytes of text that is.
fn cut(value: &mut Value, budget: usize) -> Option<(Value, usize)> {
    match value {
        Value::String(text) => Some(cut_text(text, budget)).filter(|rest| !rest.is_empty()).map(|rest| {
            let bytes = rest.len();
            (rest.into(), bytes)
        }),
        Value::Array(items) => {
            Some(cut_list(items, budget)).filter(|(rest, _)| !rest.is_empty()).map(|(rest, count)| (rest.into(), count))
        }
        Value::Object(members) => {
            Some(shorten(members, budget)).filter(|rest| !rest.is_empty()).map(|rest| (rest.into(), 0))
        }
        _ => None,
    }
}

fn add_count(members: &mut Members, key: String, count: usize) {
    let earlier = members.get(&key).and_then(Value::as_u64).unwrap_or(0);
    members.insert(key, (earlier + count as u64).into());
}

/// Cuts `reply` down, and gives what was left out, under the same keys. Its large members get equal shares.
pub fn shorten(reply: &mut Members, budget: usize) -> Members {
    let sizes: Vec<(usize, usize)> = reply.iter().map(|(key, value)| (key.len() + 4, size(value))).collect();
    let cost = |&(key, value): &(usize, usize), share: usize| key + value.min(share + key + COUNT_BYTES);
    if sizes.iter().map(|(key, value)| key + value).sum::<usize>() < budget {
        return Members::new();
    }
    let (room, mut used) = (budget.saturating_sub(COUNT_BYTES), 0);
    let kept = sizes.iter().take_while(|member| (used += cost(member, SMALLEST_SHARE), used <= room).1).count().max(1);
    let fits = |share: usize| sizes.iter().take(kept).map(|member| cost(member, share)).sum::<usize>() <= room;
    let (mut share, mut too_large) = (SMALLEST_SHARE.min(room), budget.max(SMALLEST_SHARE) + 1);
    while share + 1 < too_large {
        let middle = share.midpoint(too_large);
        if fits(middle) { share = middle } else { too_large = middle }
    }
    let mut rest = Members::new();
    for (index, (key, mut value)) in std::mem::take(reply).into_iter().enumerate() {
        if index >= kept {
            rest.insert(key, value);
            continue;
        }
        let is_large = sizes[index].1 > share + sizes[index].0 + COUNT_BYTES;
        let taken = is_large.then(|| cut(&mut value, share)).flatten();
        match value.as_u64().filter(|_| reply.contains_key(&key)) {
            // The tool's own count of what it left out.
            Some(count) => add_count(reply, key.clone(), count as usize),
            None => drop(reply.insert(key.clone(), value)),
        }
        if let Some((later, count)) = taken {
            if count > 0 {
                add_count(reply, format!("{key}_omitted"), count);
            }
            rest.insert(key, later);
        }
    }
    if kept < sizes.len() {
        add_count(reply, "members_omitted".into(), sizes.len() - kept);
    }
    rest
}

/// The call that a cursor or a job continues.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub tool: &'static str,
    /// A digest of each argument.
    pub arguments: BTreeMap<String, String>,
}

/// What recent replies left out.
#[derive(Debug, Default)]
pub struct Pages {
    kept: VecDeque<(String, Origin, Members)>,
    issued: u64,
}

impl Pages {
    pub fn fit(&mut self, mut reply: Members, budget: usize, origin: &Origin) -> Members {
        let rest = shorten(&mut reply, budget);
        if !rest.is_empty() {
            self.issued += 1;
            let cursor = format!("c{}", self.issued);
            reply.insert("cursor".into(), cursor.clone().into());
            self.kept.push_front((cursor, origin.clone(), rest));
            self.kept.truncate(CURSORS_KEPT);
        }
        reply
    }

    pub fn rest(&self, cursor: &str) -> Result<(Origin, Members)> {
        let found = self.kept.iter().find(|(name, ..)| name == cursor);
        found.map(|(_, origin, rest)| (origin.clone(), rest.clone())).ok_or_else(|| {
            Failure::new(Kind::NotFound, format!("the cursor {:?} is unknown or has expired", words::clip(cursor, 80)))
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
            let page = Value::from(pages.fit(reply, 2000, &Origin::default()));
            assert!(size(&page) < 2100);
            seen.extend(page["a"]["items"].as_array().into_iter().flatten().map(|item| item.as_u64().unwrap() as u32));
            read += page["text"].as_str().unwrap_or_default();
            assert_eq!(page["a"]["items_omitted"].as_u64().unwrap_or(0) as usize, items.len() - seen.len());
            let Some(cursor) = page["cursor"].as_str() else { break };
            reply = pages.rest(cursor).unwrap().1;
        }
        assert_eq!((seen, read), (items, text));
    }

    /// Every scalar's text, by the keys that lead to it.
    fn leaves(value: &Value, path: &str, found: &mut BTreeMap<String, String>) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| leaves(item, path, found)),
            Value::Object(members) => members
                .iter()
                .filter(|(key, _)| !key.ends_with("_omitted"))
                .for_each(|(key, member)| leaves(member, &format!("{path}/{key}"), found)),
            Value::String(text) => *found.entry(path.into()).or_default() += text,
            other => *found.entry(path.into()).or_default() += &other.to_string(),
        }
    }

    #[test]
    fn huge_items_escapes_and_wide_objects_are_cut_too() {
        let wide: Members = (0..900).map(|n| (format!("function_{n}"), json!({"requires": "x > 0"}))).collect();
        let huge = json!([{"id": 1, "sequent": "\"\u{1}".repeat(9000), "inner": [[vec![7; 4000]]]}, {"id": 2}]);
        for whole in [json!({"a": wide, "b": 1}), json!({"vc": huge, "z": "end"}), Value::from(wide)] {
            let (mut expected, mut seen) = (BTreeMap::new(), BTreeMap::new());
            leaves(&whole, "", &mut expected);
            let mut page = whole.as_object().unwrap().clone();
            while !page.is_empty() {
                let rest = shorten(&mut page, 2000);
                let shown = Value::from(std::mem::replace(&mut page, rest));
                assert!(size(&shown) <= 2000, "{shown}");
                leaves(&shown, "", &mut seen);
            }
            assert_eq!(seen, expected);
        }
    }

    #[test]
    fn a_tools_own_count_is_added_to() {
        let mut reply = json!({"open": vec!["goal"; 500], "open_omitted": 7}).as_object().unwrap().clone();
        let rest = shorten(&mut reply, 1000);
        assert_eq!(reply["open_omitted"], 7 + rest["open"].as_array().unwrap().len());
    }
}
