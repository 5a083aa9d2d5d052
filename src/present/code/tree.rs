//! The list of changed files: as a tree of folders, or by the plan's tasks.

use super::{ShownCode, counts, entry, facts::section_heading};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    code::Section,
    locale::Locale,
    review::code::Item,
};

/// One row of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: NodeKind,
    depth: usize,
    name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A file, by its position on the page.
    File(usize),
    /// A folder, by its path with a slash, and with the number of its files.
    Folder(String, usize),
    /// The title of a task or a section.
    Title,
}

impl Node {
    fn new(kind: NodeKind, depth: usize, name: &str) -> Node {
        Node {
            kind,
            depth,
            name: name.to_owned(),
        }
    }
}

/// A file with its position on the page.
type Listed<'a> = (usize, &'a str);

impl ShownCode<'_> {
    /// Lists the files whose paths have all the words of `filter`. A filter also looks into folded folders.
    pub fn nodes(self, filter: &str, locale: &Locale) -> Vec<Node> {
        let filter = filter.to_lowercase();
        let fits = |path: &str| {
            filter
                .split_whitespace()
                .all(|word| path.to_lowercase().contains(word))
        };
        let items: Vec<_> = self
            .diff
            .items()
            .enumerate()
            .filter(|(_, item)| fits(item.path()))
            .collect();
        let mut nodes = Vec::new();
        for items in items.chunk_by(|(_, one), (_, next)| one.section() == next.section()) {
            let files: Vec<Listed> = items
                .iter()
                .map(|(at, item)| (*at, &**item.path()))
                .collect();
            match section_heading(items[0].1.section()) {
                Some((title, _)) => add_group(&mut nodes, &locale.say(&title), files),
                None if self.options.by_task => self.add_tasks(&mut nodes, &files, locale),
                None => self.add_folder(&mut nodes, &files, ("", 0), filter.is_empty()),
            }
        }
        nodes
    }

    fn add_tasks(self, nodes: &mut Vec<Node>, files: &[Listed], locale: &Locale) {
        let mut left = files.to_vec();
        for task in &self.view.tasks {
            let own = files.iter().filter(|(_, path)| task.files.contains(*path));
            add_group(
                nodes,
                &format!("{} {}", task.id, task.title),
                own.copied().collect(),
            );
            left.retain(|(_, path)| !task.files.contains(*path));
        }
        add_group(nodes, &locale.get("files-in-no-task"), left);
    }

    fn add_folder(
        self,
        nodes: &mut Vec<Node>,
        files: &[Listed],
        (folder, depth): (&str, usize),
        folds: bool,
    ) {
        let share_a_folder = |(_, one): &Listed, (_, next): &Listed| {
            let end = one[folder.len()..].find('/');
            end.is_some_and(|end| next.starts_with(&one[..=folder.len() + end]))
        };
        for group in files.chunk_by(share_a_folder) {
            let (position, path) = group[0];
            // A folder with one file shares that file's row, and so does one that holds only another folder.
            if group.len() == 1 {
                nodes.push(Node::new(
                    NodeKind::File(position),
                    depth,
                    &path[folder.len()..],
                ));
                continue;
            }

            let ends = path.match_indices('/').map(|(end, _)| &path[..=end]);
            let common = ends.take_while(|start| group.iter().all(|(_, it)| it.starts_with(start)));
            let common = common.last().unwrap_or_default();
            nodes.push(Node::new(
                NodeKind::Folder(common.to_owned(), group.len()),
                depth,
                &common[folder.len()..],
            ));
            if !folds || !self.is_in_folded_folder(common) {
                self.add_folder(nodes, group, (common, depth + 1), folds);
            }
        }
    }

    /// Finds the row of a file, or of the folded folder that holds it.
    pub fn node_of(self, nodes: &[Node], position: usize) -> Option<usize> {
        let path = self.diff.item(position)?.path();
        let is_its_folder = |node: &Node| matches!(&node.kind, NodeKind::Folder(folder, _) if path.starts_with(folder));
        let own = nodes
            .iter()
            .position(|node| node.kind == NodeKind::File(position));
        own.or_else(|| nodes.iter().rposition(is_its_folder))
    }

    /// Draws one row. A name is cut only where even the counts have given way.
    pub fn node_row(self, node: &Node, columns: usize) -> Row {
        let indent = Row::default().padded((2 * node.depth).min(columns / 4));
        match &node.kind {
            NodeKind::Title => Row::new(&node.name, Tone::Accent.bold()).cut(columns),
            NodeKind::Folder(folder, count) => {
                let is_folded = self.is_in_folded_folder(folder);
                let row = indent.with(if is_folded { "▸ " } else { "▾ " }, Tone::Muted);
                let row = row.with(&node.name, Tone::Accent);
                let count = if is_folded {
                    format!(" {count}")
                } else {
                    String::new()
                };
                row.with(&count, Tone::Muted).cut(columns)
            }
            NodeKind::File(position) => {
                let Some(item) = self.diff.item(*position) else {
                    return Row::default();
                };
                let (symbol, tone) = self.symbol(item);
                let lead = indent.then(&symbol).then(&entry(item));
                let room = columns.saturating_sub(lead.width());
                let (name, counts) = (shortened(&node.name, room, tone), counts(item));
                match room.checked_sub(name.width() + counts.width()) {
                    Some(_) => lead.then(&name.padded(room - counts.width())).then(&counts),
                    None => lead.then(&name),
                }
            }
        }
    }

    fn symbol(self, item: Item) -> (Row, Tone) {
        match item {
            _ if item.is_as_signed() || self.has_viewed(item) => {
                (Row::new("✓", Tone::Good), Tone::Muted)
            }
            _ if item.is_all_folded() => (Row::new("≈", Tone::Muted), Tone::Muted),
            Item::Difference(Section::Snapshot, _, details) if !details.is_accounted_for => {
                (Row::new("!", Tone::Warning.bold()), Tone::Plain)
            }
            Item::Difference(..) => (Row::new(" ", Tone::Plain), Tone::Plain),
            Item::Untracked(_) => (Row::new(" ", Tone::Plain), Tone::Muted),
        }
    }

    /// Counts the files and their added and removed lines.
    pub fn totals(self, locale: &Locale) -> Row {
        let (mut added, mut removed) = (0, 0);
        for (_, details) in self.diff.files() {
            (added, removed) = (added + details.added, removed + details.removed);
        }
        let files = say!("code-file-count", count = self.diff.files().len());
        Row::new(&locale.say(&files), Tone::Plain)
            .with(&format!(" +{added}"), Tone::Good)
            .with(&format!(" -{removed}"), Tone::Bad)
    }
}

fn add_group(nodes: &mut Vec<Node>, title: &str, files: Vec<Listed>) {
    if !files.is_empty() {
        nodes.push(Node::new(NodeKind::Title, 0, title));
    }
    for (position, path) in files {
        nodes.push(Node::new(NodeKind::File(position), 0, path));
    }
}

/// A path that is too long keeps its file's name, and as much of its start as fits.
fn shortened(path: &str, columns: usize, tone: Tone) -> Row {
    let name = path.rsplit('/').next().unwrap_or_default();
    let (whole, name) = (Row::new(path, tone), Row::new(name, tone));
    if whole.width() <= columns || name.is_empty() {
        return whole.cut(columns);
    }
    match columns.checked_sub(name.width() + "/".len()) {
        Some(room @ 1..) => whole.cut(room).with("/", tone).then(&name),
        _ => name.cut(columns),
    }
}
