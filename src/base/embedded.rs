//! The text files of a folder that is built into the program. `build.rs` names each such folder.

use include_dir::{Dir, DirEntry};

/// Every text below `folder` with its path, in the order of the paths. Parts are joined by `/`.
///
/// What an editor or a file manager has left in the folder is passed over: hidden files, and
/// anything that is no text.
pub fn texts(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let mut found = Vec::new();
    for entry in folder.entries() {
        let name = entry.path().file_name().unwrap_or_default();
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match entry {
            DirEntry::Dir(inner) => found.extend(texts(inner)),
            DirEntry::File(file) => {
                if let (Some(path), Some(text)) = (file.path().to_str(), file.contents_utf8()) {
                    found.push((path, text));
                }
            }
        }
    }
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use include_dir::File;

    #[test]
    fn lists_nested_texts_in_order_and_leaves_out_litter() {
        static INNER: [DirEntry; 2] = [
            DirEntry::File(File::new("a/.one.md.swp", b"hidden")),
            DirEntry::File(File::new("a/one.md", b"one")),
        ];
        static OUTER: [DirEntry; 3] = [
            DirEntry::File(File::new("two.md", b"two")),
            DirEntry::File(File::new("Thumbs.db", b"\xff")),
            DirEntry::Dir(Dir::new("a", &INNER)),
        ];
        static FOLDER: Dir = Dir::new("", &OUTER);
        assert_eq!(texts(&FOLDER), [("a/one.md", "one"), ("two.md", "two")]);
    }
}
