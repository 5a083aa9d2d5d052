//! A page of rows, each of which knows what it shows.

use super::{Room, ansi, markdown, verbatim};
use crate::{
    base::text::{LineIndex, Row, Tone, markdown::is_markdown},
    model::ProjectPath,
};
use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub lines: Vec<Line>,
    pub outline: Vec<Heading>,
    /// What the rows' origins count in, and what is searched. For a document it is the document.
    pub source: Arc<String>,
    pub files: Vec<ShownFile>,
    pub code: Vec<Code>,
    pub gutter: Gutter,
    pub picture: Option<Arc<image::RgbImage>>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub row: Row,
    pub place: Place,
    /// The byte of the row from which a line that was not wrapped slides sideways.
    pub slides_from: Option<usize>,
}

/// What a line is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Nowhere,
    Text(Spot),
    /// A task, by its position among a swarm's tasks.
    Task(usize),
    /// An id, by its position among the ids of the trace.
    Id(usize),
    /// What stands above the changed files.
    Preface,
    /// The heading of a changed file, by its position among them.
    File(usize),
    /// A changed file's entry in a list of them.
    Listed(usize),
    /// One of the files that such a heading counts as kept out of Git, by both positions.
    KeptOut(usize, usize),
    /// The row for lines that are hidden, by their first and last position among the file's changes.
    Hidden(usize, usize),
    /// Two rows of the picture's pixels, by their position among such pairs.
    Pixels(u32),
    /// A note, by its id.
    Note(uuid::Uuid),
}

/// A line of one of the layout's files, in its earlier text, its present one, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub file: usize,
    pub old: Option<usize>,
    pub new: Option<usize>,
    /// How many further lines the row reaches into.
    pub more: usize,
}

#[derive(Clone, Debug)]
pub struct ShownFile {
    pub path: ProjectPath,
    /// The earlier text, which is empty unless the layout shows a difference.
    pub old: Arc<String>,
    pub new: Arc<String>,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: String,
    /// The heading's position among the lines.
    pub at: usize,
}

/// Lines of program text that are coloured together.
#[derive(Clone, Debug)]
pub struct Code {
    /// A fence's word, or a file's name.
    pub language: String,
    /// The bytes of each line in the source.
    pub lines: Vec<Range<usize>>,
}

/// The line numbers beside the rows, with the digits that they need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gutter {
    #[default]
    None,
    New(usize),
    OldAndNew(usize),
    /// Each half of a row has its own.
    SideBySide(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

/// The lines of one file that some rows show.
pub struct Excerpt<'a> {
    pub file: &'a ShownFile,
    pub side: Side,
    pub lines: RangeInclusive<usize>,
}

impl Code {
    pub(super) fn new(language: &str) -> Code {
        Code {
            language: language.to_owned(),
            lines: Vec::new(),
        }
    }
}

impl Gutter {
    /// Returns the width of the line numbers: at least three, so that most documents start in the same column.
    pub fn digits(lines: usize) -> usize {
        lines.to_string().len().max(3)
    }

    pub fn is_of_difference(self) -> bool {
        matches!(self, Gutter::OldAndNew(_) | Gutter::SideBySide(_))
    }

    pub fn columns(self) -> usize {
        match self {
            Gutter::None | Gutter::SideBySide(_) => 0,
            Gutter::New(digits) => digits + 2,
            Gutter::OldAndNew(digits) => 2 * (digits + 1),
        }
    }
}

impl Line {
    pub fn new(row: Row, place: Place) -> Line {
        Line {
            row,
            place,
            slides_from: None,
        }
    }

    pub fn spot(&self) -> Option<Spot> {
        match self.place {
            Place::Text(spot) => Some(spot),
            _ => None,
        }
    }
}

impl Spot {
    /// Returns the spot from line `first` to `last` in the only file of a layout.
    pub(super) fn lines(first: usize, last: usize) -> Spot {
        Spot {
            file: 0,
            old: None,
            new: Some(first),
            more: last.saturating_sub(first),
        }
    }

    pub fn on(self, side: Side) -> Option<RangeInclusive<usize>> {
        let first = match side {
            Side::Old => self.old?,
            Side::New => self.new?,
        };
        Some(first..=first + self.more)
    }
}

impl Excerpt<'_> {
    /// The version of the file that the lines count in.
    pub fn whole_text(&self) -> &Arc<String> {
        match self.side {
            Side::Old => &self.file.old,
            Side::New => &self.file.new,
        }
    }

    pub fn bytes(&self) -> Range<usize> {
        LineIndex::new(self.whole_text()).span(*self.lines.start(), *self.lines.end())
    }

    /// Returns `path:12` or `path:12-14`.
    pub fn address(&self) -> String {
        let (first, last) = (self.lines.start(), self.lines.end());
        if first == last {
            format!("{}:{first}", self.file.path)
        } else {
            format!("{}:{first}-{last}", self.file.path)
        }
    }
}

impl Layout {
    /// A file as a reader wants it: Markdown typeset, a log in its colours, anything else as code.
    pub fn rendered(path: &str, text: &str, room: Room) -> Layout {
        if is_log(path) && ansi::has_codes(text) {
            let mut layout = Layout::of_file(path, text);
            let room = room.less(layout.gutter.columns());
            verbatim::coloured_log(&mut layout, text, room);
            return layout;
        }
        if !is_markdown(path) {
            return Layout::raw(path, text, room);
        }
        let mut layout = Layout::of_file(path, text);
        let typeset = markdown::typeset(text, room.less(layout.gutter.columns()));
        // Markdown that is nested too deeply for the width is shown raw, which hides nothing either.
        let Some(typeset) = typeset else {
            return Layout::raw(path, text, room);
        };
        (layout.lines, layout.outline, layout.code) =
            (typeset.lines, typeset.outline, typeset.code);
        layout
    }

    /// Every character as it is written.
    pub fn raw(path: &str, text: &str, room: Room) -> Layout {
        let mut layout = Layout::of_file(path, text);
        let room = room.less(layout.gutter.columns());
        verbatim::whole_file(&mut layout, path, text, room);
        layout
    }

    /// Markdown that is no file, without line numbers.
    pub fn rows_of(text: &str, columns: usize) -> Vec<Row> {
        let gutter = Layout::of_file("", text).gutter;
        let layout = Layout::rendered(".md", text, Room::wrapping(columns + gutter.columns()));
        layout.lines.into_iter().map(|line| line.row).collect()
    }

    fn of_file(path: &str, text: &str) -> Layout {
        let source = Arc::new(text.to_owned());
        Layout {
            files: vec![ShownFile {
                path: path.into(),
                old: Arc::default(),
                new: Arc::clone(&source),
            }],
            gutter: Gutter::New(Gutter::digits(text.split_terminator('\n').count())),
            source,
            ..Layout::default()
        }
    }

    /// Adds `text` to the source as a line of its own, and says where it starts.
    pub fn add_source(&mut self, text: &str) -> usize {
        let source = Arc::make_mut(&mut self.source);
        let offset = source.len();
        source.push_str(text);
        source.push('\n');
        offset
    }

    /// Makes a row that comes from no file searchable.
    pub fn adopt(&mut self, row: Row) -> Row {
        let offset = self.add_source(row.text());
        row.sourced_at(offset)
    }

    pub fn push(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.push_at(Place::Nowhere, rows);
    }

    pub fn push_at(&mut self, place: Place, rows: impl IntoIterator<Item = Row>) {
        for row in rows {
            let row = self.adopt(row);
            self.lines.push(Line::new(row, place));
        }
    }

    /// Adds a copy of `part`, which is much quicker than laying that out again.
    pub fn append(&mut self, part: &Layout) {
        let (bytes, lines, files) = (self.source.len(), self.lines.len(), self.files.len());
        Arc::make_mut(&mut self.source).push_str(&part.source);
        self.files.extend_from_slice(&part.files);
        for heading in &part.outline {
            self.outline.push(Heading {
                at: heading.at + lines,
                ..heading.clone()
            });
        }
        for mut code in part.code.iter().cloned() {
            for line in &mut code.lines {
                *line = line.start + bytes..line.end + bytes;
            }
            self.code.push(code);
        }
        for mut line in part.lines.iter().cloned() {
            line.row.shift_origins(bytes);
            if let Place::Text(spot) = &mut line.place {
                spot.file += files;
            }
            self.lines.push(line);
        }
    }

    /// The next line is the heading with this title.
    pub fn begin_section(&mut self, level: usize, title: String) {
        let at = self.lines.len();
        self.outline.push(Heading { level, title, at });
    }

    /// One empty line, unless there is one already or nothing to set apart.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.row.is_empty()) {
            self.lines.push(Line::default());
        }
    }

    /// Puts each group of lines in front of the line with its number.
    pub fn insert(&mut self, mut groups: Vec<(usize, Vec<Line>)>) {
        if groups.is_empty() {
            return;
        }
        groups.sort_by_key(|(at, _)| *at);
        let mut groups = groups.into_iter().peekable();
        let mut headings = self.outline.iter_mut().peekable();
        let room = Vec::with_capacity(self.lines.len() + groups.len());
        let old_lines = std::mem::replace(&mut self.lines, room);
        for (at, line) in old_lines.into_iter().enumerate() {
            while let Some((_, group)) = groups.next_if(|(before, _)| *before <= at) {
                self.lines.extend(group);
            }
            while let Some(heading) = headings.next_if(|heading| heading.at <= at) {
                heading.at = self.lines.len();
            }
            self.lines.push(line);
        }
        self.lines.extend(groups.flat_map(|(_, group)| group));
    }

    /// Puts `lines` in the place of those at `old`, among which only the first may be a heading.
    pub fn replace(&mut self, old: Range<usize>, lines: Vec<Line>) {
        for heading in &mut self.outline {
            if heading.at >= old.end {
                heading.at = heading.at - old.len() + lines.len();
            }
        }
        self.lines.splice(old, lines);
    }

    /// The heading that the line `at` stands under.
    pub fn section(&self, at: usize) -> Option<&Heading> {
        let after = self.outline.partition_point(|heading| heading.at <= at);
        self.outline.get(after.checked_sub(1)?)
    }

    /// The gutter of the line `at`. A line of the source has its number on the first row that starts
    /// in it, from `top` on. What is said about changed files has no gutter.
    pub fn numbered(&self, at: usize, top: usize) -> Row {
        let line = &self.lines[at];
        if matches!(
            line.place,
            Place::Preface | Place::File(_) | Place::Listed(_) | Place::KeptOut(..)
        ) {
            return Row::default();
        }
        let numbers_of = |line: &Line| line.spot().map(|spot| (spot.file, spot.old, spot.new));
        let above = self.lines[top..at].last().and_then(numbers_of);
        let (_, old, new) = numbers_of(line)
            .filter(|numbers| Some(*numbers) != above)
            .unwrap_or_default();
        let [old, new] =
            [old, new].map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        let numbers = match self.gutter {
            Gutter::None | Gutter::SideBySide(_) => String::new(),
            Gutter::New(digits) => format!("{new:>digits$}"),
            Gutter::OldAndNew(digits) => format!("{old:>digits$} {new:>digits$}"),
        };
        Row::new(&numbers, Tone::Muted).padded(self.gutter.columns())
    }

    /// The position of the changed file that the line `at` belongs to.
    pub fn file_at(&self, at: usize) -> Option<usize> {
        let above = &self.outline[..self.outline.partition_point(|heading| heading.at <= at)];
        let heading = above.iter().rfind(|heading| heading.level == 1);
        let top = heading.map_or(at, |heading| heading.at);
        match self.lines.get(top)?.place {
            Place::File(position) | Place::Listed(position) => Some(position),
            _ => None,
        }
    }

    /// The first line that shows any of these bytes of the source, or else what follows them.
    pub fn line_showing(&self, source: &Range<usize>) -> Option<usize> {
        let mut following = None;
        for (at, line) in self.lines.iter().enumerate() {
            let origins = line.row.origins();
            if origins.showing(source).is_some() {
                return Some(at);
            }
            let follows = |span: Range<usize>| span.start >= source.start;
            if following.is_none() && origins.span().is_some_and(follows) {
                following = Some(at);
            }
        }
        following
    }

    /// What `rows` show of the first file among them: its present text, unless all is removed.
    pub fn excerpt(&self, rows: RangeInclusive<usize>) -> Option<Excerpt<'_>> {
        let lines = self.lines.get(rows)?;
        let mut spots: Vec<Spot> = lines.iter().filter_map(Line::spot).collect();
        let file = spots.first()?.file;
        spots.retain(|spot| spot.file == file);
        let has_new = spots.iter().any(|spot| spot.new.is_some());
        let side = if has_new { Side::New } else { Side::Old };
        let ranges: Vec<_> = spots.iter().filter_map(|spot| spot.on(side)).collect();
        let first = *ranges.iter().map(RangeInclusive::start).min()?;
        let last = *ranges.iter().map(RangeInclusive::end).max()?;
        Some(Excerpt {
            file: self.files.get(file)?,
            side,
            lines: first..=last,
        })
    }
}

/// In a program's source, an escape code is part of what is reviewed. Only a log has colours.
fn is_log(path: &str) -> bool {
    let ending = std::path::Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    ["log", "txt", "out", "ansi", "tap"]
        .iter()
        .any(|known| ending == *known)
}
