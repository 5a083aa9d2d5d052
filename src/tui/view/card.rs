//! The card, the notices beside it, and the question.

use super::Canvas;
use crate::{
    base::{
        say,
        text::{self, Look, Row, Tone},
    },
    present::card::{self, Card, Choice, Mark, Notice, Offer, Question},
    tui::{
        app::App,
        open::{OpenRun, Pane},
    },
};
use ratatui::layout::{Margin, Rect};

/// What is given up, step by step, to make the card fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Density {
    Airy,
    /// No empty lines around the card.
    Snug,
    /// None inside it either.
    Tight,
    /// Only the first notice, and a count of the others.
    Brief,
    /// That notice is cut to a line.
    Terse,
    /// No frame; the title, the notice and the descriptions are cut to a line each.
    Bare,
}

struct Arranged {
    framed: bool,
    card: Vec<Row>,
    below: Vec<Row>,
}

impl Arranged {
    fn height(&self) -> usize {
        self.card.len() + self.below.len() + 2 * usize::from(self.framed)
    }
}

pub fn fits(app: &App, open: &OpenRun, area: Rect) -> bool {
    let approvable = open.review.ready().is_some() && open.review.withheld().is_none();
    !approvable
        || arrange(
            app,
            open,
            &open.review.card(&app.locale),
            area,
            Density::Bare,
        )
        .height()
            <= area.height.into()
}

/// Returns the number of lines used.
pub fn draw(canvas: &mut Canvas, app: &App, open: &OpenRun, area: Rect) -> u16 {
    let card = open.review.card(&app.locale);
    let at = |density| arrange(app, open, &card, area, density);
    let roomy = [
        Density::Airy,
        Density::Snug,
        Density::Tight,
        Density::Brief,
        Density::Terse,
    ]
    .into_iter()
    .map(at)
    .find(|arranged| arranged.height() <= area.height.into());
    let mut arranged = roomy.unwrap_or_else(|| at(Density::Bare));
    // A card that takes no approval may be cut; the details hold all of it.
    arranged.card.truncate(
        usize::from(area.height)
            .saturating_sub(arranged.below.len())
            .max(3),
    );

    canvas.targets = card
        .links
        .iter()
        .map(|link| link.path.as_deref().unwrap_or_default().to_owned())
        .collect();
    let top = Rect {
        height: (arranged.height() - arranged.below.len()).min(area.height.into()) as u16,
        ..area
    };
    if arranged.framed {
        canvas.frame(
            top,
            if open.pane == Pane::Card {
                card.tone
            } else {
                Tone::Muted
            },
            Row::default(),
            progress(open),
        );
    }
    canvas.rows(
        top.inner(if arranged.framed {
            Margin::new(2, 1)
        } else {
            Margin::new(1, 0)
        }),
        &arranged.card,
    );
    canvas.rows(
        Rect {
            y: top.bottom(),
            height: area.height - top.height,
            ..area
        }
        .inner(Margin::new(1, 0)),
        &arranged.below,
    );
    arranged.height().min(area.height.into()) as u16
}

pub fn mark(mark: Mark) -> (&'static str, Look) {
    match mark {
        Mark::Passed => ("✓", Tone::Good.into()),
        Mark::Skipped => ("-", Tone::Muted.into()),
        Mark::Current => ("●", Tone::Accent.bold()),
        Mark::Ahead => ("○", Tone::Muted.into()),
    }
}

fn progress(open: &OpenRun) -> Row {
    card::progress(&open.review.run)
        .into_iter()
        .fold(Row::default(), |row, (gate, state)| {
            let (sign, look) = mark(state);
            let gap = if row.is_empty() { "" } else { "  " };
            row.with(gap, Tone::Plain)
                .with(&format!("{sign} {gate}"), look)
        })
}

fn arrange(app: &App, open: &OpenRun, card: &Card, area: Rect, density: Density) -> Arranged {
    let framed = density < Density::Bare;
    let outer = usize::from(area.width).saturating_sub(2);
    let mut below = Vec::new();
    let report = card
        .report
        .iter()
        .map(|path| {
            app.locale
                .say(&say!("card-report", path = card::file_name(path)))
        })
        .flat_map(|report| {
            fit(
                Row::new(&report, Tone::Plain),
                &Row::new(" ", Tone::Plain),
                outer,
                density,
            )
        });
    for group in [
        report.collect(),
        notices(app, open, outer, density),
        lessons(app, open, outer, density),
        card.question
            .iter()
            .flat_map(|asked| question(asked, open, outer, density))
            .collect(),
    ] {
        if !group.is_empty() && density == Density::Airy {
            below.push(Row::default());
        }
        below.extend(group);
    }
    Arranged {
        framed,
        card: card_rows(
            card,
            if framed {
                outer.saturating_sub(2)
            } else {
                outer
            },
            density,
        ),
        below,
    }
}

fn fit(row: Row, lead: &Row, columns: usize, density: Density) -> Vec<Row> {
    if density == Density::Bare {
        vec![lead.clone().then(&row).cut(columns)]
    } else {
        row.hanging(lead, columns)
    }
}

fn card_rows(card: &Card, columns: usize, density: Density) -> Vec<Row> {
    let dot = Row::new(" · ", Tone::Muted);
    let title = Row::new(&card.step_title, Tone::Accent.bold())
        .then(&dot)
        .with(&card.run_title, Tone::Plain.bold())
        .then(&dot)
        .with(&card.run_id, Tone::Muted);
    let mut rows = fit(title, &Row::default(), columns, density);
    let mut links: Vec<Row> = Vec::new();
    for (link, number) in card.links.iter().zip(0..) {
        let look = if link.path.is_some() {
            Look {
                underline: true,
                link: Some(number),
                ..Tone::Accent.into()
            }
        } else {
            Tone::Muted.into()
        };
        match links.pop_if(|line| line.width() + dot.width() + text::width(&link.label) <= columns)
        {
            Some(line) => links.push(line.then(&dot).with(&link.label, look)),
            None => links.push(Row::new(&link.label, look)),
        }
    }
    rows.extend(links);
    rows.extend(
        Row::new(
            &card.state,
            Look {
                bold: card.question.is_some(),
                ..card.tone.into()
            },
        )
        .wrapped(columns),
    );
    for part in &card.parts {
        rows.extend((density < Density::Tight).then(Row::default));
        rows.push(Row::new(&part.title, Tone::Plain.bold()));
        rows.extend(
            part.value
                .iter()
                .map(|value| Row::new(value, Tone::Code.bold())),
        );
        rows.extend(Row::new(&part.text, Tone::Plain).wrapped(columns));
    }
    rows
}

pub fn notice_sign(notice: &Notice) -> Row {
    Row::new(
        if notice.tone == Tone::Warning {
            " ! "
        } else {
            " • "
        },
        notice.tone.bold(),
    )
}

fn notices(app: &App, open: &OpenRun, columns: usize, density: Density) -> Vec<Row> {
    let mut notices: Vec<_> = open
        .review
        .change_notice()
        .map(|phrase| Notice {
            tone: Tone::Warning,
            phrase,
        })
        .into_iter()
        .collect();
    // The remarks about earlier versions would only repeat that one.
    let telling =
        |notice: &Notice| open.review.changed().is_empty() || notice.tone == Tone::Warning;
    notices.extend(
        card::notices(&open.review, app.history.sent_back(&open.review.run))
            .into_iter()
            .filter(telling),
    );
    if !open.review.drafts().is_empty() {
        notices.push(Notice {
            tone: Tone::Accent,
            phrase: say!("notice-drafts", count = open.review.drafts().len()),
        });
    }
    let row = |notice: &Notice| Row::new(&app.locale.say(&notice.phrase), notice.tone);
    let more = |count: usize| {
        Row::new(
            &app.locale.say(&say!("notice-more", count = count)),
            Tone::Muted,
        )
    };
    match notices.as_slice() {
        [first, rest @ ..] if density >= Density::Terse => {
            vec![super::spread(
                notice_sign(first).then(&row(first)),
                &more(rest.len()),
                columns,
            )]
        }
        [first, rest @ ..] if density == Density::Brief && !rest.is_empty() => row(first)
            .with(" ", Tone::Plain)
            .then(&more(rest.len()))
            .hanging(&notice_sign(first), columns),
        all => all
            .iter()
            .flat_map(|notice| row(notice).hanging(&notice_sign(notice), columns))
            .collect(),
    }
}

fn lessons(app: &App, open: &OpenRun, columns: usize, density: Density) -> Vec<Row> {
    let all = &open.review.lessons;
    let Some(gate) = open
        .review
        .ready()
        .filter(|_| !all.is_empty() && density < Density::Bare)
    else {
        return Vec::new();
    };
    let shown = match density {
        Density::Airy => 5,
        Density::Snug | Density::Tight => 2,
        _ => 0,
    };
    let title = Row::new(" ", Tone::Plain).with(
        &app.locale.say(&say!("lessons-title", gate = gate)),
        Tone::Plain.bold(),
    );
    let more = app.locale.say(&say!(
        "lessons-more",
        count = all.len().saturating_sub(shown)
    ));
    let mut rows = vec![title.with(&format!(" {more}"), Tone::Muted).cut(columns)];
    for lesson in all.iter().take(shown) {
        let (lead, text) = (
            Row::new(" ", Tone::Plain).then(&super::lessons::tick(open, lesson)),
            Row::new(&lesson.text, Tone::Plain),
        );
        rows.extend(fit(
            text,
            &lead,
            columns,
            if density == Density::Tight {
                Density::Bare
            } else {
                density
            },
        ));
    }
    rows
}

fn question(question: &Question, open: &OpenRun, columns: usize, density: Density) -> Vec<Row> {
    let mut rows =
        Row::new(&question.text, Tone::Plain.bold()).hanging(&Row::new(" ", Tone::Plain), columns);
    let label_width = |offer: &Offer| {
        if let Offer::Open { label, .. } = offer {
            text::width(label)
        } else {
            0
        }
    };
    let widest = question.options.iter().map(label_width).max().unwrap_or(0);
    for ((offer, choice), number) in question.options.iter().zip(Choice::ALL).zip(1..) {
        match offer {
            Offer::Open { label, description } => {
                let chosen = open.highlight == Some(choice);
                let option = Row::new(&format!(" {number} "), Tone::Accent.bold())
                    .with(label, Tone::Plain.bold())
                    .padded(widest + 4);
                let option = if chosen {
                    option.restyled(|_| Look {
                        inverse: true,
                        ..Tone::Accent.bold()
                    })
                } else {
                    option
                };
                let lead = Row::new(if chosen { "›" } else { " " }, Tone::Accent.bold())
                    .then(&option)
                    .with(" ", Tone::Plain);
                rows.extend(fit(
                    Row::new(description, if chosen { Tone::Plain } else { Tone::Muted }),
                    &lead,
                    columns,
                    density,
                ));
            }
            Offer::Withheld(cause) => rows.extend(
                Row::new(cause, Tone::Warning).hanging(&Row::new("  - ", Tone::Muted), columns),
            ),
        }
    }
    rows
}
