//! A difference as rows: each hunk under the name of its section.

use super::{
    Code, Layout, Line, Place, Room, ShownFile, Spot, WIDEST_PROSE,
    diff::{Change, Difference, Fate, Hunk, Kind},
    verbatim::{self, Breaks},
};
use crate::base::text::{Look, Row, Tone, excerpt};
use std::ops::Range;

/// How many bytes of a long unchanged stretch of prose stay at each of its ends.
const AROUND: usize = 60;
const LONGEST_SECTION: usize = 70;

impl Layout {
    /// Only the removed and added lines of a short text, without numbers.
    pub fn changed_rows(path: &str, old: &str, new: &str, columns: usize) -> Vec<Row> {
        let file = ShownFile {
            path: path.into(),
            old: old.to_owned().into(),
            new: new.to_owned().into(),
        };
        let mut layout = Layout::default();
        layout.add_difference(
            file,
            &Difference::new(old, new, Kind::of(path)),
            0,
            Room::wrapping(columns),
        );
        let is_blank = |row: &Row| row.origins().span().is_none();
        layout
            .lines
            .retain(|line| line.spot().is_some() && !is_blank(&line.row));
        layout.lines.into_iter().map(|line| line.row).collect()
    }

    /// Adds the hunks of `file`. Says whether there are any.
    pub fn add_difference(
        &mut self,
        file: ShownFile,
        difference: &Difference,
        context: usize,
        room: Room,
    ) -> bool {
        self.files.push(file.clone());
        let mut writer = HunkWriter {
            file: self.files.len() - 1,
            room: room.less(self.gutter.columns()),
            layout: self,
            path: &file.path,
            old: file.old.split_terminator('\n').collect(),
            new: file.new.split_terminator('\n').collect(),
            kind: difference.kind,
        };
        let hunks = difference.hunks(&writer.new, context);
        for hunk in &hunks {
            writer.hunk(hunk);
        }
        !hunks.is_empty()
    }
}

struct HunkWriter<'a> {
    layout: &'a mut Layout,
    file: usize,
    path: &'a str,
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    kind: Kind,
    room: Room,
}

impl HunkWriter<'_> {
    fn hunk(&mut self, hunk: &Hunk) {
        self.header(&excerpt(&hunk.section, LONGEST_SECTION));
        let mut code = Code {
            language: self.path.to_owned(),
            lines: Vec::new(),
        };
        for change in hunk.changes {
            let text = change.text(&self.old, &self.new);
            let offset = self.layout.add_source(text);
            if change.fate != Fate::Removed {
                code.lines.push(offset..offset + text.len());
            }
            let row = self.row(change, text, offset);
            self.add(change, &row);
        }
        if self.kind == Kind::Code {
            self.layout.code.push(code);
        }
    }

    fn header(&mut self, section: &str) {
        self.layout.gap();
        let name = self.path.rsplit('/').next().unwrap_or_default();
        let title = if section.is_empty() { name } else { section };
        self.layout.begin_section(2, title.to_owned());
        let columns = self.room.columns.min(WIDEST_PROSE);
        let row = Row::new("── ", Tone::Muted)
            .with(title, Tone::Accent)
            .with(" ", Tone::Muted)
            .cut(columns);
        let rule = "─".repeat(columns.saturating_sub(row.width()));
        self.layout.push([row.with(&rule, Tone::Muted)]);
    }

    fn tone(&self, fate: Fate) -> Tone {
        match (fate, self.kind) {
            (Fate::Kept, Kind::Prose) => Tone::Muted,
            (Fate::Kept, Kind::Code) => Tone::Plain,
            (Fate::Removed, _) => Tone::Bad,
            (Fate::Added, _) => Tone::Good,
        }
    }

    fn row(&self, change: &Change, text: &str, offset: usize) -> Row {
        let look = Look::from(self.tone(change.fate));
        let may_shorten =
            self.kind == Kind::Prose && (change.fate == Fate::Kept || !change.marks.is_empty());
        let unchanged = |row: &mut Row, range: Range<usize>| {
            let mut start = range.start;
            if may_shorten && range.len() > 3 * AROUND {
                let head = text.floor_char_boundary(start + AROUND);
                row.push_source(&text[start..head], offset + start, look);
                row.push(" […] ", Tone::Muted);
                start = text.ceil_char_boundary(range.end - AROUND);
            }
            row.push_source(&text[start..range.end], offset + start, look);
        };
        let mut row = Row::default();
        let mut done = 0;
        for mark in &change.marks {
            unchanged(&mut row, done..mark.start);
            row.push_source(
                &text[mark.clone()],
                offset + mark.start,
                Look {
                    inverse: true,
                    ..look
                },
            );
            done = mark.end;
        }
        unchanged(&mut row, done..text.len());
        row
    }

    fn add(&mut self, change: &Change, row: &Row) {
        let sign = match change.fate {
            Fate::Kept => "  ",
            Fate::Removed => "- ",
            Fate::Added => "+ ",
        };
        let sign = Row::new(sign, self.tone(change.fate).bold());
        let place = Place::Text(Spot {
            file: self.file,
            old: change.old,
            new: change.new,
            more: 0,
        });
        if self.kind == Kind::Code {
            let lines = verbatim::lines(
                row,
                (sign.clone(), &sign),
                place,
                self.room,
                Breaks::AtTheEdge,
            );
            return self.layout.lines.extend(lines);
        }
        // Every row carries the sign, for a screen without colours.
        for range in row.breaks(self.room.less(sign.width()).columns.min(WIDEST_PROSE)) {
            self.layout
                .lines
                .push(Line::new(sign.clone().then_part(row, range), place));
        }
    }
}
