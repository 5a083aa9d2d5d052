//! Finds what looks like an id in a line: `AC-001`, `PRD-NFR-2`, `T-1.2`, and ranges of them.

use std::borrow::Cow;

/// A longer range is a slip, and mentions only its ends.
const LONGEST_RANGE: u64 = 500;
/// Names of standards, which may start a list item or a cell like an id.
const STANDARDS: [&str; 14] = [
    "AES", "CVE", "CWE", "ECMA", "GPT", "HTTP", "IEEE", "ISO", "PEP", "RFC", "RSA", "SHA", "TLS",
    "UTF",
];
const RANGE_WORDS: [&str; 10] = [
    " to ",
    " through ",
    " bis ",
    "...",
    "..",
    " .. ",
    "…",
    "–",
    " – ",
    "-",
];

/// Replaces the non-breaking hyphens and blanks that agents copy from typeset text.
pub fn with_plain_marks(text: &str) -> Cow<'_, str> {
    const HYPHENS: [char; 2] = ['\u{2010}', '\u{2011}'];
    const BLANKS: [char; 2] = ['\u{a0}', '\u{202f}'];
    // In UTF-8 each of them starts with one of these two bytes.
    let mut starts = memchr::memchr2_iter(0xC2, 0xE2, text.as_bytes());
    if !starts.any(|at| text[at..].starts_with(HYPHENS) || text[at..].starts_with(BLANKS)) {
        return text.into();
    }
    text.replace(HYPHENS, "-").replace(BLANKS, " ").into()
}

pub fn prefix(id: &str) -> &str {
    id.rsplit_once('-').map_or(id, |(prefix, _)| prefix)
}

/// The id at the very start of `text`.
pub fn leading(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let run = |from: usize, fits: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| fits(byte)).count()
    };
    let mut end = 0;
    while bytes.get(end)?.is_ascii_uppercase() {
        end = run(end, |byte| {
            byte.is_ascii_uppercase() || byte.is_ascii_digit()
        });
        if *bytes.get(end)? != b'-' {
            return None;
        }
        end += 1;
    }
    if end == 0 || !bytes[end].is_ascii_digit() {
        return None;
    }
    end = run(end, u8::is_ascii_digit);
    while let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = run(end + 1, u8::is_ascii_digit);
    }
    // `AC-1a` is an id of its own.
    if bytes.get(end).is_some_and(u8::is_ascii_lowercase) {
        end += 1;
    }
    let goes_on = bytes.get(end).is_some_and(u8::is_ascii_alphanumeric);
    let id = &text[..end];
    (!goes_on && !STANDARDS.contains(&prefix(id))).then_some(id)
}

pub fn in_line(line: &str) -> Vec<String> {
    let line = &*with_plain_marks(line);
    let bytes = line.as_bytes();
    let mut found = Vec::new();
    // Most lines have no digit after a hyphen, and that is quick to tell.
    if !memchr::memchr_iter(b'-', bytes).any(|at| bytes.get(at + 1).is_some_and(u8::is_ascii_digit))
    {
        return found;
    }
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(u8::is_ascii_uppercase) {
        at += skipped;
        let starts_word = at == 0 || !bytes[at - 1].is_ascii_alphanumeric();
        match leading(&line[at..]).filter(|_| starts_word) {
            Some(id) => {
                at += id.len();
                found.push(id.to_owned());
                found.extend(rest_of_range(id, &line[at..]).unwrap_or_default());
            }
            None => {
                let in_word =
                    |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-' && starts_word;
                at += bytes[at..].iter().take_while(in_word).count();
            }
        }
    }
    found
}

/// The ids that `AC-001 to AC-004` or `AC-001..004` mentions without spelling them out.
fn rest_of_range(first: &str, after: &str) -> Option<Vec<String>> {
    const MARKS: [char; 2] = ['`', '*'];
    let (prefix, digits) = first.rsplit_once('-')?;
    let after = after.trim_start_matches(MARKS);
    let word = RANGE_WORDS
        .into_iter()
        .find(|word| after.starts_with(word))?;
    let end = after[word.len()..].trim_start_matches(MARKS);
    let last = match leading(end) {
        // It is found by itself.
        Some(id) => {
            let number = id.strip_prefix(prefix)?.strip_prefix('-')?;
            number.parse::<u64>().ok()?.checked_sub(1)?
        }
        None => {
            let number = end
                .split(|character: char| !character.is_ascii_digit())
                .next()?;
            // "AC-1 to 30 users" and "T-1-2" are no ranges.
            let is_clear = word.contains(['.', '…'])
                || word == "–"
                || (digits.starts_with('0') && number.len() == digits.len());
            number.parse().ok().filter(|_| is_clear)?
        }
    };
    let from: u64 = digits.parse().ok()?;
    if last.checked_sub(from)? > LONGEST_RANGE {
        return None;
    }
    let width = digits.len();
    let ids = (from..last).map(|before| format!("{prefix}-{:0width$}", before + 1));
    Some(ids.collect())
}
