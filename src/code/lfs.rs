//! The pointers that Git LFS stores in place of a file's content.

use super::{Content, Side, Storage, content::LONGEST_TEXT, git::Repository};
use crate::base::files;

const FIRST_LINE: &str = "version https://git-lfs.github.com/spec/v1";
/// The size of the longest file that LFS takes for a pointer.
const LONGEST_POINTER: usize = 1023;

/// Writes the pointer for a content of this SHA-256 and size.
pub fn pointer(sha256: &str, size: u64) -> String {
    format!("{FIRST_LINE}\noid sha256:{sha256}\nsize {size}\n")
}

/// Whether LFS stores these bytes as they are: an empty file, or a pointer whose content was not fetched.
pub fn is_stored_as_it_is(bytes: &[u8]) -> bool {
    bytes.is_empty() || str::from_utf8(bytes).is_ok_and(|text| pointed_to(text).is_some())
}

/// Returns the SHA-256 of the content, if `text` is a pointer.
pub fn pointed_to(text: &str) -> Option<&str> {
    if text.len() > LONGEST_POINTER {
        return None;
    }
    let mut lines = text.trim().lines().filter(|line| !line.starts_with("ext-"));
    let mut value = |label| lines.next().and_then(|line| line.strip_prefix(label));
    let (rest, digits, size) = (value(FIRST_LINE)?, value("oid sha256:")?, value("size ")?);
    let is_digest = digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_pointer = rest.is_empty() && is_digest && size.parse::<u64>().is_ok();
    (is_pointer && lines.next().is_none()).then_some(digits)
}

impl Repository {
    /// Puts the content in the place of a pointer, if it is a text that this clone has fetched.
    pub(super) fn resolve_pointer(&self, side: &mut Side) {
        let Some(text) = side.text().filter(|_| side.storage == Storage::AsShown) else {
            return;
        };
        let Some(digits) = pointed_to(text) else {
            return;
        };
        let objects = self.folders.common.join("lfs/objects");
        let path = objects.join(&digits[..2]).join(&digits[2..4]).join(digits);
        // Without the content the pointer is shown, and that is what Git ships.
        let bytes = files::read_start(&path, LONGEST_TEXT).unwrap_or_default();
        let content = Content::of(&bytes, side.mode);
        let sha256 = files::digest([&bytes]);
        if content.text().is_some() && **text == pointer(files::hex(&sha256), bytes.len() as u64) {
            (side.content, side.storage) = (content, Storage::Lfs);
        } else {
            side.storage = Storage::LfsPointer;
        }
    }
}
