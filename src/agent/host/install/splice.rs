//! Putting one item into a JSON object or list, and taking it out again, so that no other byte moves.
//!
//! An item goes into an empty container without any blank, while those that are made here have their
//! first item on a new line. So taking the last item out tells whether the container was there before.

use jsonc_parser::{ast, common::Ranged};
use serde::Serialize;
use serde_json::{Serializer, Value, ser::PrettyFormatter};
use std::ops::Range;

/// An object or a list, by its bytes.
pub struct Container {
    pub bytes: Range<usize>,
    pub items: Vec<Range<usize>>,
}

pub fn bytes(node: &impl Ranged) -> Range<usize> {
    node.range().start..node.range().end
}

impl From<&ast::Object<'_>> for Container {
    fn from(object: &ast::Object) -> Container {
        Container {
            bytes: bytes(object),
            items: object.properties.iter().map(bytes).collect(),
        }
    }
}

impl From<&ast::Array<'_>> for Container {
    fn from(array: &ast::Array) -> Container {
        Container {
            bytes: bytes(array),
            items: array.elements.iter().map(bytes).collect(),
        }
    }
}

impl Container {
    pub fn append(&self, text: &str, key: Option<&str>, value: &Value) -> String {
        let opening = self.bytes.start;
        let (at, separator, indent) = match self.items.last() {
            Some(last) if starts_its_line(text, last.start) => {
                let indent = indent_at(text, last.start);
                (last.end, format!(",{}{indent}", line_end(text)), indent)
            }
            Some(last) => (last.end, ", ".to_owned(), indent_at(text, last.start)),
            None => (opening + 1, String::new(), indent_at(text, opening)),
        };
        let key = key.map_or(String::new(), |key| format!("{}: ", Value::from(key)));
        let value = written_like(text, indent, value);
        replace(text, at..at, &format!("{separator}{key}{value}"))
    }

    /// Returns `text` without the item at `position`, or `None` if the container was made for this item, and
    /// is to go with it.
    pub fn without(&self, text: &str, position: usize) -> Option<String> {
        let item = &self.items[position];
        let gone = match (position.checked_sub(1), self.items.get(position + 1)) {
            (Some(previous), _) => self.items[previous].end..item.end,
            (None, Some(next)) => item.start..next.start,
            (None, None) if item.start == self.bytes.start + 1 => item.clone(),
            (None, None) => return None,
        };
        Some(replace(text, gone, ""))
    }
}

pub fn replace(text: &str, bytes: Range<usize>, new: &str) -> String {
    [&text[..bytes.start], new, &text[bytes.end..]].concat()
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn starts_its_line(text: &str, at: usize) -> bool {
    text[line_start(text, at)..at].trim().is_empty()
}

pub fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// Formats `value` with the step of indentation and the line ends of `text`, for a line that has this `indent`.
pub fn written_like(text: &str, indent: &str, value: &Value) -> String {
    let step = text
        .lines()
        .map(|line| indent_at(line, 0))
        .find(|indent| !indent.is_empty())
        .unwrap_or("  ");
    let mut bytes = Vec::new();
    // Writing a value to memory cannot fail.
    let _ = value.serialize(&mut Serializer::with_formatter(
        &mut bytes,
        PrettyFormatter::with_indent(step.as_bytes()),
    ));
    String::from_utf8_lossy(&bytes).replace('\n', &format!("{}{indent}", line_end(text)))
}
