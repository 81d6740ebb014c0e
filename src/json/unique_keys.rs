//! Refuses JSON that repeats a key. serde_json keeps the last of two equal keys, so a reviewer could read one value
//! while another applies. This gives no value: the text is parsed again afterwards.

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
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
