//! Splits input into lines, in bounded memory.

pub const MAX_LINE: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Whole(Vec<u8>),
    TooLong,
}

#[derive(Debug)]
pub struct LineReader {
    limit: usize,
    /// `None` while the rest of an overlong line is skipped.
    partial: Option<Vec<u8>>,
}

impl LineReader {
    pub fn new(limit: usize) -> Self {
        Self { limit, partial: Some(Vec::new()) }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Line> {
        let mut lines = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let content = piece.strip_suffix(b"\n").unwrap_or(piece);
            match &mut self.partial {
                Some(partial) if partial.len() + content.len() <= self.limit => partial.extend_from_slice(content),
                _ => self.partial = None,
            }
            if piece.ends_with(b"\n") {
                lines.extend(self.finish());
            }
        }
        lines
    }

    /// Ends the current line; a blank one is nothing.
    pub fn finish(&mut self) -> Option<Line> {
        match self.partial.replace(Vec::new()) {
            None => Some(Line::TooLong),
            Some(line) => (!line.trim_ascii().is_empty()).then_some(Line::Whole(line)),
        }
    }
}
