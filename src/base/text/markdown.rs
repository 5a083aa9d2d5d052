//! Finds Markdown's structure as byte ranges of the source. The parser's own texts are never shown.

use pulldown_cmark::{Event, Options, Parser};
use std::ops::Range;

/// A copy of the text with every byte in its place, for the parser to read.
pub struct Parsed {
    masked: String,
    /// Where the front matter ends; 0 without any.
    pub body: usize,
}

impl Parsed {
    pub fn new(text: &str) -> Parsed {
        let mut masked = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            if line.contains('`') && line.contains('|') {
                mask_bars_in_code(line, &mut masked);
            } else {
                masked.push_str(line);
            }
        }
        // The parser would take these for blanks or line ends, and they have to show as stand-ins.
        const SWALLOWED: [char; 4] = ['\r', '\0', '\x0b', '\x0c'];
        if masked
            .bytes()
            .any(|byte| SWALLOWED.contains(&char::from(byte)))
        {
            masked = masked.replace(SWALLOWED, "?");
        }
        Parsed {
            masked,
            body: front_matter_end(text).unwrap_or(0),
        }
    }

    pub fn events(&self) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_GFM;
        let events = Parser::new_ext(&self.masked[self.body..], options).into_offset_iter();
        events.map(|(event, range)| (event, range.start + self.body..range.end + self.body))
    }
}

/// The level and title of a line that starts with Markdown's heading marks.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    ((1..=6).contains(&level) && title.starts_with(' ')).then(|| (level, title.trim()))
}

pub fn is_markdown(path: &str) -> bool {
    path.to_lowercase().ends_with(".md")
}

/// How many characters get a stand-in, also where they are written as entities such as `&#x202E;`.
pub fn count_hidden(written: &str) -> usize {
    const LONGEST_ENTITY: usize = 24;
    let mut count = super::count_hidden(written);
    for rest in written.split('&').skip(1) {
        let mut name = rest.bytes().take(LONGEST_ENTITY);
        let Some(end) = name.position(|byte| byte == b';') else {
            continue;
        };
        for event in Parser::new(&format!("a&{};", &rest[..end])) {
            if let Event::Text(decoded) = event {
                count += super::count_hidden(&decoded);
            }
        }
    }
    count
}

/// A bar between backticks splits no table cell.
fn mask_bars_in_code(line: &str, masked: &mut String) {
    let parts: Vec<&str> = line.split('`').collect();
    // The length of the run of backticks that is open, and the parts since it.
    let mut open: Option<(usize, usize)> = None;
    let mut in_code = vec![false; parts.len()];
    let mut run = 0;
    for (at, part) in parts.iter().enumerate().skip(1) {
        run += 1;
        if part.is_empty() && at + 1 < parts.len() {
            continue;
        }
        match open {
            None => open = Some((run, at)),
            Some((length, from)) if length == run => {
                in_code[from..at].fill(true);
                open = None;
            }
            Some(_) => {}
        }
        run = 0;
    }
    for (at, part) in parts.iter().enumerate() {
        if at > 0 {
            masked.push('`');
        }
        if in_code[at] {
            masked.push_str(&part.replace('|', "?"));
        } else {
            masked.push_str(part);
        }
    }
}

/// Front matter starts on line 1, and its first line holds a key. Anything else there is a rule.
fn front_matter_end(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let (opening, first) = (lines.next()?, lines.next()?);
    if opening.trim_end() != "---" || !first.contains(':') || first.starts_with('#') {
        return None;
    }
    let mut end = opening.len() + first.len();
    for line in lines {
        end += line.len();
        if matches!(line.trim_end(), "---" | "...") {
            return Some(end);
        }
    }
    None
}
