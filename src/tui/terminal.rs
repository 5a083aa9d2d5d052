//! The real terminal: entering and leaving full screen, frames, links, and the other things it can be told.

use super::{grid::Grid, view::Canvas};
use crate::base::{output::Stream, text::harmless};
use base64::Engine;
use crossterm::{cursor, event, queue, terminal};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use ratatui::{layout::Position, style::Color};
use std::{
    env, io,
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

/// Where full screen is on. A panic or a signal must be able to restore the terminal from any thread.
static ACTIVE: Mutex<Option<Stream>> = Mutex::new(None);

pub fn restore() {
    let Some(stream) = ACTIVE.lock().unwrap_or_else(PoisonError::into_inner).take() else {
        return;
    };
    // What is still being typed, such as the rest of a held Enter, is not meant for the shell.
    crate::base::tty::discard_input();
    let _ = terminal::disable_raw_mode();
    let mut codes = b"\x1b[0m\x1b[?7h\x1b[23;0t".to_vec();
    let _ = queue!(
        codes,
        event::DisableMouseCapture,
        event::DisableBracketedPaste,
        terminal::LeaveAlternateScreen,
        cursor::Show
    );
    let _ = stream.write(&codes);
}

pub struct Terminal {
    stream: Stream,
    root: PathBuf,
    colours: bool,
    /// The Linux console prints some of the codes that other terminals act on or ignore.
    extras: bool,
    shown: Option<(Grid, Option<Position>)>,
}

impl Terminal {
    pub fn open(stream: Stream, root: &Path) -> io::Result<Terminal> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
                // A console that has lost one of its threads must not go on looking alive.
                crate::base::process::exit(1);
            }));
        });
        let colours = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut terminal = Terminal {
            stream,
            root: root.to_owned(),
            colours,
            extras: env::var_os("TERM").is_none_or(|name| name != "linux"),
            shown: None,
        };
        terminal.enter().map(|()| terminal)
    }

    /// Also after something else has used the terminal.
    pub fn enter(&mut self) -> io::Result<()> {
        restore();
        terminal::enable_raw_mode()?;
        *ACTIVE.lock().unwrap_or_else(PoisonError::into_inner) = Some(self.stream);
        self.shown = None;
        // Save the title. Without line wrap, a character wider than expected cannot shift the rows below.
        let mut codes = b"\x1b[22;0t".to_vec();
        queue!(
            codes,
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap
        )?;
        if cfg!(unix) {
            // Buttons and the wheel only: crossterm's own command would also report every movement.
            codes.extend(b"\x1b[?2004h\x1b[?1000h\x1b[?1006h");
        } else {
            queue!(codes, event::EnableMouseCapture)?;
        }
        self.stream.write(&codes)
    }

    /// The codes that turn the screen into `canvas`; none if it is that already.
    pub fn frame(&mut self, canvas: Canvas) -> io::Result<Vec<u8>> {
        let Canvas {
            mut cells,
            targets,
            links,
            cursor,
        } = canvas;
        if !self.colours {
            cells
                .content
                .iter_mut()
                .for_each(|cell| cell.fg = Color::Reset);
        }
        let mut grid = Grid::new(cells);
        // One sequence for each cell: only then is a link right whichever of its cells get redrawn.
        for (position, link) in links.into_iter().filter(|_| self.extras) {
            if let Some(path) = targets.get(usize::from(link)) {
                grid.link(position.into(), link, file_url(&self.root.join(path)));
            }
        }
        let mut codes = Vec::new();
        let before = self
            .shown
            .take()
            .filter(|(before, _)| before.size() == grid.size());
        if before
            .as_ref()
            .is_none_or(|(before, was)| *before != grid || *was != cursor)
        {
            queue!(codes, terminal::BeginSynchronizedUpdate, cursor::Hide)?;
            grid.paint(before.as_ref().map(|(before, _)| before), &mut codes)?;
            if let Some(Position { x, y }) = cursor {
                queue!(codes, cursor::MoveTo(x, y), cursor::Show)?;
            }
            queue!(codes, terminal::EndSynchronizedUpdate)?;
        }
        self.shown = Some((grid, cursor));
        Ok(codes)
    }

    pub fn write(&self, codes: &[u8]) -> io::Result<()> {
        // Another thread may have given the terminal back already.
        let given_back = ACTIVE
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_none();
        if codes.is_empty() || given_back {
            Ok(())
        } else {
            self.stream.write(codes)
        }
    }

    /// After a resize the terminal may have moved text, even if it ends at the same size.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    fn tell(&self, command: &str) -> io::Result<()> {
        if self.extras {
            self.write(format!("\x1b]{command}\x1b\\").as_bytes())
        } else {
            Ok(())
        }
    }

    pub fn set_title(&self, title: &str) -> io::Result<()> {
        self.tell(&format!("2;{}", harmless(title)))
    }

    pub fn alert(&self, text: &str) -> io::Result<()> {
        let text = harmless(text).replace(';', ",");
        let term = env::var("TERM").unwrap_or_default();
        // Some terminals know both codes and would notify twice.
        let knows_777 =
            env::var_os("VTE_VERSION").is_some() || term.contains("rxvt") || term.contains("foot");
        self.tell(&if knows_777 {
            format!("777;notify;gatecard;{text}")
        } else {
            format!("9;gatecard: {text}")
        })?;
        self.write(b"\x07")
    }

    pub fn copy(&self, text: &str) -> io::Result<()> {
        self.tell(&format!(
            "52;c;{}",
            base64::engine::general_purpose::STANDARD.encode(text)
        ))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn file_url(path: &Path) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'-')
        .remove(b'_')
        .remove(b'.')
        .remove(b'~')
        .remove(b':');
    if cfg!(windows) {
        format!(
            "file:///{}",
            percent_encode(
                path.to_string_lossy().replace('\\', "/").as_bytes(),
                RESERVED
            )
        )
    } else {
        format!(
            "file://{}",
            percent_encode(path.as_os_str().as_encoded_bytes(), RESERVED)
        )
    }
}
