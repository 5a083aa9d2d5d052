//! What a document points to: Markdown links, paths in backticks, and `path:line`.

use crate::base::{
    Phrase, say,
    text::markdown::{Parsed, heading},
};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it is written.
    pub bytes: Range<usize>,
    /// The path as written, without the part that names a place. Empty for the document itself.
    pub path: String,
    pub landing: Landing,
}

/// Where in a file a link leads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Landing {
    #[default]
    Anywhere,
    Line(usize),
    Heading(String),
}

impl Landing {
    pub fn line_in(&self, text: &str) -> Option<usize> {
        match self {
            Landing::Anywhere => None,
            Landing::Line(line) => Some(*line),
            Landing::Heading(anchor) => {
                let has_anchor =
                    |line| heading(line).is_some_and(|(_, title)| slug(title) == slug(anchor));
                Some(text.split('\n').position(has_anchor)? + 1)
            }
        }
    }
}

fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    lower.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The links that touch the bytes `within` of `text`, in order.
pub fn find(text: &str, within: &Range<usize>) -> Vec<Link> {
    let mut links = Vec::new();
    for (event, range) in Parsed::new(text).events() {
        if range.end <= within.start || within.end <= range.start {
            continue;
        }
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let target = percent_decode_str(&dest_url).decode_utf8_lossy();
                links.push(Link::new(range, &target));
            }
            Event::Code(code) if is_path(code.trim()) => links.push(Link::new(range, code.trim())),
            _ => {}
        }
    }
    let marked = links.len();
    for word in addresses(text, within) {
        let holds_word = |link: &Link| link.bytes.contains(&word.start);
        if !links[..marked].iter().any(holds_word) {
            links.push(Link::new(word.clone(), &text[word]));
        }
    }
    links.sort_by_key(|link| link.bytes.start);
    links
}

/// Finds the web addresses that are written out in `text`. Each is plain ASCII, so it leads where it reads.
pub fn urls(text: &str) -> Vec<Range<usize>> {
    const LONGEST: usize = 2000;
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices("http") {
        let rest = &text[start..];
        if found.last().is_some_and(|last| last.end > start)
            || !rest.starts_with("https://") && !rest.starts_with("http://")
        {
            continue;
        }
        let word = rest
            .split(|it: char| it.is_whitespace() || "<>\"`|]".contains(it))
            .next()
            .unwrap_or_default();
        // A bracket that the address has not opened ends it.
        let mut depth = 0;
        let word = word
            .split(|it| {
                depth += i32::from(it == '(') - i32::from(it == ')');
                depth < 0
            })
            .next()
            .unwrap_or_default();
        found.push(
            start
                ..start
                    + word
                        .trim_end_matches(['.', ',', ';', ':', '*', '\'', '!', '?'])
                        .len(),
        );
    }
    found.retain(|url| {
        url.len() <= LONGEST
            && text[url.clone()]
                .bytes()
                .all(|byte| byte.is_ascii_graphic())
    });
    found
}

fn is_path(code: &str) -> bool {
    code.contains(['.', '/']) && !code.contains(['(', '=', '*'])
}

/// The words that read `path:line`.
fn addresses(text: &str, within: &Range<usize>) -> Vec<Range<usize>> {
    let ends_word =
        |character: char| character.is_whitespace() || "()[]<>|,;`\"'".contains(character);
    let mut found = Vec::new();
    let mut start = within.start;
    let searched = text.get(within.clone()).unwrap_or_default();
    for part in searched.split_inclusive(ends_word) {
        let word =
            part.trim_end_matches(|character| ends_word(character) || ".:".contains(character));
        let link = Link::new(0..0, word);
        if matches!(link.landing, Landing::Line(_)) && is_path(&link.path) {
            found.push(start..start + word.len());
        }
        start += part.len();
    }
    found
}

impl Link {
    pub fn new(bytes: Range<usize>, target: &str) -> Link {
        let (path, landing) = if target.contains("://") {
            (target, Landing::Anywhere)
        } else if let Some((path, anchor)) = target.split_once('#') {
            let line = anchor.strip_prefix('L').and_then(leading_number);
            let heading = Landing::Heading(anchor.to_owned());
            (path, line.map_or(heading, Landing::Line))
        } else if let Some((path, place)) = target.split_once(':')
            && let Some(line) = leading_number(place)
        {
            (path, Landing::Line(line))
        } else if let Some((path, _item)) = target.split_once("::") {
            (path, Landing::Anywhere)
        } else {
            (target, Landing::Anywhere)
        };
        Link {
            bytes,
            path: path.to_owned(),
            landing,
        }
    }

    /// The paths from the project's root that it may mean, when it stands in the file `from`.
    pub fn candidates(&self, from: &str) -> Result<Vec<String>, Phrase> {
        if self.path.is_empty() {
            return Ok(vec![from.to_owned()]);
        }
        if self.path.contains("://") || self.path.starts_with("mailto:") {
            return Err(say!("link-not-a-file", target = &self.path));
        }
        let (folder, _) = from.rsplit_once('/').unwrap_or_default();
        let mut candidates = Vec::new();
        if self.path.starts_with('/') {
            // Reading tells whether it lies in the project.
            candidates.push(self.path.clone());
        } else {
            candidates.extend(joined(folder, &self.path));
            candidates.extend(joined("", &self.path));
        }
        if candidates.is_empty() {
            return Err(say!("file-outside", path = &self.path));
        }
        Ok(candidates)
    }
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(['-', ':', '–']).next()?.parse().ok()
}

/// Joins `path` to `folder`, or returns `None` if it climbs out of the project.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(path.split('/')) {
        match segment {
            "" | "." => {}
            ".." => {
                segments.pop()?;
            }
            name => segments.push(name),
        }
    }
    Some(segments.join("/"))
}
