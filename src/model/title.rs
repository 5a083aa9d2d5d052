//! Turns headings and ids into titles.

use crate::base::text;

pub const LIMIT: usize = 100;

/// The first top-level heading of a document.
pub fn heading(document: &str) -> Option<String> {
    for line in document.lines() {
        let Some(rest) = line.strip_prefix('#') else {
            continue;
        };
        if rest.starts_with([' ', '\t']) && !rest.trim().is_empty() {
            let title = clean(rest);
            return (!title.is_empty()).then_some(title);
        }
    }
    None
}

/// Drops Markdown's marks, but keeps the underscore in `order_export`.
pub fn clean(line: &str) -> String {
    let line = line.trim().trim_start_matches('#').replace(['`', '*'], "");
    let words: Vec<_> = line
        .split_ascii_whitespace()
        .take(LIMIT)
        .map(|word| word.trim_matches('_'))
        .collect();
    text::excerpt(&words.join(" "), LIMIT)
}

pub fn in_words(id: &str) -> String {
    let mut title = String::new();
    for word in id.split(['.', '_', '-']) {
        let mut letters = word.chars();
        title.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        title.extend([letters.as_str(), " "]);
    }
    text::excerpt(&title, LIMIT)
}
