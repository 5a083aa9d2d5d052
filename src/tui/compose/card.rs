//! The card, the notices beside it and the question, as rows that fit the room.

use super::{
    geometry,
    pieces::{self, blank, notice_symbol, spread},
};
use crate::{
    base::{
        Phrase, say,
        text::{self, Look, Row, Tone, file_name},
    },
    present::{
        card::{self, Card, Choice, Hold, Notice, Offer},
        checks, code, last_message,
    },
    tui::{
        keymap::Action,
        state::{OpenRun, State},
    },
};
use ratatui::layout::Rect;

/// What is given up, step by step, to make the card fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Density {
    Airy,
    /// There are no empty lines around the card.
    Snug,
    /// There are none inside it either.
    Tight,
    /// Only the first notice is shown, with a count of the others.
    Brief,
    /// That notice is cut to a line.
    Terse,
    /// The frame goes, and the title, the notice and the descriptions are cut to a line each.
    Bare,
}

/// The title, the documents and the state.
const FEWEST_CARD_LINES: usize = 3;

const FRAMED: [Density; 5] = [
    Density::Airy,
    Density::Snug,
    Density::Tight,
    Density::Brief,
    Density::Terse,
];

pub struct Arranged {
    pub is_framed: bool,
    pub card: Vec<Row>,
    /// The notices, the lessons and the question.
    pub below: Vec<Row>,
    /// The option that each of the last rows of `below` belongs to.
    pub choices: Vec<Option<Choice>>,
}

impl Arranged {
    /// A card that takes no approval may be cut; the details hold all of it.
    fn cut_to(mut self, lines: usize) -> Arranged {
        let room = lines.saturating_sub(self.below.len());
        self.card.truncate(room.max(FEWEST_CARD_LINES));
        self
    }

    /// Counts the card's rows with its frame.
    pub fn card_height(&self) -> usize {
        if self.is_framed {
            self.card.len() + 2
        } else {
            self.card.len()
        }
    }

    pub fn height(&self) -> usize {
        self.card_height() + self.below.len()
    }
}

pub fn card_of(state: &State, open: &OpenRun) -> Card {
    let review = &open.review;
    let hold = if review.needs_taking_up() && review.is_revised() {
        state.withheld().map(Hold::Revised)
    } else if review.needs_taking_up() {
        state.withheld().map(Hold::Changed)
    } else if review.shown.awaits_code() && !review.is_checking() {
        Some(Hold::ReadingCode)
    } else {
        review.is_checking().then_some(Hold::Checking)
    };
    Card {
        site: state.checkouts.label(),
        ..Card::new(
            &review.shown,
            state.checkouts.history(),
            hold,
            &state.locale,
        )
    }
}

/// The window is below the smallest size, or a card that would take an approval is not whole in it.
pub fn is_too_small(state: &State) -> bool {
    if geometry::is_below_smallest(state.size) {
        return true;
    }
    let Some(open) = &state.open else {
        return false;
    };
    if !open.takes_approval() {
        return false;
    }
    let area = geometry::panes(state.size, geometry::body(state.size)).card;
    let barest = arrange_at(Density::Bare, state, open, &card_of(state, open), area);
    barest.height() > area.height.into()
}

/// The roomiest arrangement that fits `area`, or else the barest.
pub fn arrange(state: &State, open: &OpenRun, card: &Card, area: Rect) -> Arranged {
    let room = area
        .height
        .saturating_sub(geometry::kept_for_document(state.size));
    for density in FRAMED {
        let arranged = arrange_at(density, state, open, card, area);
        if arranged.height() <= room.into() {
            return arranged;
        }
    }
    arrange_at(Density::Bare, state, open, card, area).cut_to(area.height.into())
}

fn arrange_at(
    density: Density,
    state: &State,
    open: &OpenRun,
    card: &Card,
    area: Rect,
) -> Arranged {
    let columns = usize::from(area.width).saturating_sub(2);
    let outside = Composer {
        state,
        open,
        card,
        columns,
        density,
    };
    let (question, choices) = outside.question();
    let mut below = Vec::new();
    for group in [
        outside.report(),
        outside.notices(),
        outside.checks(),
        outside.last_message(),
        outside.conversation_or_lessons(),
        question,
    ] {
        if !group.is_empty() && density == Density::Airy {
            below.push(Row::default());
        }
        below.extend(group);
    }
    let is_framed = density < Density::Bare;
    let columns = if is_framed {
        columns.saturating_sub(2)
    } else {
        columns
    };
    let inside = Composer { columns, ..outside };
    Arranged {
        is_framed,
        card: inside.card(),
        below,
        choices,
    }
}

/// Makes the parts of a card at one width and density.
struct Composer<'a> {
    state: &'a State,
    open: &'a OpenRun,
    card: &'a Card,
    columns: usize,
    density: Density,
}

impl Composer<'_> {
    fn in_one_line(&self, lead: Row, row: &Row) -> Row {
        lead.then(row).cut(self.columns)
    }

    /// Wraps a row, or cuts it on a bare card.
    fn fitted(&self, lead: Row, row: &Row) -> Vec<Row> {
        if self.density == Density::Bare {
            vec![self.in_one_line(lead, row)]
        } else {
            row.hanging(&lead, self.columns)
        }
    }

    fn card(&self) -> Vec<Row> {
        let card = self.card;
        let title = Row::new(&card.step_title, Tone::Accent.bold())
            .then(&dot())
            .with(&card.run_title, Tone::Plain.bold())
            .then(&dot())
            .with(&card.run_id, Tone::Muted);
        let mut rows = self.fitted(Row::default(), &title);
        if let Some(site) = &card.site {
            rows.push(Row::new(site, Tone::Code).cut(self.columns));
        }
        rows.extend(self.links());
        let look = Look {
            bold: card.question.is_some(),
            ..card.tone.into()
        };
        rows.extend(Row::new(&card.state, look).wrapped(self.columns));
        for part in &card.parts {
            if self.density < Density::Tight {
                rows.push(Row::default());
            }
            rows.push(Row::new(&part.title, Tone::Plain.bold()));
            if let Some(value) = &part.value {
                rows.push(Row::new(value, Tone::Code.bold()));
            }
            rows.extend(Row::new(&part.text, Tone::Plain).wrapped(self.columns));
        }
        rows
    }

    /// A label is never broken across lines.
    fn links(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (link, number) in self.card.links.iter().zip(0..) {
            let look = match link.path {
                Some(_) => Look {
                    underline: true,
                    link: Some(number),
                    ..Tone::Accent.into()
                },
                None => Tone::Muted.into(),
            };
            let label = Row::new(&link.label, look);
            let needed = dot().width() + text::width(&link.label);
            match rows.pop_if(|last| last.width() + needed <= self.columns) {
                Some(last) => rows.push(last.then(&dot()).then(&label)),
                None => rows.push(label),
            }
        }
        rows
    }

    fn report(&self) -> Vec<Row> {
        let Some(path) = &self.card.report else {
            return Vec::new();
        };
        let report = say!("card-report", path = file_name(path));
        self.fitted(blank(), &self.state.said(&report, Tone::Plain))
    }

    /// The weightiest first.
    fn all_notices(&self) -> Vec<Notice> {
        let review = &self.open.review;
        let mut notices = card::notices(&review.shown);
        if let Some(phrase) = review.change_notice() {
            // The remarks about earlier versions would only repeat this one.
            notices.retain(|notice| notice.tone == Tone::Warning);
            notices.extend(
                card::note_notices(&review.shown)
                    .into_iter()
                    .filter(|notice| notice.tone != Tone::Warning),
            );
            notices.extend(card::waiting_notice(&review.shown));
            notices.extend(
                code::notices(&review.shown)
                    .into_iter()
                    .filter(|notice| notice.tone != Tone::Warning),
            );
            if review.is_revised() {
                notices.push(Notice {
                    tone: Tone::Accent,
                    phrase,
                });
            } else {
                notices.insert(
                    0,
                    Notice {
                        tone: Tone::Warning,
                        phrase,
                    },
                );
            }
        }
        if let Some(section) = card::deviation_section(&review.shown) {
            let key = self.state.key(Action::Deviations);
            let phrase = say!("deviations-key", title = section.title, key = key);
            let tone = Tone::Warning;
            notices.insert(0, Notice { tone, phrase });
        }
        if let Some(phrase) = self.state.equal_copies_notice() {
            let tone = Tone::Muted;
            notices.push(Notice { tone, phrase });
        }
        if let Some(phrase) = self.state.superseded() {
            notices.insert(
                0,
                Notice {
                    tone: Tone::Warning,
                    phrase,
                },
            );
        }
        notices
    }

    fn notices(&self) -> Vec<Row> {
        let notices = self.all_notices();
        match notices.as_slice() {
            [first, rest @ ..] if self.density >= Density::Terse => {
                let row = notice_symbol(first).then(&self.state.said(&first.phrase, first.tone));
                vec![spread(row, &self.more_notices(rest.len()), self.columns)]
            }
            [first, rest @ ..] if self.density == Density::Brief && !rest.is_empty() => {
                let row = self
                    .state
                    .said(&first.phrase, first.tone)
                    .then(&blank())
                    .then(&self.more_notices(rest.len()));
                row.hanging(&notice_symbol(first), self.columns)
            }
            all => {
                let mut rows = Vec::new();
                for notice in all {
                    let row = self.state.said(&notice.phrase, notice.tone);
                    rows.extend(row.hanging(&notice_symbol(notice), self.columns));
                }
                rows
            }
        }
    }

    /// The states of the checks keep their row on the barest card. The hint to add one gives way.
    fn checks(&self) -> Vec<Row> {
        let (review, running) = (&self.open.review.shown, self.open.running_check.as_ref());
        let results = review.checks_to_record(&review.code);
        if results.is_empty() {
            if !checks::wants_hint(review) || self.density >= Density::Terse {
                return Vec::new();
            }
            let hint = say!("checks-hint", key = self.state.key(Action::Checks));
            return vec![self.in_one_line(blank(), &self.state.said(&hint, Tone::Muted))];
        }
        let key = self.state.key(Action::RunChecks);
        let how = match running {
            Some(_) => say!("checks-key-stop", key = key),
            None if review.code.view().is_none() => say!("checks-no-snapshot"),
            None => say!("checks-key-run", key = key),
        };
        let row = checks::states(&results, running, &self.state.locale)
            .then(&blank())
            .then(&self.state.said(&how, Tone::Muted));
        if self.density >= Density::Brief {
            return vec![self.in_one_line(blank(), &row)];
        }
        row.hanging(&blank(), self.columns)
    }

    fn more_notices(&self, count: usize) -> Row {
        let key = self.state.key(Action::Details);
        self.state
            .said(&say!("notice-more", count = count, key = key), Tone::Muted)
    }

    fn last_message(&self) -> Vec<Row> {
        let most_rows = match self.density {
            Density::Airy => 3,
            Density::Snug | Density::Tight => 2,
            Density::Brief => 1,
            Density::Terse | Density::Bare => 0,
        };
        let (review, columns) = (&self.open.review.shown, self.columns.saturating_sub(1));
        let (mut rows, has_more) =
            last_message::start(review, most_rows, &self.state.locale, columns);
        if has_more && let Some(last) = rows.pop() {
            let more = say!("agent-more", key = self.state.key(Action::AgentsMessage));
            rows.push(spread(last, &self.state.said(&more, Tone::Muted), columns));
        }
        rows.iter().map(|row| blank().then(row)).collect()
    }

    /// Where only the first notice is shown, the state of the conversation takes the row of the lessons.
    fn conversation_or_lessons(&self) -> Vec<Row> {
        if self.density != Density::Brief {
            return self.lessons();
        }
        let shown = self.all_notices().into_iter().next().map(|it| it.phrase);
        let hidden = card::conversation_notices(&self.open.review.shown)
            .into_iter()
            .map(|it| it.phrase)
            .filter(|phrase| Some(phrase) != shown.as_ref());
        let Some(notice) = hidden.reduce(Phrase::and).map(Notice::remark) else {
            return self.lessons();
        };
        let row = self.state.said(&notice.phrase, notice.tone);
        vec![self.in_one_line(notice_symbol(&notice), &row)]
    }

    fn lessons(&self) -> Vec<Row> {
        let lessons = &self.open.review.shown.lessons;
        let Some(gate) = self.open.review.ready() else {
            return Vec::new();
        };
        let room = match self.density {
            _ if lessons.is_empty() => return Vec::new(),
            Density::Bare => return Vec::new(),
            Density::Terse | Density::Brief => 0,
            Density::Tight | Density::Snug => 2,
            Density::Airy => 5,
        };
        let key = self.state.key(Action::Lessons);
        let more = say!(
            "lessons-more",
            count = lessons.len().saturating_sub(room),
            key = key
        );
        let title = self
            .state
            .said(&say!("lessons-title", gate = gate), Tone::Plain.bold())
            .with(" ", Tone::Muted)
            .then(&self.state.said(&more, Tone::Muted));
        let mut rows = vec![self.in_one_line(blank(), &title)];
        for lesson in lessons.iter().take(room) {
            let lead = blank().then(&pieces::vote_symbol(self.open, lesson));
            let text = Row::new(&lesson.text, Tone::Plain);
            if self.density == Density::Tight {
                rows.push(self.in_one_line(lead, &text));
            } else {
                rows.extend(text.hanging(&lead, self.columns));
            }
        }
        rows
    }

    /// Returns the question's rows, and the option that each belongs to.
    fn question(&self) -> (Vec<Row>, Vec<Option<Choice>>) {
        let Some(question) = &self.card.question else {
            return Default::default();
        };
        let mut widest_label = 0;
        for offer in &question.options {
            if let Offer::Open { label, .. } = offer {
                widest_label = widest_label.max(text::width(label));
            }
        }
        let mut rows = Row::new(&question.text, Tone::Plain.bold()).hanging(&blank(), self.columns);
        let mut choices = vec![None; rows.len()];
        for (offer, choice) in question.options.iter().zip(Choice::ALL) {
            match offer {
                Offer::Open { label, description } => {
                    let label = Row::new(label, Tone::Plain.bold()).padded(widest_label + 1);
                    rows.extend(self.option(choice, &label, description));
                }
                Offer::Withheld(cause) => {
                    let lead = Row::new("  - ", Tone::Muted);
                    let tone = if self.card.tone == Tone::Good {
                        Tone::Plain
                    } else {
                        Tone::Warning
                    };
                    rows.extend(Row::new(cause, tone).hanging(&lead, self.columns));
                }
            }
            choices.resize(rows.len(), Some(choice));
        }
        (rows, choices)
    }

    fn option(&self, choice: Choice, label: &Row, description: &str) -> Vec<Row> {
        let key = self.state.key(Action::Highlight(choice));
        let button = Row::new(&format!(" {key} "), Tone::Accent.bold()).then(label);
        let (pointer, button, tone) = if self.open.highlight == Some(choice) {
            ("›", pieces::selected(button), Tone::Plain)
        } else {
            (" ", button, Tone::Muted)
        };
        let lead = Row::new(pointer, Tone::Accent.bold())
            .then(&button)
            .then(&blank());
        self.fitted(lead, &Row::new(description, tone))
    }
}

fn dot() -> Row {
    Row::new(" · ", Tone::Muted)
}
