//! Frama-C's wire frames: `S`, `L` or `W`, a length of 3, 7 or 15 hexadecimal digits, then JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

/// No honest reply comes near this; a longer one is garbage.
pub const MAX_FRAME: usize = 256 << 20;

pub fn encode(body: &str) -> Vec<u8> {
    let header = match body.len() {
        size @ ..=0xFFF => format!("S{size:03x}"),
        size @ ..=0xFFF_FFFF => format!("L{size:07x}"),
        size => format!("W{size:015x}"),
    };
    [header.as_bytes(), body.as_bytes()].concat()
}

#[derive(Debug, Default)]
pub struct Decoder {
    pending: Vec<u8>,
}

impl Decoder {
    /// The bodies that are now whole. After an error the stream cannot be trusted again.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<String>, String> {
        self.pending.extend_from_slice(bytes);
        let (mut bodies, mut rest) = (Vec::new(), self.pending.as_slice());
        while let Some((&letter, after)) = rest.split_first() {
            let digits = match letter {
                b'S' => 3,
                b'L' => 7,
                b'W' => 15,
                other => return Err(format!("a frame starts with byte {other:#04x}")),
            };
            let Some((length, after)) = after.split_at_checked(digits) else { break };
            let size = length
                .iter()
                .try_fold(0u64, |size, &digit| Some(size * 16 + u64::from(char::from(digit).to_digit(16)?)))
                .and_then(|size| usize::try_from(size).ok())
                .filter(|&size| size <= MAX_FRAME)
                .ok_or_else(|| format!("a frame has the length {:?}", String::from_utf8_lossy(length)))?;
            let Some((body, after)) = after.split_at_checked(size) else { break };
            // Sources in Latin-1 reach messages as they are.
            bodies.push(String::from_utf8_lossy(body).into_owned());
            rest = after;
        }
        if !bodies.is_empty() {
            self.pending = rest.to_vec();
        }
        Ok(bodies)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum ReplyKind {
    Data,
    Error,
    Killed,
    Rejected,
    /// A sign of life: a long request is accepted, a part of its result, or the answer to `POLL`.
    Signal,
}

#[derive(Debug, Deserialize)]
pub struct Reply {
    pub res: ReplyKind,
    pub id: String,
    pub data: Option<Box<RawValue>>,
    pub msg: Option<String>,
}
