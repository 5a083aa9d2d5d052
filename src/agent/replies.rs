//! Finds the replies to notes in an agent's message. No I/O.
//!
//! gatecard asks for `N2: what you did`, and models write that in a list, in bold, as a heading or
//! as a table's row. What stands in a code block or a quotation is no reply.

use crate::{base::text::markdown, model::NoteNumber};
use std::collections::BTreeMap;

/// A longer reply is cut, in bytes. The message itself is kept apart.
const LONGEST_REPLY: usize = 4000;
/// No turn answers more notes, and a message cannot make gatecard keep more.
const MOST_REPLIES: usize = 2000;
const LONGEST_ASIDE: usize = 200;
const EMPHASIS: [char; 3] = ['*', '_', '`'];
const WORDS_FOR_NOTE: [&str; 4] = ["Note ", "Notiz ", "Question ", "Frage "];
const SEPARATORS: [&str; 7] = [":", "—", "–", "- ", "→", ". ", ") "];
const JOINERS: [&str; 6] = [", and ", ",", "/", "&", "and ", "und "];

/// Returns the reply to each number. Several replies to one number are joined.
pub fn replies_in(message: &str) -> BTreeMap<NoteNumber, String> {
    let mut replies: BTreeMap<NoteNumber, String> = BTreeMap::new();
    for Opening { numbers, text, .. } in passages(message) {
        let text = text.trim();
        for number in numbers {
            let has_room = replies.len() < MOST_REPLIES || replies.contains_key(&number);
            if text.is_empty() || !has_room {
                continue;
            }
            let reply = replies.entry(number).or_default();
            if reply != text {
                add_line(reply, text);
            }
        }
    }
    replies
}

/// Cuts a reply to the length that is kept.
pub fn bounded(text: &str) -> String {
    let mut reply = String::new();
    add_line(&mut reply, text.trim());
    reply
}

fn add_line(reply: &mut String, line: &str) {
    if reply.len() > LONGEST_REPLY {
        return;
    }
    if !reply.is_empty() {
        reply.push('\n');
    }
    let end = line.floor_char_boundary(LONGEST_REPLY.saturating_sub(reply.len()));
    reply.push_str(&line[..end]);
    if end < line.len() {
        reply.push_str(" […]");
    }
}

/// A line that starts with the numbers of notes, and the text that belongs to it.
struct Opening {
    numbers: Vec<NoteNumber>,
    text: String,
    /// Only indented lines go on with an item of a list.
    is_item: bool,
}

/// Splits a message into the passages that start with numbers. A passage ends with its paragraph.
fn passages(message: &str) -> Vec<Opening> {
    let mut passages: Vec<Opening> = Vec::new();
    let (mut is_open, mut follows_gap) = (false, false);
    let mut fence: Option<&str> = None;
    for line in message.trim_start_matches('\u{feff}').lines() {
        let bare = line.trim();
        let is_code = fence.is_some() || fence_of(bare).is_some();
        fence = match fence {
            Some(open) if bare.starts_with(open) && fence_of(bare) == Some(bare) => None,
            open => open.or(fence_of(bare)),
        };
        if bare.is_empty() && !is_code {
            follows_gap = true;
            continue;
        }
        let after_gap = std::mem::take(&mut follows_gap);
        if !is_code && let Some(opening) = opening(line) {
            passages.push(opening);
            is_open = true;
            continue;
        }
        let Some(last) = passages.last_mut().filter(|_| is_open) else {
            continue;
        };
        let is_indented = line.starts_with([' ', '\t']);
        let is_announced = last.text.is_empty() || last.text.ends_with(':');
        let is_next_item = last.is_item && !is_indented && without_bullet(bare) != bare;
        let starts_other = markdown::heading(bare).is_some() || starts_with_number(bare);
        let goes_on = is_indented || is_announced || !after_gap;
        is_open = is_code && goes_on || goes_on && !starts_other && !is_next_item;
        // The agent may quote the note before it answers.
        let is_quote = !is_code && bare.starts_with('>') && last.text.is_empty();
        if is_open && !is_quote {
            add_line(&mut last.text, if is_code { line.trim_end() } else { bare });
        }
    }
    passages
}

/// Returns the backticks or tildes with which a line opens or closes a code block.
fn fence_of(line: &str) -> Option<&str> {
    let line = without_bullet(line);
    let mark = line.chars().next().filter(|it| matches!(it, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    let fence = &line[..line.len() - rest.len()];
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

fn opening(line: &str) -> Option<Opening> {
    let bare = line.trim();
    let item = without_bullet(bare);
    let is_item = item != bare;
    if !is_item && (line.starts_with("    ") || line.starts_with('\t')) {
        return None;
    }
    if let Some(row) = line.trim_end().strip_prefix('|') {
        let (first, others) = row.strip_suffix('|')?.split_once('|')?;
        let (numbers, "") = numbers_at(first.trim())? else {
            return None;
        };
        let cells: Vec<&str> = others.split('|').map(str::trim).collect();
        let text = bounded(&cells.join(" · "));
        return Some(Opening {
            numbers,
            text,
            is_item: true,
        });
    }
    let title = markdown::heading(item).map(|(_, title)| title);
    let (numbers, rest) = numbers_at(title.unwrap_or(item))?;
    let rest = without_aside(rest);
    let after_separator = SEPARATORS.iter().find_map(|it| rest.strip_prefix(it));
    let mut text = match after_separator {
        Some(text) => text,
        None if rest.is_empty() && (title.is_some() || item.starts_with(EMPHASIS)) => "",
        None => return None,
    };
    if item.starts_with(EMPHASIS) {
        text = text.trim_start_matches(EMPHASIS);
    }
    Some(Opening {
        numbers,
        text: bounded(text),
        is_item,
    })
}

/// Strips the mark of a list's item. A plus is none here, since gatecard quotes wordings with it.
fn without_bullet(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] = if after_digits == line {
        &["- ", "* ", "• "]
    } else {
        &[". ", ") "]
    };
    let item = marks.iter().find_map(|it| after_digits.strip_prefix(it));
    let item = item.unwrap_or(line).trim_start();
    item.strip_prefix("[x] ").unwrap_or(item)
}

fn starts_with_number(line: &str) -> bool {
    numbers_at(without_bullet(line)).is_some()
}

/// Reads `N2` or `N2, N3` at the start of `text`, and returns the rest too.
fn numbers_at(text: &str) -> Option<(Vec<NoteNumber>, &str)> {
    let text = text.trim_start_matches(EMPHASIS);
    let after_word = WORDS_FOR_NOTE.iter().find_map(|it| text.strip_prefix(it));
    let (first, mut rest) = number_at(after_word.unwrap_or(text))?;
    let mut numbers = vec![first];
    while let Some(joined) = JOINERS.iter().find_map(|it| rest.strip_prefix(it))
        && let Some((next, after)) = number_at(joined.trim_start())
        && numbers.len() < MOST_REPLIES
    {
        numbers.push(next);
        rest = after;
    }
    Some((numbers, rest))
}

fn number_at(text: &str) -> Option<(NoteNumber, &str)> {
    let digits = text.trim_start_matches(EMPHASIS).strip_prefix('N')?;
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    Some((number, rest.trim_start_matches(EMPHASIS).trim_start()))
}

/// Strips a place in brackets, as in `N2 (line 12): done`.
fn without_aside(text: &str) -> &str {
    match text.strip_prefix('(').and_then(|it| it.split_once(')')) {
        Some((aside, rest)) if aside.len() <= LONGEST_ASIDE => {
            rest.trim_start_matches(EMPHASIS).trim_start()
        }
        _ => text,
    }
}

/// Reads `message` for the fuzzer. Each reply has to be bounded, and to have a number that the message holds.
pub fn exercise(message: &str) {
    for (number, reply) in replies_in(message) {
        assert!(!reply.is_empty() && reply.len() <= LONGEST_REPLY + 20);
        assert!(message.contains(&number.to_string()[1..]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(message: &str) -> String {
        let replies = replies_in(message).into_iter();
        let lines: Vec<_> = replies.map(|(it, text)| format!("{it}={text}")).collect();
        lines.join("|")
    }

    #[test]
    fn a_reply_is_read_as_models_write_it() {
        for message in [
            "Done.\n\nN1: Shorter.\nN2: Kept.\n\nPlease answer with Approval: SD",
            "\u{feff}N1: Shorter.  \r\nN2: Kept.\r\n",
            "- **N1:** Shorter.\n- **N2**: Kept.\n- The tests pass.",
            "1. `N1` – Shorter.\n2. __N2__ - Kept.",
            "**N1 (SD.md, line 4):** Shorter.\n\n**Note N2** (general): Kept.",
            "### N1\n\nShorter.\n\n### N2\n> Why?\n\nKept.\n\n## Next\nApprove.",
            "| Note | Reply |\n|---|---|\n| N1 | Shorter. |\n| **N2** | Kept. |",
            "N1: Shorter.\nN1: Shorter.\nN2: Kept.",
        ] {
            assert_eq!(read(message), "N1=Shorter.|N2=Kept.", "{message}");
        }
        assert_eq!(read("N1, N3 and N4: Done."), "N1=Done.|N3=Done.|N4=Done.");
        assert_eq!(read("N2: Yes.\n\nN2: Or no."), "N2=Yes.\nOr no.");
        assert_eq!(
            read("- N2: Two ways,\n  a or b.\n\n  Both work.\nSee?"),
            "N2=Two ways,\na or b.\nBoth work.\nSee?"
        );
        assert_eq!(
            read("N1: So:\n\n```\nN2: x\n\n```"),
            "N1=So:\n```\nN2: x\n\n```"
        );
    }

    #[test]
    fn code_quotations_and_mentions_are_no_replies() {
        for message in [
            "```\nN1: in code\n```",
            "````md\n```\nN1: nested\n```\n````",
            "- ~~~\n  N1: never closed",
            "    N1: indented code",
            "> N1: quoted",
            "N1 · SD.md, line 3:\n   > N2: passage\n   | N3: note\n   | N4 | x |\n   + N5: wording",
            "As N1: says",
            "N1 is done.",
            "N1:",
            "N99999999999: too large",
            "N1.2 is a section",
        ] {
            assert_eq!(read(message), "", "{message}");
        }
        assert_eq!(read("N1: Done.\nN2 needs more time."), "N1=Done.");
    }

    #[test]
    fn a_flood_is_cut() {
        let reply = read(&format!("N1: {}", "ä word\n".repeat(100_000)));
        assert!(reply.len() < LONGEST_REPLY + 20 && reply.ends_with("[…]"));
    }
}
