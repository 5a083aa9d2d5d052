//! What Git makes of a file when it adds it: line ends, `ident`, encodings, LFS and other filters.

use super::{
    Content, Mode,
    attributes::Attributes,
    content::LONGEST_TEXT,
    digests::KnownDigests,
    disk::DiskFile,
    git::Repository,
    lfs,
    listing::Entry,
    name::Name,
    objects::Objects,
    scratch::Scratch,
    snapshot::{Snapshot, Source, Version},
};
use crate::base::{Phrase, files};

/// A file's name, the file on the disk, and the version that Git would make of it.
type Converted = (Name, DiskFile, Version);

impl Repository {
    /// Adds these files to the snapshot, each as Git would store it.
    pub(super) fn add_converted(
        &self,
        files: Vec<(Name, DiskFile)>,
        snapshot: &mut Snapshot,
        known: &KnownDigests,
    ) -> Result<(), Phrase> {
        let mut not_as_staged = Vec::new();
        for (name, file, version) in self.convert(files, snapshot)? {
            // Where Git would look again it would run the filter, and find what it has staged.
            let is_filtered = matches!(version.source, Source::Unfiltered(..));
            let indexed = snapshot.index.get(&name);
            match indexed.filter(|it| file.is_untouched && (is_filtered || !it.is_racy)) {
                Some(indexed) if indexed.entry != version.entry => {
                    not_as_staged.push((indexed.entry.clone(), (name, file, version)));
                    continue;
                }
                Some(indexed) => learn_checkout(&file, &indexed.entry, known),
                None => {}
            }
            snapshot.add(name, Some(version));
        }
        self.keep_staged_versions(not_as_staged, snapshot, known)
    }

    /// Enters the staged versions of untouched files. Git does not read an untouched file again, and commits the
    /// version that it has staged. Where the file differs from that in more than its line ends, it is set beside
    /// the snapshot.
    fn keep_staged_versions(
        &self,
        files: Vec<(Entry, Converted)>,
        snapshot: &mut Snapshot,
        known: &KnownDigests,
    ) -> Result<(), Phrase> {
        let may_be_the_same = |file: &DiskFile| file.measured.size <= LONGEST_TEXT;
        let mut objects = Objects::default();
        for (staged, (_, file, _)) in &files {
            if may_be_the_same(file) {
                objects.want(staged);
            }
        }
        let objects = objects.fetch(|arguments| self.command(arguments))?;
        let with_lf = |content: &Content| Some(content.text()?.replace("\r\n", "\n"));
        for (staged, (name, file, version)) in files {
            let mut is_the_same = false;
            if may_be_the_same(&file) {
                let bytes = self.read_again(&name, &file.measured)?;
                let on_disk = with_lf(&Content::of(&bytes, file.mode));
                is_the_same =
                    on_disk.is_some() && on_disk == with_lf(&objects.side(&staged)?.content);
            }
            if is_the_same {
                learn_checkout(&file, &staged, known);
            } else {
                snapshot.passed_over.insert(name.clone(), Some(version));
            }
            snapshot.add(name, Some(Version::stored(staged)));
        }
        Ok(())
    }

    fn convert(
        &self,
        files: Vec<(Name, DiskFile)>,
        snapshot: &mut Snapshot,
    ) -> Result<Vec<Converted>, Phrase> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let names = files.iter().map(|(name, _)| name);
        let mut all_attributes = Attributes::of(names, self.command(&["check-attr"]))?;
        let (mut converted, mut for_git) = (Vec::new(), Vec::new());
        for (name, file) in files {
            let attributes = all_attributes.remove(&name).unwrap_or_default();
            let filtered = match attributes.filter.as_deref() {
                _ if file.mode == Mode::Link => Some(file.version()),
                Some("lfs") => self.through_lfs(&name, &file, snapshot)?,
                // No filter is ever run, so the file's own bytes are all that can be known.
                Some(filter) if snapshot.settings.filters.contains(filter) => Some(Version {
                    source: Source::Unfiltered(file.measured.clone(), filter.to_owned()),
                    ..file.version()
                }),
                _ => None,
            };
            if filtered.is_none() && attributes.may_convert(&file.measured, &snapshot.settings) {
                for_git.push((name, file));
            } else {
                let version = filtered.unwrap_or_else(|| file.version());
                converted.push((name, file, version));
            }
        }
        if !for_git.is_empty() {
            converted.extend(self.convert_by_git(for_git, snapshot)?);
        }
        Ok(converted)
    }

    /// Returns the file's pointer, or `None` if Git would store the file itself.
    fn through_lfs(
        &self,
        name: &Name,
        file: &DiskFile,
        snapshot: &Snapshot,
    ) -> Result<Option<Version>, Phrase> {
        let sha256 = match &file.measured.sha256 {
            Some(digits) => digits.clone(),
            None => {
                let bytes = self.read_again(name, &file.measured)?;
                if lfs::is_stored_as_it_is(&bytes) {
                    return Ok(None);
                }
                files::hex(&files::digest([bytes])).to_owned()
            }
        };
        let pointer = lfs::pointer(&sha256, file.measured.size);
        let id = snapshot.settings.algorithm.blob_id(pointer.as_bytes());
        let indexed = snapshot.index.get(name);
        let is_staged = indexed.is_some_and(|indexed| indexed.entry.id == id);
        if !is_staged && !snapshot.settings.filters.contains("lfs") {
            return Ok(None);
        }
        Ok(Some(Version {
            entry: Entry::new(file.mode, id),
            source: Source::Lfs(file.measured.clone(), pointer),
        }))
    }

    fn convert_by_git(
        &self,
        files: Vec<(Name, DiskFile)>,
        snapshot: &mut Snapshot,
    ) -> Result<Vec<Converted>, Phrase> {
        let scratch =
            Scratch::new(self, &snapshot.settings)?.with_conversions(&snapshot.settings)?;
        // Git leaves CRLF alone if the index has it already, and falls back on the index's attributes.
        let lists = snapshot
            .index
            .keys()
            .filter(|name| name.file_name() == b".gitattributes");
        let mut staged = Vec::new();
        for name in files.iter().map(|(name, _)| name).chain(lists) {
            if let Some(indexed) = snapshot.index.get(name) {
                staged.push((name, &indexed.entry));
            }
        }
        scratch.stage(staged)?;
        let mut added = scratch.add(files.iter().map(|(name, _)| name))?;
        snapshot.scratch = Some(scratch);

        let mut converted = Vec::new();
        for (name, file) in files {
            let indexed = added.remove(&name).ok_or_else(|| self.changing(&name))?;
            let id = indexed.entry.id;
            let version = if id == file.measured.id {
                file.version()
            } else {
                Version::stored(Entry::new(file.mode, id))
            };
            converted.push((name, file, version));
        }
        Ok(converted)
    }
}

/// Notes that an untouched file's bytes are a checkout of `staged`, which spares the next look the conversion.
fn learn_checkout(file: &DiskFile, staged: &Entry, known: &KnownDigests) {
    let checkout_of = Some(staged.id.clone());
    if file.measured.id != staged.id && file.measured.checkout_of != checkout_of {
        let mut measured = file.measured.clone();
        measured.checkout_of = checkout_of;
        known.learn(file.key, &measured);
    }
}
