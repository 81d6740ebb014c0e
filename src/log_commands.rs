//! CI runners obey commands in a job's output: a line that starts with `::` on GitHub, and `##[`, `##vso[` or
//! `##teamcity[` anywhere in a line. No text from a repository may form one.

const ANYWHERE: [&str; 3] = ["##[", "##vso[", "##teamcity["];

/// The same text, with the first character of each command escaped as its format does.
pub fn escape(text: &str, escaped: fn(char) -> String) -> String {
    let of_line = |line: &str| {
        let (margin, rest) = line.split_at(line.len() - line.trim_start().len());
        let line = rest.strip_prefix("::").map_or(line.to_owned(), |rest| format!("{margin}{}:{rest}", escaped(':')));
        ANYWHERE.iter().fold(line, |line, mark| line.replace(mark, &format!("{}{}", escaped('#'), &mark[1..])))
    };
    text.split_inclusive('\n').map(of_line).collect()
}

pub fn in_json(text: &str) -> String {
    escape(text, |c| format!("\\u{:04x}", u32::from(c)))
}

pub fn in_html(text: &str) -> String {
    escape(text, |c| format!("&#{};", u32::from(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_escaped_and_other_text_stays() {
        assert_eq!(in_html("a::b\n \t::error::x\n:::\n"), "a::b\n \t&#58;:error::x\n&#58;::\n");
        assert_eq!(in_json("\"a##b[1] ###[x] ##vso[y]\""), "\"a##b[1] #\\u0023#[x] \\u0023#vso[y]\"");
    }
}
