//! A difference as rows: each hunk under the name of its section.

use super::{
    Code, Gutter, Layout, Line, Place, Room, ShownFile, Spot, WIDEST_PROSE,
    notation::Notation,
    side_by_side,
    verbatim::{self, Breaks},
};
use crate::{
    base::text::{Band, Look, Row, Tone, excerpt},
    diff::{Change, Difference, Fate, Hunk, Kind},
};
use std::ops::Range;

/// How many bytes of a long unchanged stretch of prose stay at each of its ends.
const AROUND: usize = 60;
/// A line of code is shortened in the same way from this many bytes on.
const LONG_LINE: usize = 500;
const LONGEST_SECTION: usize = 70;
/// More blank lines than this in a row, all alike, are counted and not drawn one by one.
const MOST_BLANK_LINES: usize = 20;

impl Layout {
    /// Returns only the removed and added lines of a short text, without numbers.
    pub fn changed_rows(path: &str, old: &str, new: &str, columns: usize) -> Vec<Row> {
        let file = ShownFile {
            path: path.into(),
            old: old.to_owned().into(),
            new: new.to_owned().into(),
        };
        let mut layout = Layout::default();
        let difference = Difference::new(old, new, Kind::of(path));
        layout.add_difference(&file, &difference, (0, Room::wrapping(columns)), |_| {
            Row::default()
        });
        let is_blank = |row: &Row| row.origins().span().is_none();
        layout
            .lines
            .retain(|line| line.spot().is_some() && !is_blank(&line.row));
        layout.lines.into_iter().map(|line| line.row).collect()
    }

    /// Adds the hunks of `file`, each with what `label` says of its lines. Says whether there are any.
    pub fn add_difference(
        &mut self,
        file: &ShownFile,
        difference: &Difference,
        (context, room): (usize, Room),
        label: impl Fn(&Range<usize>) -> Row,
    ) -> bool {
        let mut writer = HunkWriter::new(self, file, difference, room);
        let hunks = difference.hunks(&writer.new, context);
        for hunk in &hunks {
            writer.header(hunk, &label(&hunk.positions));
            writer.lines(hunk.changes);
        }
        !hunks.is_empty()
    }
}

/// Adds the lines of one file's difference to a layout.
pub struct HunkWriter<'a> {
    pub layout: &'a mut Layout,
    file: usize,
    path: &'a str,
    pub old: Vec<&'a str>,
    pub new: Vec<&'a str>,
    kind: Kind,
    notation: Notation,
    /// The room without the gutter.
    pub room: Room,
    /// Very long lines of code are cut down to their changed parts.
    pub shortens: bool,
}

impl<'a> HunkWriter<'a> {
    pub fn new(
        layout: &'a mut Layout,
        file: &'a ShownFile,
        difference: &Difference,
        room: Room,
    ) -> Self {
        layout.files.push(file.clone());
        HunkWriter {
            file: layout.files.len() - 1,
            room: room.less(layout.gutter.columns()),
            layout,
            path: &file.path,
            old: file.old.split_terminator('\n').collect(),
            new: file.new.split_terminator('\n').collect(),
            kind: difference.kind,
            notation: Notation::new(difference, &file.old, &file.new),
            shortens: false,
        }
    }

    pub fn lines(&mut self, changes: &[Change]) {
        let mut rows = Vec::new();
        // The removed lines are coloured apart, since they are another text.
        let mut code = Code::new(self.path);
        let mut removed = code.clone();
        let (old, new) = (&self.old, &self.new);
        let alike: Vec<&[Change]> = changes
            .chunk_by(|one, next| {
                let text = one.text(old, new);
                one.fate == next.fate && text.trim().is_empty() && text == next.text(old, new)
            })
            .collect();
        for changes in alike {
            let is_counted = changes.len() > MOST_BLANK_LINES;
            for change in if is_counted { &changes[..1] } else { changes } {
                let text = change.text(&self.old, &self.new);
                let offset = self.layout.add_source(text);
                let version = if change.fate == Fate::Removed {
                    &mut removed
                } else {
                    &mut code
                };
                version.lines.push(offset..offset + text.len());
                rows.push((change, self.row(change, text, offset)));
            }
            if is_counted && let Some(last) = changes.last() {
                let count = format!("⋮ ×{}", changes.len());
                rows.push((last, Row::new(&count, Tone::Muted)));
            }
        }
        if let Gutter::SideBySide(digits) = self.layout.gutter {
            let lines = side_by_side::lines(
                &rows,
                self.file,
                digits,
                self.room.columns,
                !self.old.is_empty(),
            );
            self.layout.lines.extend(lines);
        } else {
            for (change, row) in &rows {
                self.add(change, row);
            }
        }
        if self.kind == Kind::Code {
            self.layout.code.extend([removed, code]);
        }
    }

    fn header(&mut self, hunk: &Hunk, label: &Row) {
        // At the top of a file of code, whose name stands right above, there is no section to name.
        let first = hunk.changes.first();
        let first_line = first.and_then(|change| change.new.or(change.old));
        if self.kind == Kind::Code && first_line == Some(1) && label.is_empty() {
            return;
        }
        let section = &*excerpt(&hunk.section, LONGEST_SECTION);
        let label = &Row::new(if label.is_empty() { "" } else { " · " }, Tone::Muted).then(label);
        if self.kind == Kind::Prose {
            self.layout.gap();
        }
        let name = self.path.rsplit('/').next().unwrap_or_default();
        let title = if section.is_empty() { name } else { section };
        self.layout.begin_section(2, title.to_owned());
        let columns = self.room.columns.min(WIDEST_PROSE);
        let row = Row::new("── ", Tone::Muted)
            .with(title, Tone::Accent)
            .cut(columns.saturating_sub(label.width() + 1))
            .then(label)
            .with(" ", Tone::Muted)
            .cut(columns);
        let rule = "─".repeat(columns.saturating_sub(row.width()));
        self.layout.push([row.with(&rule, Tone::Muted)]);
    }

    fn tone(&self, fate: Fate) -> Tone {
        match (fate, self.kind) {
            (Fate::Kept, Kind::Prose) => Tone::Muted,
            // The band tells what it is, and leaves the colours to the language.
            (_, Kind::Code) => Tone::Plain,
            (Fate::Removed, _) => Tone::Bad,
            (Fate::Added, _) => Tone::Good,
        }
    }

    fn row(&self, change: &Change, text: &str, offset: usize) -> Row {
        let look = Look::from(self.tone(change.fate));
        let mut marked = Look::from(match change.fate {
            Fate::Added => Tone::Good,
            Fate::Removed | Fate::Kept => Tone::Bad,
        });
        marked.inverse = true;
        marked.band = match (self.kind, change.fate) {
            (Kind::Code, Fate::Added) => Some(Band::AddedWords),
            (Kind::Code, _) => Some(Band::RemovedWords),
            (Kind::Prose, _) => None,
        };
        let is_long = self.kind == Kind::Prose || self.shortens && text.len() > LONG_LINE;
        let may_shorten = is_long && (change.fate == Fate::Kept || !change.marks.is_empty());
        let push = |row: &mut Row, part: Range<usize>, look| match change.fate {
            // Only a text that mixes its line ends still has them here.
            Fate::Kept if text[part.clone()].ends_with('\r') => {
                row.push_source(&text[part.start..part.end - 1], offset + part.start, look);
                row.push("␍", Tone::Muted);
            }
            Fate::Kept => row.push_source(&text[part.clone()], offset + part.start, look),
            Fate::Added | Fate::Removed => self.notation.push(row, text, part, offset, look),
        };
        let unchanged = |row: &mut Row, range: Range<usize>| {
            let mut start = range.start;
            if may_shorten && range.len() > 3 * AROUND {
                let head = text.floor_char_boundary(start + AROUND);
                push(row, start..head, look);
                start = text.ceil_char_boundary(range.end - AROUND);
                match self.kind {
                    Kind::Prose => row.push(" […] ", Tone::Muted),
                    Kind::Code => {
                        let count = text[head..start].chars().count();
                        row.push(&format!(" […{count}…] "), Tone::Accent);
                    }
                }
            }
            push(row, start..range.end, look);
        };
        let mut row = Row::default();
        let mut done = 0;
        for mark in &change.marks {
            unchanged(&mut row, done..mark.start);
            push(&mut row, mark.clone(), marked);
            done = mark.end;
        }
        unchanged(&mut row, done..text.len());
        row
    }

    fn add(&mut self, change: &Change, row: &Row) {
        let symbol = symbol(change.fate);
        let place = Place::Text(Spot {
            file: self.file,
            old: change.old,
            new: change.new,
            more: 0,
        });
        if self.kind == Kind::Code {
            let leads = (symbol.clone(), &symbol);
            for mut line in verbatim::lines(row, leads, place, self.room, Breaks::BeforeBlanks) {
                // In a new file there is nothing for a band to set the lines apart from.
                if !self.old.is_empty() {
                    line.row = banded(line.row, change.fate, self.room.columns);
                }
                self.layout.lines.push(line);
            }
            return;
        }
        // Every row carries the symbol, for a screen without colours.
        for range in row.breaks(self.room.less(symbol.width()).columns.min(WIDEST_PROSE)) {
            let part = symbol.clone().then_part(row, range);
            self.layout.lines.push(Line::new(part, place));
        }
    }
}

pub(super) fn symbol(fate: Fate) -> Row {
    match fate {
        Fate::Kept => Row::new("  ", Tone::Plain),
        Fate::Removed => Row::new("- ", Tone::Bad.bold()),
        Fate::Added => Row::new("+ ", Tone::Good.bold()),
    }
}

/// A row of code that is removed or added.
pub(super) fn banded(row: Row, fate: Fate, columns: usize) -> Row {
    match fate {
        Fate::Kept => row,
        Fate::Removed => row.on_band(Band::Removed, columns),
        Fate::Added => row.on_band(Band::Added, columns),
    }
}
