//! What only the text shows, because the preprocessor hides it from Frama-C.

mod near_annotations;

use crate::c_text::{Kind, Token, continuation, tokens, trigraph_continuation};
use crate::digest::sha256_of_parts;
use crate::facts::{Defined, Finding, FindingKind, Place};
use crate::words;
use near_annotations::is_nearly_annotation;
use std::collections::BTreeSet;

/// Words that can start an annotation.
const OPENERS: &str = "requires ensures assigns terminates decreases exits allocates frees behavior assumes complete disjoint \
    assert check admit loop invariant predicate logic lemma axiom axiomatic inductive ghost global type calls meta relational typestate";
const OTHER_KEYWORDS: &str =
    "behaviors variant reads case for integer real boolean Pre Post Here Old Init LoopEntry LoopCurrent";
const ANALYSIS_MACRO: &str = "__FRAMAC__";

fn is_opener(word: &str) -> bool {
    OPENERS.split(' ').any(|opener| opener == word)
}

fn is_keyword(word: &str) -> bool {
    is_opener(word) || OTHER_KEYWORDS.split(' ').any(|keyword| keyword == word)
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct File<'a> {
    name: &'a str,
    text: &'a [u8],
    tokens: Vec<Token<'a>>,
}

/// A directive's tokens after its `#`, with the index of that `#` in the file.
fn directives<'a>(file: &'a File) -> Vec<(usize, Vec<&'a Token<'a>>)> {
    let starts = file.tokens.iter().enumerate().filter(|(_, token)| token.directive == Some(token.span.start));
    let words = |index: usize, first: &Token| {
        let rest = file.tokens[index + 1..].iter().take_while(|token| token.directive == first.directive);
        rest.filter(|token| token.kind != Kind::Comment).collect()
    };
    starts.map(|(index, token)| (index, words(index, token))).collect()
}

fn name_of(directive: &[&Token]) -> String {
    directive.first().map(|token| token.text().into_owned()).unwrap_or_default()
}

fn text_of<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> String {
    tokens.into_iter().map(Token::text).collect::<Vec<_>>().join(" ")
}

/// The code that a conditional directive governs, up to its `#endif`.
fn governed<'a>(file: &'a File, all: &[(usize, Vec<&Token>)], position: usize) -> Vec<&'a Token<'a>> {
    let (mut depth, mut own, mut end) = (0, Vec::new(), file.tokens.len());
    for (offset, (index, directive)) in all[position..].iter().enumerate() {
        let name = name_of(directive);
        depth += i32::from(offset > 0 && name.starts_with("if"));
        if depth == 0 && (offset == 0 || name.starts_with("el")) {
            own.push(file.tokens[*index].directive);
        }
        depth -= i32::from(name == "endif");
        if depth < 0 {
            end = *index;
            break;
        }
    }
    file.tokens[all[position].0..end]
        .iter()
        .filter(|token| token.kind != Kind::Comment && !own.contains(&token.directive))
        .collect()
}

/// Whether `##` could paste the macro's name together from the words at hand.
fn can_be_pasted(target: &str, words: &BTreeSet<String>) -> bool {
    let starts = |length: &usize| words.contains(&target[..*length]) && &target[..*length] != ANALYSIS_MACRO;
    target.is_empty() || (1..=target.len()).filter(starts).any(|length| can_be_pasted(&target[length..], words))
}

struct Scan<'a> {
    functions: &'a [Defined],
    found: Vec<Finding>,
}

impl Scan<'_> {
    fn add(
        &mut self,
        kind: FindingKind,
        file: &File,
        line: u32,
        text: &str,
        detail: &str,
        subject: &str,
    ) -> &mut Finding {
        let in_file = self.functions.iter().filter(|function| function.place.file == file.name);
        let is_comment = kind == FindingKind::NearAnnotation;
        // A comment belongs to the function that holds it or comes right after it.
        let is_adjacent = |function: &Defined| {
            !file.tokens.iter().any(|token| token.is(";") && (line + 1..function.place.line).contains(&token.line))
        };
        let owner = in_file
            .filter(|function| {
                line <= function.last_line && kind != FindingKind::KeywordMacro && kind != FindingKind::LineDirective
            })
            .min_by_key(|function| function.place.line)
            .filter(|function| {
                if is_comment {
                    is_adjacent(function)
                } else {
                    function.place.line <= line && !subject.contains("# define")
                }
            });
        self.found.push(Finding {
            kind,
            function: owner.map(|function| function.name.clone()),
            place: Some(Place { file: file.name.to_owned(), line }),
            text: words::clip(&words::one_line(text), 200),
            detail: Some(detail.to_owned()),
            instead: None,
            // Outside a function, the text is all that there is to review.
            basis: owner.is_none().then(String::new),
            subject: Some(sha256_of_parts([words::one_line(text).as_str(), subject])),
        });
        self.found.last_mut().expect("one was just added")
    }

    fn comments(&mut self, file: &File) {
        for comment in file.tokens.iter().filter(|token| token.kind == Kind::Comment) {
            let is_dropped =
                comment.is_annotation() && comment.directive.is_some() && comment.comment_body().contains(';');
            if is_dropped || (!comment.is_annotation() && is_nearly_annotation(comment)) {
                self.add(FindingKind::NearAnnotation, file, comment.line, &comment.text(), "", "");
            }
        }
    }

    /// A `//` comment that ends in a backslash takes in the next line.
    fn continued_comments(&mut self, file: &File) {
        let is_utf8 = std::str::from_utf8(file.text).is_ok();
        for comment in file.tokens.iter().filter(|token| token.bytes.starts_with(b"//")) {
            let splice = |at: usize| {
                let rest = &file.text[at..];
                continuation(rest).or_else(|| trigraph_continuation(rest)).map(|length| (at, at + length))
            };
            for (line, (backslash, next)) in (comment.line + 1..).zip(comment.span.clone().filter_map(splice)) {
                let text = file.text[next..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
                let (taken, text) = (tokens(text), String::from_utf8_lossy(text));
                // In Shift-JIS, GBK and Big5, the second byte of a character can be that of a backslash.
                let may_be_character = !is_utf8 && file.text[backslash] == b'\\' && file.text[backslash - 1] >= 0x80;
                let (kind, detail) = if taken.iter().any(Token::is_annotation) {
                    (FindingKind::NearAnnotation, "")
                } else if may_be_character && taken.iter().any(|token| token.kind != Kind::Comment) {
                    (FindingKind::OtherProgram, "this line is read as a comment, and a compiler may read it as code")
                } else {
                    continue;
                };
                let instead = match file.text[backslash] {
                    _ if may_be_character => {
                        "The comment above ends in the byte of a backslash, as some characters \
                        of Shift-JIS do, and so takes in this line. Save the file as UTF-8."
                    }
                    b'?' => {
                        "The comment above ends in `??/`, the trigraph of a backslash, and so takes in this line \
                        where trigraphs are on. Remove it."
                    }
                    _ => "The comment above ends in a backslash, and so takes in this line. Remove the backslash.",
                };
                self.add(kind, file, line, &text, detail, "").instead = Some(instead.to_owned());
            }
        }
    }

    /// Annotations get their macros from the preprocessor's output, which does not show one that is restored.
    fn restored_macros(&mut self, file: &File, annotation_words: &BTreeSet<String>) {
        let is_start = |run: &&[Token]| run[0].kind != Kind::Comment && run[0].text().contains("pop_macro");
        for run in file.tokens.windows(3).filter(is_start) {
            let text = text_of(run);
            if text.split(|c| !is_word_char(c)).any(|word| !word.is_empty() && annotation_words.contains(word)) {
                let why = "annotations do not see the macro that this restores";
                let found = self.add(FindingKind::OtherProgram, file, run[0].line, &text, why, "# define");
                found.instead = Some("Define it again with #define.".into());
            }
        }
    }

    fn directives(&mut self, file: &File, annotation_words: &BTreeSet<String>) {
        let all = directives(file);
        for (position, (index, directive)) in all.iter().enumerate() {
            let (name, line, text) =
                (name_of(directive), file.tokens[*index].line, format!("#{}", text_of(directive.iter().copied())));
            let macro_name = name_of(directive.get(1..).unwrap_or_default());
            let is_ours = |token: &&&Token| {
                [ANALYSIS_MACRO, "__FC_", "__fc_", "__FRAMAC"].iter().any(|part| token.text().contains(part))
            };
            if name == "define" && is_keyword(&macro_name) && annotation_words.contains(&macro_name) {
                self.add(FindingKind::KeywordMacro, file, line, &text, &macro_name, "");
            } else if name.starts_with("if") || name.starts_with("elif") {
                let Some(test) = directive.iter().find(is_ours) else { continue };
                let code = text_of(governed(file, &all, position));
                if !code.is_empty() {
                    self.add(FindingKind::AnalysisOnlyCode, file, line, &text, &test.text(), &code);
                }
            } else if name == "line" || name.starts_with(|c: char| c.is_ascii_digit()) {
                let named = directive
                    .get(if name == "line" { 2 } else { 1 })
                    .or(directive.get(1).filter(|token| token.text().parse::<u64>().is_err()));
                if named.is_some_and(|token| {
                    token.kind != Kind::Literal
                        || token.text().contains("libc")
                        || token.text().contains('\\')
                        || token.is("\"\"")
                }) {
                    self.add(FindingKind::LineDirective, file, line, &text, "", "");
                }
            } else if directive.iter().any(|token| token.is(ANALYSIS_MACRO)) {
                self.add(FindingKind::AnalysisOnlyCode, file, line, &text, ANALYSIS_MACRO, "# define");
            }
        }
        for token in file.tokens.iter().filter(|token| token.is_code() && token.is(ANALYSIS_MACRO)) {
            let line = text_of(file.tokens.iter().filter(|other| other.line == token.line && other.is_code()));
            self.add(FindingKind::AnalysisOnlyCode, file, token.line, &line, ANALYSIS_MACRO, "");
        }
    }
}

/// `sources` are the user's files with their text, and `defines` the macros of the command line.
pub fn scan(sources: &[(&str, &[u8])], defines: &[&str], functions: &[Defined]) -> Vec<Finding> {
    let files: Vec<File> = sources.iter().map(|&(name, text)| File { name, text, tokens: tokens(text) }).collect();
    let all_tokens = || files.iter().flat_map(|file| &file.tokens);
    let mut annotation_words = BTreeSet::new();
    for annotation in all_tokens().filter(|token| token.is_annotation()) {
        annotation_words.extend(annotation.text().split(|c| !is_word_char(c) && c != '\\').map(str::to_owned));
    }
    let mut scan = Scan { functions, found: Vec::new() };
    for file in &files {
        scan.comments(file);
        scan.continued_comments(file);
        scan.restored_macros(file, &annotation_words);
        scan.directives(file, &annotation_words);
    }
    let fragments = all_tokens().filter(|token| token.kind == Kind::Word && ANALYSIS_MACRO.contains(&*token.text()));
    if can_be_pasted(ANALYSIS_MACRO, &fragments.map(|token| token.text().into_owned()).collect()) {
        let is_paste = |pair: &&[Token]| pair[0].is("#") && pair[1].is("#");
        if let Some((file, pair)) = files.iter().find_map(|file| Some((file, file.tokens.windows(2).find(is_paste)?))) {
            scan.add(FindingKind::AnalysisOnlyCode, file, pair[0].line, "##", ANALYSIS_MACRO, "# define");
        }
    }
    for define in defines.iter().collect::<BTreeSet<_>>() {
        let name = define.split(['=', '(']).next().unwrap_or_default();
        let finding = |kind, detail: &str| Finding {
            kind,
            function: None,
            place: None,
            text: format!("-D{define}"),
            detail: Some(detail.into()),
            instead: None,
            basis: Some(String::new()),
            subject: None,
        };
        let is_rewritten = is_keyword(name) && annotation_words.contains(name);
        scan.found.extend(is_rewritten.then(|| finding(FindingKind::KeywordMacro, name)));
        scan.found.extend(
            define[name.len()..]
                .contains(ANALYSIS_MACRO)
                .then(|| finding(FindingKind::AnalysisOnlyCode, ANALYSIS_MACRO)),
        );
    }
    scan.found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_text(text: &str) -> Vec<FindingKind> {
        scan(&[("a.c", text.as_bytes())], &[], &[]).iter().map(|finding| finding.kind).collect()
    }

    #[test]
    fn comments_that_nearly_are_annotations_are_told_from_prose() {
        let near = [
            "/* @ ensures x > 0; */",
            "// @ assert x;",
            "/**@ requires \\valid(p); */",
            "/* ensures \\result == 1; */",
            "#define L /*@ assert x; */",
        ];
        for text in near {
            assert_eq!(in_text(text), [FindingKind::NearAnnotation], "{text}");
        }
        let prose = [
            "/** @param x the size; never 0 */",
            "// requires care; see above",
            "/* @invariant the list is sorted; always */",
            "// assert(x);",
            "char *s = \"/* @ ensures x; */\";",
        ];
        for text in prose {
            assert_eq!(in_text(text), [], "{text}");
        }
    }

    #[test]
    fn code_that_differs_under_frama_c_is_found_however_it_is_spelt() {
        let differing = [
            "#if defined(__FRAMAC__)\nint a;\n#endif",
            "#ifdef __FRAMAC__\n#else\nint a;\n#endif",
            "#if 0\n#elif __FRA\\\nMAC__\nint a;\n#endif",
            "#define TOOL __FRAMAC__",
            "#define CAT(a, b) a##b\n#if CAT(__FRA, MAC__)\n#endif",
            "#ifdef __FC_MACHDEP_X86_64\nint a;\n#endif",
        ];
        for text in differing {
            assert_eq!(in_text(text), [FindingKind::AnalysisOnlyCode], "{text}");
        }
        assert_eq!(in_text("#ifdef __FRAMAC__\n//@ predicate p = \\true;\n#endif\nint a; // __FRAMAC__"), []);
    }

    #[test]
    fn a_keyword_macro_counts_only_where_an_annotation_uses_the_word() {
        assert_eq!(in_text("#define ensures requires\n//@ ensures x;"), [FindingKind::KeywordMacro]);
        assert_eq!(in_text("#define check(x) (x)\n//@ ensures x;"), []);
    }
}
