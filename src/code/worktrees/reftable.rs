//! Reads `HEAD` in a repository that keeps its references in Git's reftable format.
//!
//! Only the first block of each table is read. Names are sorted, and few come before `HEAD`.

use crate::base::{files, text};
use std::path::Path;

pub const LIST: &str = "tables.list";
const MOST_TABLES: usize = 64;
const MOST_BYTES: u64 = 8192;

/// Returns the reference that `HEAD` points to, which is empty for a detached head.
pub fn head(folder: &Path) -> Option<Vec<u8>> {
    let list = files::read(&folder.join(LIST)).ok()?;
    // The newest table is listed last, and overrides the others.
    for name in text::canonical(&list).lines().rev().take(MOST_TABLES) {
        let path = folder.join(Path::new(name).file_name()?);
        if let Some(target) = head_in(&files::read_start(&path, MOST_BYTES).ok()?) {
            return Some(target.to_vec());
        }
    }
    None
}

/// Returns the target of `HEAD` in one table, or `None` if the table has no record of `HEAD`.
pub fn head_in(table: &[u8]) -> Option<&[u8]> {
    let (header, hash) = match table.strip_prefix(b"REFT")?.first()? {
        1 => (24, 20),
        2 if table.get(24..28)? == b"s256" => (28, 32),
        2 => (28, 20),
        _ => return None,
    };
    let &[b'r', high, middle, low] = table.get(header..header + 4)? else {
        return None;
    };
    let mut records = Reader(table.get(header + 4..)?);
    // The block ends with three bytes for each restart point, and then their number.
    let end = u32::from_be_bytes([0, high, middle, low]) as usize;
    if let Some(&[high, low]) = table.get(end.checked_sub(2)?..end) {
        let restarts = usize::from(u16::from_be_bytes([high, low]));
        records = Reader(table.get(header + 4..end.checked_sub(2 + 3 * restarts)?)?);
    }

    let mut name = Vec::new();
    while name.as_slice() < b"HEAD".as_slice() {
        name.truncate(records.number()?);
        let length_and_kind = records.number()?;
        name.extend(records.bytes(length_and_kind >> 3)?);
        let _update_index = records.number()?;
        let target = match length_and_kind & 7 {
            hashes @ 0..=2 => {
                records.bytes(hashes * hash)?;
                &[]
            }
            3 => {
                let length = records.number()?;
                records.bytes(length)?
            }
            _ => return None,
        };
        if name == b"HEAD" {
            return Some(target);
        }
    }
    None
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// Reads a number in Git's variable-length encoding.
    fn number(&mut self) -> Option<usize> {
        let mut number = 0_usize;
        loop {
            let byte = *self.0.split_off_first()?;
            number |= usize::from(byte & 0x7f);
            if byte < 0x80 {
                return Some(number);
            }
            number = number.checked_add(1)?.checked_mul(0x80)?;
        }
    }
}
