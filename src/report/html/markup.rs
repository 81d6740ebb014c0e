//! HTML that cannot hold raw text: tags and attribute names are literals, and every string is escaped.

use std::fmt;

#[derive(Debug, Clone, Default)]
pub struct Html(String);

/// Controls and direction overrides would make code look like other code.
fn is_hidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\x0c'))
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn text(text: impl fmt::Display) -> Html {
    let mut escaped = String::new();
    for c in text.to_string().chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            c if is_hidden(c) => escaped.push('\u{FFFD}'),
            c => escaped.push(c),
        }
    }
    Html(escaped)
}

impl Html {
    pub fn literal(markup: &'static str) -> Self {
        Self(markup.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn within(self, tag: &'static str) -> Self {
        self.within_with(tag, &[])
    }

    pub fn classed(self, tag: &'static str, class: &str) -> Self {
        self.within_with(tag, &[("class", class)])
    }

    pub fn within_with(self, tag: &'static str, attributes: &[(&'static str, &str)]) -> Self {
        let attributes: String =
            attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", text(value))).collect();
        let end = if matches!(tag, "tr" | "section" | "article" | "li") { "\n" } else { "" };
        Self(format!("<{tag}{attributes}>{self}</{tag}>{end}"))
    }
}

impl fmt::Display for Html {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::ops::Add for Html {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self(self.0 + &next.0)
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

/// Empty when there is no row.
pub fn table<const N: usize>(head: [&str; N], rows: impl IntoIterator<Item = [Html; N]>) -> Html {
    let row = |cells: [Html; N], tag| cells.into_iter().map(|cell| cell.within(tag)).collect::<Html>().within("tr");
    let body: Html = rows.into_iter().map(|cells| row(cells, "td")).collect();
    match body.is_empty() {
        true => body,
        false => {
            (row(head.map(text), "th").within("thead") + body.within("tbody")).within("table").classed("div", "scroll")
        }
    }
}

/// Empty when there is no item.
pub fn list(items: impl IntoIterator<Item = Html>) -> Html {
    let items: Html = items.into_iter().map(|item| item.within("li")).collect();
    if items.is_empty() { items } else { items.within("ul") }
}

/// Empty when there is no content.
pub fn section(title: &str, content: Html) -> Html {
    if content.is_empty() { content } else { (text(title).within("h2") + content).within("section") }
}
