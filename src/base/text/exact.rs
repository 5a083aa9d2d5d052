//! A file's bytes as text from which nothing has been dropped, so that two texts are equal only if
//! their bytes are.
//!
//! Line ends and a byte-order mark stay. A byte that is not UTF-8 becomes one of the last 128
//! characters of Unicode's private use area, which [`harmless`](super::harmless) writes as `\xE9`.

use std::ops::RangeInclusive;

const FIRST_FOR_BYTES: u32 = 0x10_FF00;
const FOR_BYTES: RangeInclusive<char> = '\u{10FF80}'..='\u{10FFFF}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, perhaps with bytes in it that are not.
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// Decodes UTF-16 if the bytes start with its mark and are well formed, and else UTF-8.
pub fn exact(bytes: &[u8]) -> (String, Encoding) {
    if let Some(decoded) = utf16(bytes) {
        return decoded;
    }
    let mut text = String::with_capacity(bytes.len());
    match std::str::from_utf8(bytes) {
        // The strict check is much quicker than going by chunks, and nearly always enough.
        Ok(valid) => push_valid(&mut text, valid),
        Err(_) => {
            for chunk in bytes.utf8_chunks() {
                push_valid(&mut text, chunk.valid());
                push_bytes(&mut text, chunk.invalid());
            }
        }
    }
    (text, Encoding::Utf8)
}

/// Returns the byte that `character` stands for in an exact text, if it stands for one.
pub fn stray_byte(character: char) -> Option<u8> {
    FOR_BYTES
        .contains(&character)
        .then(|| (u32::from(character) - FIRST_FOR_BYTES) as u8)
}

fn utf16(bytes: &[u8]) -> Option<(String, Encoding)> {
    let (encoding, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, ..] => (Encoding::Utf16Le, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => (Encoding::Utf16Be, u16::from_be_bytes),
        _ => return None,
    };
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units).ok()?;
    (!text.contains(|character| FOR_BYTES.contains(&character))).then_some((text, encoding))
}

/// Appends valid text. A character that would pass for a stray byte is spelled as its four bytes.
fn push_valid(text: &mut String, valid: &str) {
    if valid.is_ascii() {
        return text.push_str(valid);
    }
    for character in valid.chars() {
        if FOR_BYTES.contains(&character) {
            push_bytes(text, character.encode_utf8(&mut [0; 4]).as_bytes());
        } else {
            text.push(character);
        }
    }
}

fn push_bytes(text: &mut String, bytes: &[u8]) {
    for &byte in bytes {
        text.extend(char::from_u32(FIRST_FOR_BYTES + u32::from(byte)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::harmless;

    #[test]
    fn bytes_that_are_not_utf8_stay_apart_and_are_spelled_out() {
        let (pound, yen) = (exact(b"5 \xA3").0, exact(b"5 \xA5").0);
        assert_ne!(pound, yen);
        assert_eq!(harmless(&yen), "5 \\xA5");
        let (look_alike, _) = exact("5 \u{10FFA5}".as_bytes());
        assert_eq!(harmless(&look_alike), "5 \\xF4\\x8F\\xBE\\xA5");
    }

    #[test]
    fn utf16_needs_its_mark_and_whole_characters() {
        let text = "\u{FEFF}a\r\n".to_owned();
        assert_eq!(
            exact(b"\xFF\xFEa\0\r\0\n\0"),
            (text.clone(), Encoding::Utf16Le)
        );
        assert_eq!(exact(b"\xFE\xFF\0a\0\r\0\n"), (text, Encoding::Utf16Be));
        for broken in [&b"a\0b\0"[..], b"\xFF\xFEa\0b", b"\xFF\xFE\x00\xD8"] {
            assert_eq!(exact(broken).1, Encoding::Utf8);
        }
    }
}
