//! The lines of one changed file, with a row for each stretch of them that is hidden.

use super::options::USUAL_CONTEXT;
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone, excerpt},
    },
    code::ChangedFile,
    diff::{Block, Difference, Fate, Folds, Hidden, Kind, Stretch, Wanted},
    locale::Locale,
    present::{
        answers::Labels,
        document::{HunkWriter, Layout, Place, Room, ShownFile, notation::Notation},
    },
    review::{
        Inspection,
        code::{CodeDiff, Comparable, Details, FileChange},
    },
};

const LONGEST_SECTION: usize = 70;

/// What one file's lines are laid out from.
pub(super) struct FileLines<'a> {
    pub diff: &'a CodeDiff,
    pub file: &'a ChangedFile,
    pub details: &'a Details,
    pub labels: &'a Labels,
    pub locale: &'a Locale,
    /// Whether a key can open what is folded or shortened.
    pub can_unfold: bool,
}

impl FileLines<'_> {
    pub fn add_to(&self, layout: &mut Layout, wanted: &Wanted, room: Room) {
        let Details {
            texts,
            difference,
            blocks,
            ..
        } = self.details;
        if blocks.is_empty() && wanted.noted.is_empty() {
            return;
        }
        let shown = ShownFile {
            path: self.file.path.clone(),
            old: texts.old.clone(),
            new: texts.new.clone(),
        };
        let is_folding = self.can_unfold && wanted.context != usize::MAX;
        let no_folds = Folds::default();
        let folds = self.details.folds().filter(|_| is_folding);
        let mut writer = HunkWriter::new(layout, &shown, difference, room);
        writer.shortens = is_folding;
        let stretches = difference.stretches(&writer.new, folds.unwrap_or(&no_folds), wanted);
        let mut follows_row = false;
        let is_shown = |block: &&Block| {
            let first = stretches.partition_point(|it| it.changes.end <= block.changes.start);
            let mut within = stretches[first..]
                .iter()
                .take_while(|it| it.changes.start < block.changes.end);
            within.any(|stretch| stretch.hidden.is_none())
        };
        let mut difference = difference.clone();
        difference.mark_words(&texts.old, &texts.new, blocks.iter().filter(is_shown));
        for (at, stretch) in stretches.iter().enumerate() {
            let changes = &difference.changes[stretch.changes.clone()];
            let is_one_line = stretch.hidden == Some(Hidden::Unchanged) && changes.len() == 1;
            if let Some(hidden) = stretch.hidden.filter(|_| !is_one_line) {
                let next = stretches.get(at + 1).filter(|next| next.hidden.is_none());
                let label = next.map(|next| self.labels.of(&next.changes, self.locale));
                self.add_hidden(&mut writer, stretch, hidden, label);
                follows_row = true;
                continue;
            }
            let label = self.labels.of(&stretch.changes, self.locale);
            if !std::mem::take(&mut follows_row) && !label.is_empty() {
                writer.layout.push([label.cut(writer.room.columns)]);
            }
            writer.lines(changes);
        }
    }

    /// Adds the row for a hidden stretch. If lines follow it, it has their `label` and names their section.
    fn add_hidden(
        &self,
        writer: &mut HunkWriter,
        stretch: &Stretch,
        hidden: Hidden,
        label: Option<Row>,
    ) {
        let count = stretch.changes.len();
        let (symbol, phrase, tone) = match hidden {
            Hidden::Unchanged => ("↕ ", say!("fold-unchanged", count = count), Tone::Muted),
            Hidden::Layout(changed) => {
                let phrase = say!("fold-layout", count = changed, unchanged = count - changed);
                ("≈ ", phrase, Tone::Accent)
            }
            Hidden::Moved(fate, other) => {
                let path = self.diff.item(other.file).map(|item| item.path());
                let place = match path.filter(|path| **path != self.file.path) {
                    Some(path) => say!("fold-in-file", path = path, line = other.line),
                    None => say!("fold-in-line", line = other.line),
                };
                let phrase = match fate {
                    Fate::Added => say!("fold-moved-here", count = count, place = place),
                    _ => say!("fold-moved-away", count = count, place = place),
                };
                ("⇄ ", phrase, Tone::Accent)
            }
        };
        let mut row = Row::new(&self.locale.say(&phrase), tone);
        let columns = writer.room.columns;
        let mut section = excerpt(stretch.section, LONGEST_SECTION);
        let mut label = label;
        // Moved lines are named by the first of them.
        if let Hidden::Moved(..) = hidden {
            let first = &self.details.difference.changes[stretch.changes.start];
            section = excerpt(first.text(&writer.old, &writer.new), LONGEST_SECTION);
            label = Some(self.labels.of(&stretch.changes, self.locale));
        }
        if let Some(label) = label {
            if !label.is_empty() {
                row = row.with(" · ", Tone::Muted).then(&label);
            }
            if !section.is_empty() && row.width() + 10 < columns {
                row = row
                    .with(" · ", Tone::Muted)
                    .with(&section, Tone::Muted)
                    .cut(columns - 2);
            }
            writer.layout.begin_section(2, section);
        }
        let place = Place::Hidden(stretch.changes.start, stretch.changes.end - 1);
        writer
            .layout
            .push_at(place, row.hanging(&Row::new(symbol, tone), columns));
    }
}

/// Adds one file's difference to the page of changes. It is labelled if it answers the notes of a review.
pub fn add_file_change(
    layout: &mut Layout,
    change: &FileChange,
    answered: Option<&Inspection>,
    locale: &Locale,
    room: Room,
) {
    layout.gap();
    layout.begin_section(2, change.path.to_string());
    let columns = room.columns.saturating_sub(layout.gutter.columns());
    layout.push(Row::new(&change.path, Tone::Plain.bold()).wrapped(columns));
    let mut remark = |phrase: &Phrase| {
        layout.push(Row::new(&locale.say(phrase), Tone::Muted).wrapped(columns));
    };
    if let Some(from) = &change.renamed_from {
        remark(&say!("code-renamed", from = from));
        if change.old == change.new {
            return;
        }
    }
    let (Some(old), Some(new)) = (&change.old, &change.new) else {
        return remark(&say!("code-no-texts"));
    };
    if old == new {
        return remark(&say!("code-same-lines"));
    }
    let Comparable { old, new, facts } = Comparable::new(old, new);
    let difference = Difference::new(&old, &new, Kind::Code);
    let legend = Notation::new(&difference, &old, &new).legend();
    for fact in facts.iter().chain(&legend) {
        remark(fact);
    }
    let labels = answered
        .map(|review| Labels::new(review, &change.path, &difference))
        .unwrap_or_default();
    let label = |changes: &_| labels.of(changes, locale);
    let path = change.path.clone();
    let file = ShownFile { path, old, new };
    layout.add_difference(&file, &difference, (USUAL_CONTEXT, room), label);
}
