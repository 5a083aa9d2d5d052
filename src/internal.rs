//! Entry points for this repository's own examples, tests and fuzz targets. They are no part of the public API.

use crate::{
    agdf,
    base::text,
    demo::{self, Agent},
    export::{self, Theme},
    locale::Locale,
    present::document::{Layout, diff},
    review::Decider,
    tui::{Screen, Script},
};
use ratatui::layout::Size;
use std::{
    io,
    path::Path,
    time::{Duration, SystemTime},
};

/// A demo project in `folder`, with its clock at a fixed time.
pub(crate) fn demo_decider(folder: &Path, language: &str) -> io::Result<Decider> {
    let (locale, warnings) = Locale::choose(Some(language), None);
    let project = demo::create(
        &folder.join(demo::NAME),
        &locale,
        SystemTime::UNIX_EPOCH + Duration::from_secs(1_793_620_800),
    );
    let project = project.map_err(|problem| io::Error::other(locale.say(&problem)))?;
    Ok(Decider::new(
        project,
        (locale, warnings),
        &folder.join("state"),
        None,
    ))
}

/// The pictures of `assets/`, by file name.
pub fn pictures() -> io::Result<Vec<(String, String)>> {
    let mut pictures = Vec::new();
    let scratch = tempfile::tempdir()?;
    let german = demo_decider(&scratch.path().join("de"), "de")?;
    let mut script = Script::read_only(&german, Size::new(80, 24));
    script.show(Screen::Card, &demo::SHOWCASE.into());
    pictures.push((
        "card-de.svg".to_owned(),
        export::picture(&script.frame(), Theme::Dark),
    ));

    let decider = demo_decider(scratch.path(), "en")?;
    let mut script = Script::live(&decider, Size::new(124, 30));
    let mut frames = Vec::new();
    let mut scene = |script: &mut Script, keys: &str, milliseconds: u32, still: Option<&str>| {
        script.press(keys);
        frames.push((script.frame(), milliseconds));
        for (theme, suffix) in [(Theme::Dark, "dark"), (Theme::Light, "light")] {
            pictures.extend(still.map(|name| {
                (
                    format!("{name}-{suffix}.svg"),
                    export::picture(&script.frame(), theme),
                )
            }));
        }
    };
    let agent_answers = |script: &mut Script| {
        Agent::new(&decider.project, &decider.locale).answer(&decider.store.history());
        script.reload();
    };
    script.show(Screen::Inbox, &demo::SHOWCASE.into());
    scene(&mut script, "", 2500, Some("inbox"));
    scene(&mut script, "\r", 4000, Some("card"));
    scene(&mut script, "/kept for ever\r", 1800, None);
    scene(
        &mut script,
        "\x1bcThese files hold addresses. Delete them after 30 days.",
        2500,
        None,
    );
    scene(&mut script, "\x13", 2000, Some("reader"));
    scene(&mut script, "2", 1200, None);
    scene(&mut script, "\r", 1800, None);
    scene(&mut script, "\x13", 2000, None);
    agent_answers(&mut script);
    scene(&mut script, "d", 4500, Some("changes"));
    scene(&mut script, "r1", 1500, None);
    scene(&mut script, "\r", 1800, None);
    scene(&mut script, "SD", 1500, None);
    scene(&mut script, "\r", 2500, None);
    agent_answers(&mut script);
    scene(&mut script, "\x1b\r", 3000, None);
    pictures.push((
        "review.svg".to_owned(),
        export::animation(&frames, Theme::Dark),
    ));
    Ok(pictures)
}

/// Reads `bytes` as a run file of any version, and approves it in memory if it is ready. It must not panic.
pub fn exercise_run(bytes: &[u8]) {
    agdf::exercise(bytes);
}

/// Lays `bytes` out as Markdown. It must not panic, overflow the width, or let a control character through.
pub fn exercise_markdown(bytes: &[u8], columns: usize) {
    let text = text::canonical(bytes);
    for line in Layout::rendered(&text, columns).lines {
        assert!(
            !line.row.text().contains(char::is_control),
            "{:?}",
            line.row.text()
        );
        assert!(
            !line.row.text().is_ascii() || line.row.width() <= columns,
            "{:?}",
            line.row.text()
        );
    }
    let (old, new) = text.split_at(text.floor_char_boundary(text.len() / 2));
    diff::hunks(old, new);
}
