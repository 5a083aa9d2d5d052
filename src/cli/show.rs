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
    model::RunId,
    plain,
    present::{
        document::Layout,
        trace::{self, Trace},
    },
    project::{Catalog, Project, Run, Selection},
    review::Decider,
    tui::{Screen, Script},
};
use ratatui::{buffer::Buffer, layout::Size};
use std::path::Path;

const LARGEST: Size = Size::new(500, 200);

pub fn show(decider: &Decider, settings: &Settings, options: &ShowOptions) -> CommandResult {
    let Some(size) = parse_size(&options.size) else {
        let problem = say!(
            "show-size",
            size = &options.size,
            largest = LARGEST.to_string()
        );
        return Err(Abort::usage(problem));
    };
    let picture = match &options.output {
        Some(path) => Some(Picture::at(path)?),
        None => None,
    };
    let catalog = Catalog::read(&decider.project)?;
    print::warnings(decider.warnings.clone(), &decider.locale);
    let selection = catalog.select(settings.run.as_ref());

    if picture.is_none() && settings.screen == Some(Screen::Trace) {
        let run = decider
            .project
            .open(&only_run(decider, selection)?.id, &catalog.surroundings);
        let trace = Trace::new(&run);
        if options.json {
            output::json(trace::json(&trace))?;
        } else {
            print_whole(&trace::page(&trace, &decider.locale, size.width.into()))?;
        }
        return Ok(Code::Success);
    }
    if options.json {
        return Err(Abort::usage(say!("show-no-json")));
    }
    if picture.is_none() && settings.screen.is_none() {
        print_card(decider, &catalog, only_run(decider, selection)?)?;
        return Ok(Code::Success);
    }

    let inbox_will_do =
        settings.run.is_none() && matches!(settings.screen, None | Some(Screen::Inbox));
    let (screen, run_id) = match selection {
        Selection::Several(_) | Selection::Nothing(_) if inbox_will_do => {
            (Screen::Inbox, &RunId::default())
        }
        _ => {
            let run = only_run(decider, selection)?;
            (settings.screen.unwrap_or(Screen::Card), &run.id)
        }
    };
    let mut script = Script::read_only(decider, size);
    script.show(screen, run_id);
    match picture {
        Some(picture) => picture.write(&script.frame(), options.theme, &decider.project)?,
        None => Stream::Output.lines(export::text(&script.frame()))?,
    }
    Ok(Code::Success)
}

/// `None` unless it reads like `100x30` and is of a size that can be drawn.
fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X'])?;
    match (width.parse(), height.parse()) {
        (Ok(width @ 1..), Ok(height @ 1..))
            if width <= LARGEST.width && height <= LARGEST.height =>
        {
            Some(Size::new(width, height))
        }
        _ => None,
    }
}

/// Where there are several, it lists them before it gives up.
fn only_run<'a>(decider: &Decider, selection: Selection<'a>) -> Result<&'a Run, Abort> {
    match selection {
        Selection::One(run) => Ok(run),
        Selection::Nothing(cause) => Err(Abort::nothing_to_decide(cause)),
        Selection::Several(runs) => {
            Stream::Output.lines(plain::choice_lines(&runs, "gatecard show", decider))?;
            Err(Abort::nothing_to_decide(say!("select-name-one")))
        }
    }
}

fn print_whole(page: &Layout) -> std::io::Result<()> {
    Stream::Output.lines(page.lines.iter().map(|line| line.row.text().trim_end()))
}

fn print_card(decider: &Decider, catalog: &Catalog, run: &Run) -> Result<(), Abort> {
    let history = decider.store.history();
    let inspection = decider.open(&run.id, &catalog.surroundings, &history);
    Stream::Output.lines(plain::card_lines(decider, &inspection, &history))?;
    Ok(())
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
