//! `show`: the card as text, or a screen as text or as a picture. It reads only.

use super::{
    args::ShowOptions,
    exit::{Abort, Code, CommandResult},
    print,
    settings::Settings,
};
use crate::{
    base::{
        files,
        output::{self, Stream},
        say,
    },
    export::{self, PictureFormat, Theme},
    locale::Locale,
    model::{RunId, Situation},
    plain,
    present::{
        answers, card,
        code::{self, Arrangement, PageOptions, ScopeChoice, ShownCode},
        document::{Layout, Room},
        last_message, notes, trace,
    },
    project::{Catalog, Project, Run, Selection},
    review::{CodeState, Decider, Inspection, Span},
    tui::{Screen, Script},
};
use ratatui::{buffer::Buffer, layout::Size};
use std::{collections::BTreeSet, path::Path, sync::Arc};

const LARGEST: Size = Size::new(500, 200);

pub fn show(decider: &Arc<Decider>, settings: &Settings, options: &ShowOptions) -> CommandResult {
    let Some(size) = parse_size(&options.size) else {
        let largest = LARGEST.to_string();
        let problem = say!("show-size", size = &options.size, largest = largest);
        return Err(Abort::usage(problem));
    };
    let picture = options.output.as_deref().map(Picture::at).transpose()?;
    decider.check_code_wish().map_err(Abort::usage)?;
    let has_scope = options.since_review || options.commit.is_some();
    let asked = settings.screen.or(has_scope.then_some(Screen::Code));
    if has_scope && asked != Some(Screen::Code) {
        return Err(Abort::usage(say!("show-scope-is-code")));
    }
    if settings.all && !matches!(asked, None | Some(Screen::Inbox)) {
        return Err(Abort::usage(say!("all-not-here")));
    }
    let catalog = match Catalog::read(&decider.project) {
        Err(_) if settings.all => Catalog::default(),
        catalog => catalog?,
    };
    print::warnings(decider.warnings.clone(), &decider.locale);
    let selection = catalog.select(settings.run.as_ref());

    let is_printed_whole = |screen: &Screen| match screen {
        Screen::Trace | Screen::Notes | Screen::Code | Screen::Agent => picture.is_none(),
        Screen::Changes => options.json,
        Screen::Card | Screen::Inbox | Screen::Reader => false,
    };
    if let Some(screen) = asked.filter(is_printed_whole) {
        let inspection = inspect(decider, &catalog, only_run(decider, selection)?, screen);
        let page = PageOptions {
            scope: scope(decider, &inspection, options)?,
            ..PageOptions::default()
        };
        if options.json {
            output::json(page_as_json(screen, &inspection, &page, &decider.locale))?;
        } else {
            let page = whole_page(
                screen,
                &inspection,
                &page,
                &decider.locale,
                size.width.into(),
            );
            print_whole(&page)?;
        }
        return Ok(Code::Success);
    }
    if options.json {
        return Err(Abort::usage(say!("show-no-json")));
    }
    if picture.is_none() && asked.is_none() && !settings.all {
        print_card(decider, &catalog, &only_run(decider, selection)?.situation)?;
        return Ok(Code::Success);
    }

    let inbox_will_do = settings.run.is_none() && matches!(asked, None | Some(Screen::Inbox));
    let (screen, run_id) = match selection {
        _ if settings.all => (Screen::Inbox, &settings.run.clone().unwrap_or_default()),
        Selection::Several(_) | Selection::Nothing(_) if inbox_will_do => {
            (Screen::Inbox, &RunId::default())
        }
        _ => {
            let run = only_run(decider, selection)?;
            (asked.unwrap_or(Screen::Card), run.id())
        }
    };
    let mut script = Script::read_only(decider, size);
    script.use_keys(settings.looks.keymap.clone());
    if screen == Screen::Inbox {
        script.add(settings.workspace(decider, Span::Repository).survey());
    }
    script.show(screen, run_id);
    if let Some(inspection) = script.inspection().filter(|_| screen == Screen::Code) {
        script.look_at(scope(decider, inspection, options)?);
    }
    match picture {
        Some(picture) => picture.write(&script.frame(), options.theme, &decider.project)?,
        None => Stream::Output.lines(export::text(&script.frame()))?,
    }
    Ok(Code::Success)
}

/// Reads a run for a page that is printed whole.
fn inspect(decider: &Decider, catalog: &Catalog, run: &Run, screen: Screen) -> Inspection {
    let history = decider.store.history();
    let mut inspection = decider.open(run.id(), &catalog.surroundings, &history);
    if screen == Screen::Code
        || inspection.awaits_code() && screen != Screen::Agent && screen != Screen::Notes
    {
        inspection.set_code(decider.read_code(&inspection.run, &history));
    }
    let problems = history.problem.iter().chain(&inspection.state_problems);
    print::warnings(problems.cloned(), &decider.locale);
    inspection
}

fn scope(
    decider: &Decider,
    inspection: &Inspection,
    options: &ShowOptions,
) -> Result<ScopeChoice, Abort> {
    match (&options.commit, inspection.code.view()) {
        (Some(name), Some(view)) => {
            let diff = decider
                .commit_diff(name, &inspection.run, view)
                .map_err(Abort::usage)?;
            Ok(ScopeChoice::Commit(Arc::new(diff)))
        }
        _ if options.since_review => Ok(ScopeChoice::SinceReview),
        _ => Ok(ScopeChoice::Whole),
    }
}

/// Parses a size, or returns `None` unless it reads like `100x30` and is of a size that can be drawn.
fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X'])?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?);
    let fits = size.width <= LARGEST.width && size.height <= LARGEST.height;
    (fits && size.width > 0 && size.height > 0).then_some(size)
}

/// Returns the selected run. Where there are several, it lists them and fails.
fn only_run<'a>(decider: &Decider, selection: Selection<'a>) -> Result<&'a Run, Abort> {
    match selection {
        Selection::One(run) => Ok(run),
        Selection::Nothing(cause) => Err(Abort::nothing_to_decide(cause)),
        Selection::Several(runs) => {
            let choices = plain::choice_lines(&runs, "gatecard show", &decider.observer());
            Stream::Output.lines(choices)?;
            Err(Abort::nothing_to_decide(say!("select-name-one")))
        }
    }
}

fn page_as_json(
    screen: Screen,
    inspection: &Inspection,
    options: &PageOptions,
    locale: &Locale,
) -> serde_json::Value {
    match screen {
        Screen::Agent => last_message::json(inspection),
        Screen::Changes => answers::json(inspection),
        Screen::Notes => notes::json(&inspection.notes, inspection.round()),
        Screen::Code => match &inspection.code {
            CodeState::Absent(cause) | CodeState::Unreadable(cause) => code::json(
                None,
                Some(locale.say(cause)),
                &inspection.check_results(&inspection.code),
            ),
            _ => code::json(
                ShownCode::new(inspection, options),
                None,
                &inspection.check_results(&inspection.code),
            ),
        },
        _ => trace::json(inspection),
    }
}

fn whole_page(
    screen: Screen,
    inspection: &Inspection,
    options: &PageOptions,
    locale: &Locale,
    columns: usize,
) -> Layout {
    match screen {
        Screen::Notes => {
            let notes = card::notes_in_order(inspection, &BTreeSet::new());
            card::notes_page(inspection, notes, locale, columns)
        }
        Screen::Code => {
            let page = code::Page {
                review: inspection,
                options,
                arrangement: Arrangement::Printed,
                locale,
                room: Room::wrapping(columns),
            };
            page.lay_out(usize::MAX, &mut code::LaidOutFiles::default())
                .0
        }
        Screen::Agent => last_message::page(inspection, locale, columns),
        _ => trace::page(inspection, locale, columns),
    }
}

fn print_whole(page: &Layout) -> std::io::Result<()> {
    let rows = (0..page.lines.len()).map(|at| page.numbered(at, 0).then(&page.lines[at].row));
    Stream::Output.lines(rows.map(|row| row.text().trim_end().to_owned()))
}

fn print_card(decider: &Decider, catalog: &Catalog, run: &Situation) -> Result<(), Abort> {
    let history = decider.store.history();
    let mut inspection = decider.open(&run.id, &catalog.surroundings, &history);
    if inspection.awaits_code() {
        inspection.set_code(decider.read_code(&inspection.run, &history));
    }
    let lines = plain::card_lines(&decider.observer(), &inspection, &history, None);
    Ok(Stream::Output.lines(lines)?)
}

/// The file that `--output` names.
struct Picture<'a> {
    path: &'a Path,
    format: PictureFormat,
}

impl Picture<'_> {
    fn at(path: &Path) -> Result<Picture<'_>, Abort> {
        let format = PictureFormat::of(path).map_err(Abort::usage)?;
        Ok(Picture { path, format })
    }

    fn write(self, frame: &Buffer, theme: Theme, project: &Project) -> Result<(), Abort> {
        project.keep_out(self.path).map_err(Abort::usage)?;
        let unwritable = |error| files::unwritable(self.path, &error);
        let bytes = self.format.render(frame, theme).map_err(unwritable)?;
        files::replace(self.path, &bytes).map_err(unwritable)?;
        Ok(())
    }
}
