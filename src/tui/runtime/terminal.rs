//! The real terminal: entering and leaving full screen, frames, links, and the other things it can
//! be told.

use super::grid::Grid;
use crate::{
    base::{
        output::Stream,
        palette::{self, Backdrop, Colours},
        process,
        sync::lock,
        text::{Band, harmless},
        tty,
    },
    tui::view::{Canvas, LinkTarget},
};
use base64::Engine;
use crossterm::{cursor, event, queue, terminal};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use ratatui::{
    layout::{Position, Size},
    style::{Color, Modifier},
};
use std::{
    env, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once},
};

const SAVE_TITLE: &[u8] = b"\x1b[22;0t";
/// Plain colours, line wrap, and the title that was saved.
const RESET: &[u8] = b"\x1b[0m\x1b[?7h\x1b[23;0t";
/// Buttons and the wheel only: crossterm's own command would also report every movement.
const REPORT_BUTTONS: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const REPORT_PASTES: &[u8] = b"\x1b[?2004h";

struct FullScreen {
    stream: Stream,
    has_mouse: bool,
}

/// Where full screen is on. A panic or a signal must be able to restore the terminal from any
/// thread.
fn active() -> MutexGuard<'static, Option<FullScreen>> {
    static ACTIVE: Mutex<Option<FullScreen>> = Mutex::new(None);
    lock(&ACTIVE)
}

pub fn size() -> io::Result<Size> {
    let (width, height) = tty::size()?;
    Ok(Size::new(width, height))
}

pub fn restore() {
    let Some(FullScreen { stream, has_mouse }) = active().take() else {
        return;
    };
    // What is still being typed, such as the rest of a held Enter, is not meant for the shell.
    tty::discard_input();
    // These steps fail when the terminal is gone, and then there is nowhere to say so.
    let mut codes = RESET.to_vec();
    // On Windows this puts back the mode from before the mouse was taken, which is raw. So it comes first.
    if has_mouse {
        let _ = queue!(codes, event::DisableMouseCapture);
    }
    let _ = terminal::disable_raw_mode();
    if cfg!(unix) {
        let _ = queue!(codes, event::DisableBracketedPaste);
    }
    let _ = queue!(codes, terminal::LeaveAlternateScreen, cursor::Show);
    let _ = stream.write(&codes);
}

fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        // A console that has lost one of its threads must not go on looking alive.
        process::exit(1);
    }));
}

#[derive(PartialEq)]
struct Frame {
    grid: Grid,
    cursor: Option<Position>,
}

pub struct Terminal {
    pub stream: Stream,
    /// The checkout that links lead into.
    pub root: PathBuf,
    takes_mouse: bool,
    own_colours: Colours,
    /// The person's own colours, and for the rest those that suit this terminal.
    colours: Colours,
    has_colours: bool,
    has_true_colour: bool,
    /// The Linux console prints some of the codes that other terminals act on or ignore.
    takes_extra_codes: bool,
    shown: Option<Frame>,
}

impl Terminal {
    pub fn open(
        stream: Stream,
        root: &Path,
        takes_mouse: bool,
        colours: Colours,
    ) -> io::Result<Terminal> {
        static HOOK: Once = Once::new();
        HOOK.call_once(restore_on_panic);
        let mut terminal = Terminal {
            stream,
            root: root.to_owned(),
            takes_mouse,
            own_colours: colours,
            colours: Colours::default(),
            has_colours: env::var_os("NO_COLOR").unwrap_or_default().is_empty(),
            has_true_colour: matches!(env::var("COLORTERM").as_deref(), Ok("truecolor" | "24bit"))
                || env::var_os("WT_SESSION").is_some(),
            takes_extra_codes: env::var_os("TERM").unwrap_or_default() != "linux",
            shown: None,
        };
        terminal.set_background(None);
        terminal.enter()?;
        Ok(terminal)
    }

    /// Asks for the background. The answer comes in with the keys, if the terminal gives one.
    pub fn ask_for_background(&self) -> io::Result<()> {
        if self.has_colours && cfg!(unix) {
            self.tell("11;?")?;
        }
        Ok(())
    }

    pub fn set_background(&mut self, background: Option<[u8; 3]>) {
        let backdrop = Backdrop {
            has_true_colour: self.has_true_colour,
            background,
        };
        self.colours = self.own_colours.clone().or(backdrop.colours());
    }

    /// Enters full screen, also after something else has used the terminal.
    pub fn enter(&mut self) -> io::Result<()> {
        restore();
        terminal::enable_raw_mode()?;
        *active() = Some(FullScreen {
            stream: self.stream,
            has_mouse: self.takes_mouse,
        });
        self.shown = None;
        let mut codes = SAVE_TITLE.to_vec();
        // Without line wrap, a character wider than expected cannot shift the rows below.
        queue!(
            codes,
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap
        )?;
        if cfg!(unix) {
            codes.extend(REPORT_PASTES);
        }
        if self.takes_mouse && cfg!(unix) {
            codes.extend(REPORT_BUTTONS);
        } else if self.takes_mouse {
            queue!(codes, event::EnableMouseCapture)?;
        }
        self.stream.write(&codes)
    }

    /// The codes that turn the screen into `canvas`; none if it is that already.
    pub fn codes_for(&mut self, canvas: Canvas) -> io::Result<Vec<u8>> {
        let frame = self.frame(canvas);
        let mut codes = Vec::new();
        let before = match &self.shown {
            Some(shown) if *shown == frame => return Ok(codes),
            Some(shown) if shown.grid.size() == frame.grid.size() => Some(&shown.grid),
            _ => None,
        };
        queue!(codes, terminal::BeginSynchronizedUpdate, cursor::Hide)?;
        frame.grid.paint(before, &mut codes)?;
        if let Some(Position { x, y }) = frame.cursor {
            queue!(codes, cursor::MoveTo(x, y), cursor::Show)?;
        }
        queue!(codes, terminal::EndSynchronizedUpdate)?;
        self.shown = Some(frame);
        Ok(codes)
    }

    /// Returns as much of `canvas` as this terminal can show.
    fn frame(&self, mut canvas: Canvas) -> Frame {
        if !self.has_colours {
            for cell in &mut canvas.cells.content {
                let stands_out = [Band::Cursor, Band::AddedWords, Band::RemovedWords];
                if stands_out
                    .iter()
                    .any(|band| cell.bg == palette::band(*band).terminal)
                {
                    cell.modifier.toggle(Modifier::REVERSED);
                }
                if let Color::Rgb(red, green, blue) = cell.fg {
                    cell.set_char(palette::shade([red, green, blue]));
                }
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
        }
        for cell in &mut canvas.cells.content {
            for colour in [&mut cell.fg, &mut cell.bg] {
                *colour = match *colour {
                    Color::Reset => continue,
                    Color::Rgb(red, green, blue) if !self.has_true_colour => {
                        palette::among_256([red, green, blue])
                    }
                    usual => self.colours.in_place_of(usual),
                };
            }
        }
        if !self.takes_extra_codes {
            canvas.links.clear();
        }
        let mut grid = Grid::new(canvas.cells);
        // One sequence for each cell: only then is a link right whichever of its cells get redrawn.
        for (position, link) in canvas.links {
            match canvas.targets.get(usize::from(link)) {
                Some(LinkTarget::File(path)) => {
                    grid.link(position.into(), link, file_url(&self.root.join(path)))
                }
                Some(LinkTarget::Web(url)) => grid.link(position.into(), link, url.clone()),
                None => {}
            }
        }
        Frame {
            grid,
            cursor: canvas.cursor,
        }
    }

    pub fn write(&self, codes: &[u8]) -> io::Result<()> {
        // Another thread may have given the terminal back already.
        let is_given_back = active().is_none();
        if codes.is_empty() || is_given_back {
            return Ok(());
        }
        self.stream.write(codes)
    }

    /// Has the next frame drawn whole. After a resize the terminal may have moved text.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    fn tell(&self, command: &str) -> io::Result<()> {
        if !self.takes_extra_codes {
            return Ok(());
        }
        self.write(format!("\x1b]{command}\x1b\\").as_bytes())
    }

    pub fn set_title(&self, title: &str) -> io::Result<()> {
        self.tell(&format!("2;{}", harmless(title)))
    }

    pub fn alert(&self, text: &str) -> io::Result<()> {
        let text = harmless(text).replace(';', ",");
        let term = env::var("TERM").unwrap_or_default();
        // Some terminals know both codes and would notify twice.
        let takes_777 =
            env::var_os("VTE_VERSION").is_some() || term.contains("rxvt") || term.contains("foot");
        let notification = if takes_777 {
            format!("777;notify;gatecard;{text}")
        } else {
            format!("9;gatecard: {text}")
        };
        if env::var_os("TMUX").is_some_and(|socket| !socket.is_empty()) {
            // tmux drops this unless `allow-passthrough` is on. It wants each ESC inside doubled.
            self.write(format!("\x1bPtmux;\x1b\x1b]{notification}\x1b\x1b\\\x1b\\").as_bytes())?;
        } else {
            self.tell(&notification)?;
        }
        self.write(b"\x07")
    }

    pub fn copy(&self, text: &str) -> io::Result<()> {
        let encoded = base64::engine::general_purpose::STANDARD.encode(text);
        self.tell(&format!("52;c;{encoded}"))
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
        let with_slashes = path.to_string_lossy().replace('\\', "/");
        format!(
            "file:///{}",
            percent_encode(with_slashes.as_bytes(), RESERVED)
        )
    } else {
        let bytes = path.as_os_str().as_encoded_bytes();
        format!("file://{}", percent_encode(bytes, RESERVED))
    }
}
