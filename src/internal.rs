//! Entry points for this repository's own examples, tests and fuzz targets. They are no part of the public API.

use crate::{
    agdf,
    agent::host,
    base::text,
    demo::{self, Agent},
    diff::{Difference, Kind},
    export::{self, Theme},
    gate::Gate,
    locale::Locale,
    present::document::{Layout, Room, links},
    review::{Decider, trace::Trace},
    tui::{Screen, Script},
};
use ratatui::{buffer::Buffer, layout::Size};
use std::{
    io,
    path::Path,
    time::{Duration, SystemTime},
};

/// The time at which the pictures' demo project is written, in seconds since 1970.
const DEMO_TIME: u64 = 1_793_620_800;

/// A demo project in `folder`, with its clock at a fixed time.
pub(crate) fn demo_decider(folder: &Path, language: &str) -> io::Result<Decider> {
    let (locale, warnings) = Locale::choose(Some(language), None);
    let now = SystemTime::UNIX_EPOCH + Duration::from_secs(DEMO_TIME);
    let project = match demo::create(&folder.join(demo::NAME), &locale, now) {
        Ok(project) => project,
        Err(problem) => return Err(io::Error::other(locale.say(&problem))),
    };
    let state = folder.join("state");
    Ok(Decider::new(project, (locale, warnings), &state, None))
}

/// The pictures of `assets/`, by file name.
pub fn pictures() -> io::Result<Vec<(String, String)>> {
    let scratch = tempfile::tempdir()?;
    let german = demo_decider(&scratch.path().join("de"), "de")?;
    let mut pictures = vec![("card-de.svg".to_owned(), card_picture(&german))];
    pictures.extend(film_a_review(&demo_decider(scratch.path(), "en")?)?);
    let fresh = demo_decider(&scratch.path().join("code"), "en")?;
    let mut film = Film::new(&fresh);
    film.script.show(Screen::Code, &"free-shipping".into());
    film.script.press("}}");
    film.still("code");
    pictures.extend(film.pictures);
    let mut guided = demo_decider(&scratch.path().join("guide"), "en")?;
    guided.checks = vec![demo::check(&guided.project, &guided.locale)];
    pictures.extend(follow_the_guide(&guided)?);
    Ok(pictures)
}

/// Presses the keys that `docs/guide.md` names.
fn follow_the_guide(decider: &Decider) -> io::Result<Vec<(String, String)>> {
    let mut film = Film::new(decider);
    film.script.show(Screen::Card, &"wishlist".into());
    film.step_of_guide("", "card");
    film.step_of_guide("\t/fair number\r\x1bcHow many? Name a figure.", "note");
    film.script.press("\x132\r\x13");
    film.let_agent_answer()?;
    film.step_of_guide("", "round");
    film.step_of_guide("+d1\rUR", "confirm");

    let mut at_qa = Film::new(decider);
    at_qa.script.show(Screen::Card, &"free-shipping".into());
    at_qa.step_of_guide("", "qa");
    Ok([film.pictures, at_qa.pictures].concat())
}

fn card_picture(decider: &Decider) -> String {
    let mut script = Script::read_only(decider, Size::new(80, 24));
    script.show(Screen::Card, &demo::SHOWCASE.into());
    export::picture(&script.frame(), Theme::Dark)
}

/// Films a review. A design is read, sent back with two notes of which the agent ignores one, and approved.
fn film_a_review(decider: &Decider) -> io::Result<Vec<(String, String)>> {
    let mut film = Film::new(decider);
    film.scene("", 2500);
    film.still("inbox");
    film.scene("\r", 4000);
    film.still("card");

    film.scene("/kept for ever\r", 1800);
    film.scene(
        "\x1bcThese files hold addresses. Delete them after 30 days.",
        2500,
    );
    film.scene("\x13", 2000);
    film.still("reader");
    film.scene("/accounting role\r\x1bcMay auditors export too?", 2000);
    film.scene("\x13", 1200);
    film.scene("2", 1200);
    film.scene("\r", 1800);
    film.scene("\x13", 2000);
    film.let_agent_answer()?;
    film.scene("", 5000);
    film.still("notes");
    film.scene("-", 1500);
    film.scene("+", 2500);
    film.scene("r1", 1500);
    film.scene("\r", 3000);
    film.scene("SD", 1500);
    film.scene("\r", 2500);
    film.let_agent_answer()?;
    film.scene("\x1b\r", 3000);

    let animation = export::animation(&film.frames, Theme::Dark);
    film.pictures.push(("review.svg".to_owned(), animation));
    Ok(film.pictures)
}

/// A console that is driven by keys, with what it has shown so far.
struct Film<'a> {
    decider: &'a Decider,
    script: Script<'a>,
    /// The frames, each with the milliseconds for which it is shown.
    frames: Vec<(Buffer, u32)>,
    pictures: Vec<(String, String)>,
}

impl<'a> Film<'a> {
    fn new(decider: &'a Decider) -> Film<'a> {
        let mut script = Script::live(decider, Size::new(124, 30));
        script.show(Screen::Inbox, &demo::SHOWCASE.into());
        Film {
            decider,
            script,
            frames: Vec::new(),
            pictures: Vec::new(),
        }
    }

    fn scene(&mut self, keys: &str, milliseconds: u32) {
        self.script.press(keys);
        self.frames.push((self.script.frame(), milliseconds));
    }

    fn still(&mut self, name: &str) {
        for (theme, suffix) in [(Theme::Dark, "dark"), (Theme::Light, "light")] {
            let picture = export::picture(&self.script.frame(), theme);
            self.pictures
                .push((format!("{name}-{suffix}.svg"), picture));
        }
    }

    fn step_of_guide(&mut self, keys: &str, name: &str) {
        self.script.press(keys);
        let picture = export::picture(&self.script.frame(), Theme::Dark);
        self.pictures.push((format!("guide-{name}.svg"), picture));
    }

    fn let_agent_answer(&mut self) -> io::Result<()> {
        let agent = Agent::new(&self.decider.project, &self.decider.locale);
        if let Err(problem) = agent.answer(&self.decider.store) {
            return Err(io::Error::other(self.decider.locale.say(&problem)));
        }
        self.script.reload();
        Ok(())
    }
}

/// Reads `bytes` as a run file of any version, and approves it in memory if it is ready. It must not panic.
pub fn exercise_run(bytes: &[u8]) {
    agdf::exercise(bytes);
}

/// Gives `bytes` to the parsers of settings, receipts, signers, Git's listings and links, the history,
/// a terminal's replies and a host's events and settings. None must panic.
pub fn exercise_small_parsers(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    crate::config::exercise(&text);
    crate::signing::exercise(bytes);
    crate::code::exercise(bytes);
    crate::code::exercise_worktrees(bytes);
    crate::store::exercise(bytes);
    crate::tui::exercise(bytes);
    host::install::exercise(&text);
    crate::agent::replies::exercise(&text);
    if let Some(event) = host::Event::read(bytes, None) {
        let _ = (event.kind(), event.prompt(), event.conversation_id());
        host::Host::of(&event, None);
    }
}

/// Lays `bytes` out as Markdown. It must not panic, overflow the width, or let a control character through.
pub fn exercise_markdown(bytes: &[u8], columns: usize) {
    let text = text::canonical(bytes);
    for line in Layout::rendered("a.md", &text, Room::wrapping(columns)).lines {
        let shown = line.row.text();
        assert!(!shown.contains(char::is_control), "{shown:?}");
        assert!(
            !shown.is_ascii() || line.row.width() <= columns,
            "{shown:?}"
        );
    }
    let (old, new) = text.split_at(text.floor_char_boundary(text.len() / 2));
    Difference::new(old, new, Kind::Prose);
    crate::review::agents_questions::in_text(&text);
    crate::present::checks::output_rows(&text);
    links::find(&text, &(0..text.len()));
    let mut trace = Trace::of_texts(
        [
            (Some(Gate::Prd), "PRD.md", old),
            (Some(Gate::Tp), "TP.md", &*text),
            (Some(Gate::Qa), "QA.md", new),
        ],
        Some("QA.md"),
    );
    trace.add_report(2, new);
    crate::review::report::Report::in_text(&"QA.md".into(), &text);
    crate::present::trace::warnings(&trace);
}
