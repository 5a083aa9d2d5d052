//! Chooses how a question is put, in full screen or in plain text, and puts it.

use super::{
    exit::Abort,
    print::{self, OutputFormat},
    settings::{Settings, TerminalSettings},
};
use crate::{
    base::{Phrase, output::Stream, say},
    model::{Checkout, RunId},
    plain::Plain,
    project::Selection,
    review::{Asked, Decider, Workspace},
    tui::{self, Exit, Mode, Screen},
};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    io::{self, IsTerminal},
    sync::Arc,
};

/// What became of the full screen, in AGDF's words. It is reported and never stored.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HowAsked {
    Presented,
    UnavailableBeforeInvocation,
    AttemptedNotApplied,
    /// There is no terminal, so nobody may be there to answer.
    UnsafeToWait,
}

/// Where and how a person can be asked.
pub struct FrontEnd {
    /// The stream that the person reads.
    pub stream: Stream,
    pub format: OutputFormat,
    pub how_asked: HowAsked,
    /// Why there is no full screen.
    pub plain_because: Option<Phrase>,
    notify: bool,
    screen: Option<Screen>,
    looks: tui::Looks,
}

impl FrontEnd {
    pub fn find(settings: &Settings, format: OutputFormat) -> FrontEnd {
        let (stream, how_asked, plain_because) = match find_terminal(format) {
            Some(stream) => match reason_for_plain(&settings.terminal) {
                Some(reason) => (stream, HowAsked::UnavailableBeforeInvocation, Some(reason)),
                None => (stream, HowAsked::Presented, None),
            },
            None => {
                let stream = match format {
                    OutputFormat::Text => Stream::Output,
                    OutputFormat::Json => Stream::Error,
                };
                let reason = say!("plain-because-no-terminal");
                (stream, HowAsked::UnsafeToWait, Some(reason))
            }
        };
        FrontEnd {
            stream,
            format,
            how_asked,
            plain_because,
            notify: settings.terminal.notify,
            screen: settings.screen,
            looks: settings.looks.clone(),
        }
    }

    pub fn is_attended(&self) -> bool {
        self.how_asked != HowAsked::UnsafeToWait
    }

    /// Notes that the full screen will not be tried.
    pub fn forgo_full_screen(&mut self) {
        if self.how_asked == HowAsked::Presented {
            self.how_asked = HowAsked::UnavailableBeforeInvocation;
        }
    }

    /// Runs the full screen. Returns `None` if the question has to be put in plain text, from the start or
    /// because full screen failed.
    pub fn full_screen(
        &mut self,
        workspace: &Arc<Workspace>,
        mode: Mode,
        run: Option<RunId>,
    ) -> Option<Exit> {
        if self.plain_because.is_some() {
            return None;
        }
        let options = tui::Options {
            mode,
            run,
            stream: self.stream,
            notify: self.notify,
            screen: self.screen,
            looks: self.looks.clone(),
        };
        match tui::run(workspace, options) {
            Ok(exit) => Some(exit),
            Err(_) => {
                self.how_asked = HowAsked::AttemptedNotApplied;
                self.plain_because = Some(say!("plain-because-failed"));
                None
            }
        }
    }

    /// Says, once, why the text is plain.
    pub fn plain(
        &mut self,
        decider: &Decider,
        selection: Selection,
        labels: &BTreeMap<Checkout, String>,
    ) -> Result<Asked, Abort> {
        if let Some(reason) = self.plain_because.take() {
            print::warnings(decider.warnings.clone(), &decider.locale);
            self.stream.lines([&decider.locale.say(&reason), ""])?;
        }
        let plain = Plain {
            decider,
            stream: self.stream,
            attended: self.is_attended(),
            labels,
        };
        Ok(plain.ask(selection)?)
    }
}

/// The stream that leads to a person who can also type. JSON keeps standard output to itself.
fn find_terminal(format: OutputFormat) -> Option<Stream> {
    if !io::stdin().is_terminal() {
        None
    } else if format == OutputFormat::Text && Stream::Output.is_terminal() {
        Some(Stream::Output)
    } else if Stream::Error.is_terminal() {
        Some(Stream::Error)
    } else {
        None
    }
}

fn reason_for_plain(terminal: &TerminalSettings) -> Option<Phrase> {
    if terminal.plain_asked {
        Some(say!("plain-because-asked"))
    } else if !Stream::Output.is_terminal() {
        Some(say!("plain-because-redirected"))
    } else if terminal.dumb {
        Some(say!("plain-because-dumb"))
    } else {
        None
    }
}
