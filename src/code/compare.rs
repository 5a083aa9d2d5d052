//! Comparing the snapshot with a base, and with the other versions that the repository holds.

use super::{
    Aside, Base, BaseHints, ChangedFile, Changes, Mode, Reason, Section,
    digests::KnownDigests,
    disk::CHANGING,
    git::{self, Repository},
    limits,
    listing::{Entry, Tree},
    name::Name,
    position::Position,
    records::Role,
    renames,
    sides::Pair,
    snapshot::{Snapshot, Source, Timing, Version},
};
use crate::{
    base::{Phrase, say},
    model::{CodeDigest, ObjectId, ProjectPath, Transition},
};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

/// How often a file that is being written is looked at before the look fails.
const ATTEMPTS: usize = 3;

/// What one repository adds to the changes, with the repositories within it.
#[derive(Default)]
struct Part {
    files: Vec<ChangedFile>,
    transitions: BTreeMap<ProjectPath, Transition>,
    aside: Vec<Aside>,
    kept_out: Vec<super::KeptOut>,
    changed_rules: Vec<ProjectPath>,
    generated: BTreeSet<ProjectPath>,
    /// The versions that the digest covers, by their names in the outermost repository.
    bound: BTreeMap<Name, Option<Entry>>,
    absent_repositories: Vec<ProjectPath>,
    warnings: Vec<Phrase>,
    folders: Vec<PathBuf>,
}

/// The base with its files, and those of HEAD unless that is the base.
struct Commits {
    base: Base,
    head: Option<ObjectId>,
    /// A default branch has HEAD, and the base is earlier.
    head_is_a_fork: bool,
    base_tree: Tree,
    head_tree: Option<Tree>,
    /// The files of the merge bases with default branches that are later than the base, HEAD apart.
    fork_trees: Vec<Tree>,
}

impl Commits {
    fn head_tree(&self) -> &Tree {
        self.head_tree.as_ref().unwrap_or(&self.base_tree)
    }
}

impl Repository {
    /// Compares the snapshot with the base that `hints` lead to.
    pub fn changes(&self, hints: &BaseHints, known: &KnownDigests) -> Result<Changes, Phrase> {
        let chosen = self.chosen_base(hints)?;
        let mut changes = self.look(known, &|position| {
            let forks = self.forks(position)?;
            let base = match &chosen {
                Some(base) => base.clone(),
                None => self.automatic_base(position, &forks, hints)?,
            };
            let later_forks = self.forks_after(&base.id, &forks, position)?;
            Ok((base, later_forks))
        })?;
        let Some(chosen) = chosen else {
            changes.fork = changes.base.fork();
            return Ok(changes);
        };
        // A base is often named because gatecard can find none, so that alone withholds nothing.
        let automatic = self
            .position()
            .and_then(|position| self.automatic_base(&position, &self.forks(&position)?, hints));
        changes.fork = automatic.as_ref().ok().and_then(Base::fork);
        let warning = match automatic.and_then(|base| self.count_left_out(&chosen.id, &base.id)) {
            Ok(0) => None,
            Ok(count) => Some(say!("code-left-out", count = count)),
            Err(cause) => Some(say!("code-left-out-unknown").and(cause)),
        };
        changes.warnings.splice(..0, warning);
        Ok(changes)
    }

    /// Compares the snapshot with a base that was found earlier.
    pub fn changes_since(&self, base: &ObjectId, known: &KnownDigests) -> Result<Changes, Phrase> {
        self.look(known, &|_| Ok(recorded(base.clone())))
    }

    /// Returns the digest of the snapshot, which is the same against any base.
    pub fn snapshot_digest(&self, known: &KnownDigests) -> Result<CodeDigest, Phrase> {
        let head = |position: &Position| {
            Ok(recorded(
                position.head.clone().unwrap_or(position.empty_tree.clone()),
            ))
        };
        Ok(self.look(known, &head)?.bound.digest)
    }

    fn look(&self, known: &KnownDigests, choose: &ChooseBase) -> Result<Changes, Phrase> {
        let mut looked = self.compare(known, choose, 0);
        for _ in 1..ATTEMPTS {
            if looked.as_ref().is_err_and(|problem| problem.id == CHANGING) {
                looked = self.compare(known, choose, 0);
            }
        }
        // Whatever an old Git has said, its age is the cause to name.
        let (commits, part) =
            looked.map_err(|cause| self.git.check_version().err().unwrap_or(cause))?;
        limits::check_changed(part.files.len().max(part.aside.len()))?;
        let (mut files, mut warnings) = (part.files, part.warnings);
        let marks = files
            .iter()
            .map(|file| (file.path.clone(), file.mark.clone()))
            .collect();
        warnings.extend(renames::arrange(&mut files));
        let mut aside = part.aside;
        aside.sort_by_key(|aside| aside.section);
        Ok(Changes {
            bound: super::bind(&commits.base.id, &part.bound, marks, &aside),
            base: commits.base,
            head: commits.head,
            fork: None,
            transitions: part.transitions,
            files,
            aside,
            kept_out: part.kept_out,
            changed_rules: part.changed_rules,
            generated: part.generated,
            warnings,
            folders: part.folders,
            snapshot: part.bound,
            project: self.project.clone(),
            absent_repositories: part.absent_repositories,
        })
    }

    fn compare(
        &self,
        known: &KnownDigests,
        choose: &ChooseBase,
        depth: usize,
    ) -> Result<(Commits, Part), Phrase> {
        let (snapshot, commits) = git::both(
            || self.snapshot(known, Timing::AsGitAdds),
            || self.commits(choose),
        );
        let (commits, mut snapshot) = (commits?, snapshot?);
        if depth == 0 {
            self.check_project_is_in_git(&snapshot)?;
        }
        self.drop_what_the_base_filters(&mut snapshot, &commits.base_tree)?;
        let mut part = self.compare_own_files(&snapshot, &commits)?;

        let each = snapshot.repositories.par_iter();
        let inner: Result<Vec<Part>, Phrase> = each
            .map(|name| self.compare_inner(name, &commits, known, depth + 1))
            .collect();
        for inner in inner? {
            part.files.extend(inner.files);
            part.aside.extend(inner.aside);
            part.kept_out.extend(inner.kept_out);
            part.generated.extend(inner.generated);
            part.bound.extend(inner.bound);
            part.absent_repositories.extend(inner.absent_repositories);
            part.warnings.extend(inner.warnings);
            part.folders.extend(inner.folders);
        }
        Ok((commits, part))
    }

    /// Compares a repository within this one with the commit that the base has for it. Where there is
    /// none, or it has not been fetched, all its files are new.
    fn compare_inner(
        &self,
        name: &Name,
        outer: &Commits,
        known: &KnownDigests,
        depth: usize,
    ) -> Result<Part, Phrase> {
        limits::check_depth(depth, &self.shown(name))?;
        let inner = self.inner(name);
        let in_base = outer.base_tree.get(name);
        let in_base = in_base.filter(|entry| entry.mode == Mode::Repository);
        let choose = |position: &Position| {
            let id = match in_base {
                Some(entry) if position.head.as_ref() == Some(&entry.id) => position.head.clone(),
                Some(entry) => inner.commit(&entry.id)?,
                None => None,
            };
            let id = id.unwrap_or(position.empty_tree.clone());
            Ok(recorded(id))
        };
        Ok(inner.compare(known, &choose, depth)?.1)
    }

    fn commits(&self, choose: &ChooseBase) -> Result<Commits, Phrase> {
        let position = self.position()?;
        let (base, later_forks) = choose(&position)?;
        let head = position.head.as_ref().unwrap_or(&position.empty_tree);
        let base_tree = self.tree(&base.id)?;
        let head_tree = if *head == base.id {
            None
        } else {
            Some(self.tree(head)?)
        };
        let mut fork_trees = Vec::new();
        for fork in later_forks.iter().filter(|fork| *fork != head) {
            fork_trees.push(self.tree(fork)?);
        }
        Ok(Commits {
            head_is_a_fork: later_forks.contains(head),
            head: position.head.clone(),
            fork_trees,
            base,
            base_tree,
            head_tree,
        })
    }

    /// Checks that Git sees the project. A repository further up, such as one for the home folder, may ignore the
    /// whole project.
    fn check_project_is_in_git(&self, snapshot: &Snapshot) -> Result<(), Phrase> {
        if snapshot.folders.has(&self.project) {
            return Ok(());
        }
        let top = self.folders.top.as_path();
        Err(say!("code-project-ignored", path = top))
    }

    /// Counts a file for which the base names a filter as unchanged while the index says so.
    fn drop_what_the_base_filters(
        &self,
        snapshot: &mut Snapshot,
        base: &Tree,
    ) -> Result<(), Phrase> {
        let mut as_in_base = Vec::new();
        for (name, on_disk) in &snapshot.passed_over {
            if let Some(version) = on_disk
                && let Source::Unfiltered(_, filter) = &version.source
                && snapshot.entry(name) == base.get(name)
                && snapshot.index.get(name).is_some_and(|it| !it.is_frozen())
            {
                as_in_base.push((name.clone(), filter.clone()));
            }
        }
        if as_in_base.is_empty() {
            return Ok(());
        }
        let in_base = self.attributes_in(
            base,
            &snapshot.settings,
            as_in_base.iter().map(|(name, _)| name),
        )?;
        for (name, filter) in as_in_base {
            if in_base.get(&name).and_then(|it| it.filter.as_ref()) == Some(&filter) {
                snapshot.passed_over.remove(&name);
            }
        }
        Ok(())
    }

    fn compare_own_files(&self, snapshot: &Snapshot, commits: &Commits) -> Result<Part, Phrase> {
        let mut part = Part::default();
        let (mut pairs, mut sections) = (Vec::new(), Vec::new());
        for (section, pair) in self.pairs(snapshot, commits) {
            let mut versions = pair.old.iter().chain(&pair.new);
            if versions.any(|version| self.role_of(pair.name, version.entry.mode) == Role::Code) {
                pairs.push(pair);
                sections.push(section);
            } else if !part.changed_rules.contains(&self.shown(pair.name)) {
                part.changed_rules.push(self.shown(pair.name));
            }
        }
        let changed = sections.iter().filter(|it| **it == Section::Snapshot);
        limits::check_changed(changed.count())?;

        let has_changed_list = pairs.iter().any(|pair| pair.name.is_ignore_list());
        part.kept_out = self.kept_out(snapshot, &commits.base_tree, has_changed_list)?;
        let names = pairs.iter().map(|pair| pair.name);
        let (files, attributes) = git::both(
            || self.read_pairs(&pairs, snapshot),
            || self.attributes_in(&commits.base_tree, &snapshot.settings, names),
        );
        let generated = attributes?.into_iter().filter(|(_, it)| it.is_generated);
        part.generated = generated.map(|(name, _)| self.shown(&name)).collect();
        let files = files?;
        for ((file, section), pair) in files.into_iter().zip(sections).zip(&pairs) {
            if let Some(transition) = transition(section, pair, &file, commits) {
                part.transitions
                    .entry(file.path.clone())
                    .or_insert(transition);
            }
            match section {
                Section::Snapshot => part.files.push(file),
                _ => part.aside.push(Aside { section, file }),
            }
        }
        part.bound = self.to_bind(snapshot, commits.head_tree());
        part.warnings = self.warnings(snapshot);
        for name in &snapshot.absent_repositories {
            part.absent_repositories.push(self.shown(name));
        }
        // A commit or a fetch changes what is shown, and no file.
        part.folders = vec![
            self.folders.own.clone(),
            self.folders.common.join("refs/heads"),
        ];
        let changed = pairs.iter().map(|pair| pair.name);
        part.folders
            .extend(snapshot.folders.with_first(&self.folders.top, changed));
        Ok(part)
    }

    /// Lists every pair of versions that differ, with the section that it is shown in.
    fn pairs<'a>(&self, snapshot: &'a Snapshot, commits: &'a Commits) -> Vec<(Section, Pair<'a>)> {
        let (base, head) = (&commits.base_tree, commits.head_tree());
        let stored = |entry: Option<&Entry>| entry.cloned().map(Version::stored);
        let in_snapshot = |name| snapshot.entry(name);
        let staged = |name: &Name| match snapshot.index.get(name) {
            Some(indexed) if !indexed.can_be_committed() => head.get(name),
            Some(indexed) if self.role_of(name, indexed.entry.mode) == Role::Record => None,
            indexed => indexed.map(|indexed| &indexed.entry),
        };
        let mut pairs = Vec::new();
        for name in differing(base.iter(), snapshot.entries()) {
            let (old, new) = (stored(base.get(name)), snapshot.files.get(name).cloned());
            pairs.push((Section::Snapshot, Pair { name, old, new }));
        }
        // Against an early base, taking back what a default branch has got since would not show.
        let mut taken_back = BTreeSet::new();
        for fork in &commits.fork_trees {
            for name in differing(base.iter(), fork.iter()) {
                // What HEAD still has stands among the committed versions.
                let is_taken_back =
                    in_snapshot(name) == base.get(name) && head.get(name) != fork.get(name);
                if is_taken_back && taken_back.insert(name) {
                    let (old, new) = (stored(fork.get(name)), snapshot.files.get(name).cloned());
                    pairs.push((Section::TakenBack, Pair { name, old, new }));
                }
            }
        }
        let mut beside_the_snapshot = |section, name, new| {
            let old = snapshot.files.get(name).cloned();
            pairs.push((section, Pair { name, old, new }));
        };
        for name in differing(base.iter(), head.iter()) {
            if head.get(name) != in_snapshot(name) {
                beside_the_snapshot(Section::Committed, name, stored(head.get(name)));
            }
        }
        let index = snapshot.index.iter().map(|(name, it)| (name, &it.entry));
        for name in differing(head.iter(), index) {
            if ![base.get(name), head.get(name), in_snapshot(name)].contains(&staged(name)) {
                beside_the_snapshot(Section::Staged, name, stored(staged(name)));
            }
        }
        for (name, on_disk) in &snapshot.passed_over {
            // A record has no version in the snapshot.
            if on_disk.is_some() || in_snapshot(name).is_some() {
                beside_the_snapshot(Section::KeptOut, name, on_disk.clone());
            }
        }
        pairs
    }

    /// Returns all code of the outermost repository. Of one within it, whose commit is bound there, it
    /// returns what is not committed, so that the digest is the same whether or not it is checked out.
    fn to_bind(&self, snapshot: &Snapshot, head: &Tree) -> BTreeMap<Name, Option<Entry>> {
        let files = snapshot.entries();
        if self.place.is_top() {
            let code = files.filter(|(name, entry)| self.role_of(name, entry.mode) == Role::Code);
            return code
                .map(|(name, entry)| (name.clone(), Some(entry.clone())))
                .collect();
        }
        let mut uncommitted = BTreeMap::new();
        for name in differing(head.iter(), files) {
            uncommitted.insert(self.place.join(&name.0), snapshot.entry(name).cloned());
        }
        uncommitted
    }

    fn warnings(&self, snapshot: &Snapshot) -> Vec<Phrase> {
        let mut warnings: Vec<Phrase> = self.under_way().into_iter().collect();
        if !snapshot.untracked.complaint.trim().is_empty() {
            warnings.push(snapshot.untracked.warning());
        }
        if snapshot.left_out > 0 {
            warnings.push(say!("code-sparse", count = snapshot.left_out));
        }
        warnings
    }
}

/// Returns what a pair of versions changes against the base or a default branch, if it changes either.
fn transition(
    section: Section,
    pair: &Pair,
    file: &ChangedFile,
    commits: &Commits,
) -> Option<Transition> {
    let version = |version: &Option<Version>| version.as_ref().map(|it| it.entry.version());
    let (old, new) = (version(&pair.old), version(&pair.new));
    match section {
        Section::Snapshot | Section::TakenBack => {
            let mark = new.is_some().then(|| file.mark.clone());
            Some(Transition {
                before: old,
                after: new,
                mark,
            })
        }
        Section::Committed if commits.head_is_a_fork => Some(Transition {
            before: new,
            after: old,
            mark: None,
        }),
        Section::Committed | Section::Staged | Section::KeptOut => None,
    }
}

/// Returns the base, and the merge bases with default branches that are later than it.
type ChooseBase<'a> = dyn Fn(&Position) -> Result<(Base, Vec<ObjectId>), Phrase> + Sync + 'a;

fn recorded(id: ObjectId) -> (Base, Vec<ObjectId>) {
    (Base::new(id, Reason::Recorded), Vec::new())
}

/// Returns the names at which two lists differ. Both are sorted by name.
pub(super) fn differing<'a, T: PartialEq + 'a>(
    one: impl Iterator<Item = (&'a Name, &'a T)>,
    other: impl Iterator<Item = (&'a Name, &'a T)>,
) -> BTreeSet<&'a Name> {
    let (mut names, mut other) = (BTreeSet::new(), other.peekable());
    for (name, value) in one {
        while let Some((only_there, _)) = other.next_if(|(there, _)| *there < name) {
            names.insert(only_there);
        }
        if other
            .next_if(|(there, _)| *there == name)
            .is_none_or(|(_, there)| there != value)
        {
            names.insert(name);
        }
    }
    names.extend(other.map(|(name, _)| name));
    names
}
