//! `show`: the card as text, or a screen as text or as a picture. It reads only.

use super::{Done, NOTHING_TO_DECIDE, Stop, USAGE, args::Show, warn};
use crate::{
    base::{files, output::Stream, say},
    export::{self, PictureFormat},
    model::RunId,
    plain,
    project::{Catalog, Selection},
    review::Decider,
    tui::{Screen, Script},
};

pub fn show(decider: &Decider, named: Option<&RunId>, options: &Show) -> Done {
    let size = options.size().map_err(|problem| Stop(USAGE, problem))?;
    let picture = options
        .output
        .as_deref()
        .map(|path| {
            PictureFormat::of(path)
                .map(|kind| (path, kind))
                .map_err(|problem| Stop(USAGE, problem))
        })
        .transpose()?;
    let catalog = Catalog::read(&decider.project)?;
    warn(decider.warnings.iter().cloned(), &decider.locale);
    let as_screen = picture.is_some() || options.screen.is_some();
    let (screen, id) = match (catalog.select(named), options.screen) {
        (Selection::One(run), screen) => (screen.unwrap_or(Screen::Card), &run.id),
        (_, None | Some(Screen::Inbox)) if as_screen && named.is_none() => {
            (Screen::Inbox, &RunId::default())
        }
        (Selection::Nothing(cause), _) => return Err(Stop(NOTHING_TO_DECIDE, cause)),
        (Selection::Several(runs), _) => {
            Stream::Output.lines(plain::choice_lines(&runs, "gatecard show", decider))?;
            return Err(Stop(NOTHING_TO_DECIDE, say!("select-name-one")));
        }
    };
    if !as_screen {
        let history = decider.store.history();
        return Ok(Stream::Output
            .lines(plain::card_lines(
                decider,
                &decider.open(id, &catalog.surroundings, &history),
                &history,
            ))
            .map(|()| 0)?);
    }
    let mut script = Script::read_only(decider, size);
    script.show(screen, id);
    let Some((path, kind)) = picture else {
        return Ok(Stream::Output
            .lines(export::text(&script.frame()))
            .map(|()| 0)?);
    };
    decider
        .project
        .keep_out(path)
        .map_err(|problem| Stop(USAGE, problem))?;
    let written = kind
        .render(&script.frame(), options.theme)
        .and_then(|bytes| files::replace(path, &bytes));
    Ok(written
        .map(|()| 0)
        .map_err(|error| files::unwritable(path, &error))?)
}
