//! Splits C source text, in any ASCII-compatible encoding, into tokens. It does not preprocess.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A string or character literal.
    Literal,
    Comment,
    Punctuation,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub bytes: &'a [u8],
    pub span: Range<usize>,
    pub line: u32,
    /// For a token of a preprocessor directive, the offset of that directive's `#`.
    pub directive: Option<usize>,
}

impl Token<'_> {
    /// With continued lines joined.
    pub fn text(&self) -> Cow<'_, str> {
        match spliced(self.bytes, false) {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.kind != Kind::Comment && self.text() == text
    }

    pub fn is_annotation(&self) -> bool {
        self.kind == Kind::Comment && self.bytes.get(2) == Some(&b'@')
    }

    /// Outside comments and directives.
    pub fn is_code(&self) -> bool {
        self.kind != Kind::Comment && self.directive.is_none()
    }

    /// A comment without its delimiters.
    pub fn comment_body(&self) -> Cow<'_, str> {
        let inner = self.bytes.get(2..).unwrap_or_default();
        String::from_utf8_lossy(if self.bytes.starts_with(b"/*") {
            inner.strip_suffix(b"*/").unwrap_or(inner)
        } else {
            inner
        })
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

/// The length of the blanks and the line end that start the text. gcc and clang allow blanks after a backslash.
fn line_end(rest: &[u8]) -> Option<usize> {
    let blanks = rest.iter().take_while(|byte| b" \t\x0B\x0C\0".contains(byte)).count();
    match rest[blanks..] {
        [b'\r', b'\n', ..] => Some(blanks + 2),
        [b'\n' | b'\r', ..] => Some(blanks + 1),
        _ => None,
    }
}

/// The length of the backslash and line end that start the text.
pub fn continuation(rest: &[u8]) -> Option<usize> {
    line_end(rest.strip_prefix(b"\\")?).map(|length| length + 1)
}

/// The same for the trigraph of a backslash.
pub fn trigraph_continuation(rest: &[u8]) -> Option<usize> {
    line_end(rest.strip_prefix(b"??/")?).map(|length| length + 3)
}

/// The text with continued lines joined.
pub fn spliced(source: &[u8], trigraphs: bool) -> Cow<'_, [u8]> {
    if !source.contains(&b'\\') && !trigraphs {
        return source.into();
    }
    let (mut joined, mut at) = (Vec::with_capacity(source.len()), 0);
    while let Some(&byte) = source.get(at) {
        let splice = match byte {
            b'\\' => continuation(&source[at..]),
            b'?' if trigraphs => trigraph_continuation(&source[at..]),
            _ => None,
        };
        if splice.is_none() {
            joined.push(byte);
        }
        at += splice.unwrap_or(1);
    }
    joined.into()
}

/// A file's name, from between the quotes of a line marker.
pub fn unescape_name(mut quoted: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    while let Some((byte, length)) = match quoted {
        [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
            Some(((a & 7) << 6 | (b & 7) << 3 | (c & 7), 4))
        }
        [b'\\', b'n', ..] => Some((b'\n', 2)),
        [b'\\', byte, ..] => Some((*byte, 2)),
        _ => quoted.first().map(|byte| (*byte, 1)),
    } {
        name.push(byte);
        quoted = &quoted[length..];
    }
    name
}

/// The end of the run of bytes that `keep` accepts, across continued lines.
fn run_end(source: &[u8], mut at: usize, keep: impl Fn(u8) -> bool) -> usize {
    loop {
        match continuation(&source[at..]) {
            Some(length) if source.get(at + length).is_some_and(|&byte| keep(byte)) => at += length,
            _ if source.get(at).is_some_and(|&byte| keep(byte)) => at += 1,
            _ => return at,
        }
    }
}

fn literal_end(source: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(&byte) = source.get(at) {
        match byte {
            b'\\' => at += continuation(&source[at..]).unwrap_or(2),
            b'\n' | b'\r' => return at,
            _ if byte == source[start] => return at + 1,
            _ => at += 1,
        }
    }
    source.len()
}

/// Lines end with LF, CRLF or a lone CR, as for the compiler.
fn line_breaks(source: &[u8], span: Range<usize>) -> u32 {
    span.filter(|&at| source[at] == b'\n' || (source[at] == b'\r' && source.get(at + 1) != Some(&b'\n'))).count() as u32
}

pub fn tokens(source: &[u8]) -> Vec<Token<'_>> {
    let mut at = if source.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
    let (mut found, mut line, mut directive, mut starts_line) = (Vec::new(), 1, None, true);
    while at < source.len() {
        let rest = &source[at..];
        let (kind, end) = match rest {
            [b'\n' | b'\r', ..] => {
                (directive, starts_line) = (None, true);
                (None, at + 1)
            }
            [byte, ..] if byte.is_ascii_whitespace() => (None, at + 1),
            [b'/', b'/', ..] => (Some(Kind::Comment), run_end(source, at, |byte| byte != b'\n' && byte != b'\r')),
            [b'/', b'*', inner @ ..] => (
                Some(Kind::Comment),
                inner.windows(2).position(|pair| pair == b"*/").map_or(source.len(), |n| at + n + 4),
            ),
            [b'"' | b'\'', ..] => (Some(Kind::Literal), literal_end(source, at)),
            [byte, ..] if is_word_byte(*byte) => (Some(Kind::Word), run_end(source, at, is_word_byte)),
            [b'%', b':', ..] => (Some(Kind::Punctuation), at + 2),
            _ => continuation(rest).map_or((Some(Kind::Punctuation), at + 1), |length| (None, at + length)),
        };
        if let Some(kind) = kind {
            if starts_line && matches!(&source[at..end], b"#" | b"%:") {
                directive = Some(at);
            }
            starts_line &= kind == Kind::Comment;
            found.push(Token { kind, bytes: &source[at..end], span: at..end, line, directive });
        }
        line += line_breaks(source, at..end);
        at = end;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_hide_comments_and_lines_continue() {
        let found = tokens(b"#def\\\r\nine A \"/* x\" // c\r\nb /* \xE9\n */ c");
        let texts: Vec<_> =
            found.iter().map(|token| (token.text().into_owned(), token.line, token.directive.is_some())).collect();
        assert_eq!(texts[1], ("define".into(), 1, true));
        assert_eq!(texts[3], ("\"/* x\"".into(), 2, true));
        assert_eq!(texts[5], ("b".into(), 3, false));
        assert_eq!(texts[7], ("c".into(), 4, false));
    }
}
