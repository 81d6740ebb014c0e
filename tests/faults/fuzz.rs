//! A seeded mutation fuzzer for the parsers. `FUZZ_SECONDS=180` runs each for that long.

use crate::random::{Random, setting};
use frama_c_mcp::child::frame::Decoder;
use frama_c_mcp::facts::Defined;
use frama_c_mcp::mcp::arguments::Validator;
use frama_c_mcp::mcp::lines::{Line, LineReader};
use frama_c_mcp::mcp::rpc::{self, Message};
use frama_c_mcp::report::budget;
use frama_c_mcp::session::project::LoadFailure;
use frama_c_mcp::session::{Settings, compile_db};
use frama_c_mcp::source_text;
use frama_c_mcp::{c_text, tools};
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

const DEFAULT_INPUTS: u64 = 1000;

const WORDS: &str = "\" \\ \\\n \\\r\n \r \n \0 ' é 😀 \u{FEFF} /* */ // /*@ //@ @ # %: ( ) { } [ ] , : ; - 0 -1 1e999 1e300 0.5 \
    18446744073709551616 null true \"\" [] {} \"null\" \\u0000 \\ud800 S L W fff #if #ifdef #else #endif #define #include \
    __FRAMAC__ requires loop \\result -I -D -include -Wp, ..";

fn mutate(random: &mut Random, input: &mut Vec<u8>, seeds: &[Vec<u8>], words: &[&str]) {
    let at = random.below(input.len() + 1);
    let end = (at + random.below(12)).min(input.len());
    let inserted = match random.below(7) {
        0 => vec![random.below(256) as u8],
        1 => Vec::new(),
        2 => input[at..end].repeat(random.below(40)),
        3 => {
            let other = random.pick(seeds);
            other.iter().skip(random.below(other.len())).take(random.below(60)).copied().collect()
        }
        4 if random.one_in(4) => return input.truncate(at),
        _ => random.pick(words).as_bytes().to_vec(),
    };
    input.splice(at..if random.one_in(2) { at } else { end }, inserted);
}

/// Puts another value somewhere, so that the input stays JSON and gets past the first parser.
fn mutate_value(random: &mut Random, value: &mut Value, words: &[&str]) {
    let inner: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    if !inner.is_empty() && !random.one_in(6) {
        let index = random.below(inner.len());
        return mutate_value(random, inner.into_iter().nth(index).unwrap(), words);
    }
    let word = *random.pick(words);
    *value = match random.below(6) {
        0 => value.to_string().into(),
        1 => json!([value, value]),
        2 => json!({word: value}),
        3 => format!("{}{word}", value.as_str().unwrap_or_default()).repeat(*random.pick(&[1, 1, 1, 30])).into(),
        _ => serde_json::from_str(word).unwrap_or(word.into()),
    };
}

/// `target` says whether the input was accepted; accepted ones are mutated further.
fn fuzz(seeds: &[impl AsRef<[u8]>], mut target: impl FnMut(&[u8]) -> bool) {
    let seeds: Vec<Vec<u8>> = seeds.iter().map(|seed| seed.as_ref().to_vec()).collect();
    let words: Vec<&str> = WORDS.split(' ').chain([" "]).collect();
    let (mut random, mut pool) = (Random::seeded(), seeds.clone());
    let end = Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS", 0));
    let (mut tried, mut accepted) = (0, 0);
    while tried < DEFAULT_INPUTS || Instant::now() < end {
        let slot = random.below(pool.len());
        let mut input = pool[slot].clone();
        for _ in 0..=random.below(3) {
            match serde_json::from_slice(&input).ok().filter(|_| !random.one_in(3)) {
                Some(mut value) => {
                    mutate_value(&mut random, &mut value, &words);
                    input = value.to_string().into();
                }
                None => mutate(&mut random, &mut input, &seeds, &words),
            }
        }
        let is_accepted = catch_unwind(AssertUnwindSafe(|| target(&input)));
        let is_accepted = is_accepted.unwrap_or_else(|_| panic!("on the input b\"{}\"", input.escape_ascii()));
        (tried, accepted) = (tried + 1, accepted + u64::from(is_accepted));
        if input.len() > 4000 || random.one_in(30) {
            pool[slot] = seeds[slot].clone();
        } else if is_accepted {
            pool[slot] = input;
        }
    }
    println!("{tried} inputs, {accepted} accepted");
    assert!(accepted > tried / 100, "the mutations never get past the first check");
}

const REQUEST: &str =
    r#"{"jsonrpc":"2.0","id":"a\"b","method":"tools/call","params":{"name":"check","_meta":{"progressToken":1}}}"#;

const SOURCES: [&str; 3] = [
    "#ifdef __FRAMAC__\n#define requires ensures\n#else\n# define A(x) \\\r\n x ## _y\n#endif\nint f(void) { return 'a' + \"/*\"[0]; }\n",
    "/* @ requires \\valid(p); */\n/** @ensures \\result > 0; */\nint f(int *p) {\n  // @ loop invariant 0 <= i;\n  //@ assert é;\n}\n",
    "%:if !defined(__FRAMAC__) && X\n#line 9 \"a.h\"\n#elif 0\n/*@ lemma l: \\false; */\n#endif\n#pragma once\n#undef assert\nint f();",
];

#[test]
fn frames() {
    fuzz(&["S002{}L0000004null", "W000000000000003abcS000S00"], |input| {
        let (whole, mut decoder) = (Decoder::default().feed(input), Decoder::default());
        let bytewise = input.chunks(1).map(|byte| decoder.feed(byte)).collect::<Result<Vec<_>, _>>();
        assert_eq!(whole, bytewise.map(|bodies| bodies.concat()));
        whole.is_ok()
    });
}

#[test]
fn lines() {
    fuzz(&["one\r\n\n  \na line that is longer than the limit\nlast"], |input| {
        let mut reader = LineReader::new(16);
        let lines: Vec<Line> = input.chunks(7).flat_map(|piece| reader.feed(piece)).collect();
        assert_eq!(lines, LineReader::new(16).feed(input));
        assert!(
            lines.iter().all(|line| !matches!(line, Line::Whole(bytes) if bytes.len() > 16 || bytes.contains(&b'\n')))
        );
        !lines.is_empty()
    });
}

#[test]
fn messages() {
    fuzz(&[REQUEST, r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}"#], |input| {
        let (id, error) = match rpc::parse(input).map(rpc::classify) {
            Ok(Message::Request { id, method, .. }) => (id, rpc::Error::new(0, method)),
            Ok(Message::Invalid { id, error }) => (id, error),
            Ok(Message::Notification { .. } | Message::Response) => return true,
            Err(error) => (Value::Null, error),
        };
        let (is_request, line) = (error.code == 0, rpc::response(&id, &Err(error)));
        assert!(!line.contains('\n') && serde_json::from_str::<Value>(&line).unwrap()["id"].is_null() == id.is_null());
        is_request
    });
}

/// A value that fits the schema, with about one in `sparsity` of its fields.
fn example(random: &mut Random, schema: &Value, sparsity: usize) -> Value {
    match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap() {
        "object" => {
            let mut fields: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
            fields.retain(|(name, _)| *name == "kind" || random.one_in(sparsity));
            fields.into_iter().map(|(name, field)| (name.clone(), example(random, field, sparsity))).collect()
        }
        "array" => json!([example(random, &schema["items"], sparsity)]),
        "string" => schema["enum"].as_array().map_or(json!("s:f"), |words| random.pick(words).clone()),
        "boolean" => random.one_in(2).into(),
        _ => 1.into(),
    }
}

#[test]
fn arguments() {
    let all =
        [false, true].map(|classic_tools| tools::all(&Settings { classic_tools, ..Settings::default() })).concat();
    let validators: Vec<Validator> = all.iter().map(|tool| Validator::new(tool.input_schema()).unwrap()).collect();
    let mut random = Random::seeded();
    let seeds: Vec<String> = (0..all.len() * 12)
        .map(|n| {
            json!([n % all.len(), example(&mut random, &all[n % all.len()].input_schema(), 1 + n % 5)]).to_string()
        })
        .collect();
    fuzz(&seeds, |input| {
        let Some((index, arguments)) =
            serde_json::from_slice::<(usize, Value)>(input).ok().filter(|(index, _)| *index < all.len())
        else {
            return false;
        };
        match validators[index].accept(arguments) {
            Ok(accepted) => {
                assert_eq!(validators[index].accept(accepted.clone()).as_ref(), Ok(&accepted));
                // This decodes and checks the arguments. No step is run.
                drop(all[index].call(accepted));
                true
            }
            Err(failure) => (assert!(failure.message.contains('`'), "{failure}"), false).1,
        }
    });
}

#[test]
fn c_tokens() {
    fuzz(&SOURCES, |input| {
        let tokens = c_text::tokens(input);
        assert!(tokens.is_sorted_by(|a, b| a.span.end <= b.span.start && a.line <= b.line));
        for token in &tokens {
            assert!(!token.bytes.is_empty() && token.bytes == &input[token.span.clone()]);
            assert!(
                !token.text().is_empty()
                    && (token.kind != c_text::Kind::Comment || token.comment_body().len() <= 3 * token.bytes.len())
            );
        }
        !tokens.is_empty()
    });
}

#[test]
fn source_findings() {
    let function = json!({"name": "f", "source_name": "f", "place": {"file": "a.c", "line": 3}, "last_line": 6});
    let functions: [Defined; 1] = [serde_json::from_value(function).unwrap()];
    fuzz(&SOURCES, |input| {
        let define = String::from_utf8_lossy(&input[..input.len().min(12)]);
        let findings = source_text::scan(&[("a.c", input)], &[&define], &functions);
        assert!(findings.iter().flat_map(|finding| &finding.place).all(|place| place.line as usize <= input.len()));
        !findings.is_empty()
    });
}

#[test]
fn compilation_databases() {
    let base = tempfile::tempdir().unwrap();
    std::fs::write(base.path().join("flags"), "-DA @flags").unwrap();
    let seeds = [
        r#"[{"directory":".","file":"a.c","command":"cc -I \"a b\" '-DX=(1)' -Wp,-DY,-UZ -include h.h -m32 -c a.c"}]"#,
        r#"[{"file":"../b.c","arguments":["cc","-isystem","inc","-D","N=1","-Xclang"]},{"file":"c.h","command":"cc @flags"}]"#,
    ];
    fuzz(&seeds, |input| {
        let Ok(database) = compile_db::parse(input, base.path()) else { return false };
        let kept = ["-I", "-D", "-U", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"];
        for flag in database.entries.iter().flat_map(|entry| &entry.flags) {
            assert!(kept.iter().any(|start| flag.len() > start.len() && flag.starts_with(start)), "{flag:?}");
        }
        true
    });
}

#[test]
fn load_failures() {
    let message = json!({"severity": "error", "plugin": "kernel", "text": "syntax error:\n1  é", "place": {"file": "a.c", "line": 1}, "libc": false});
    let details = |errors| json!({"failure": "x", "preprocessor_errors": errors, "messages": [message]}).to_string();
    fuzz(&[details(""), details("a:b.c:2:10: fatal error: x.h: No such file")], |input| {
        LoadFailure::from_plugin(&String::from_utf8_lossy(input)).is_some()
    });
}

#[test]
fn paging_ends() {
    let seed = json!({"a": [{"text": "é\n".repeat(300)}, [1, 2]], "b": {"c": "x".repeat(900), "c_omitted": 1}});
    fuzz(&[seed.to_string()], |input| {
        let Ok(mut page) = serde_json::from_slice::<budget::Members>(input) else { return false };
        assert!((0..=input.len()).any(|_| (page = budget::shorten(&mut page, 700), page.is_empty()).1));
        true
    });
}
