//! A program in a pseudo-terminal, with the screen that a person would see.

use super::{Project, flat, until};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal};
use std::{
    cell::RefCell,
    io::{Read, Write},
    num::NonZeroU16,
    sync::{Arc, Mutex},
    thread::JoinHandle,
};

struct Seen {
    parser: vt100::Parser,
    raw: Vec<u8>,
    /// How much of `raw` the parser has. It gets whole frames only.
    parsed: usize,
    closing: bool,
}

pub struct Terminal {
    seen: Arc<Mutex<Seen>>,
    child: RefCell<Box<dyn Child + Send + Sync>>,
    keyboard: RefCell<Option<Box<dyn Write + Send>>>,
    master: Option<Box<dyn MasterPty + Send>>,
    reader: JoinHandle<()>,
    modes_at_start: String,
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn count(number: u16) -> NonZeroU16 {
    NonZeroU16::new(number).unwrap_or(NonZeroU16::MIN)
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!(
        "{:?} {:?} {:?}",
        modes.input_flags, modes.output_flags, modes.local_flags
    )
}

impl Seen {
    fn take(&mut self, bytes: &[u8]) {
        self.raw.extend(bytes);
        let new = &self.raw[self.parsed..];
        let last = |code: &[u8]| new.windows(code.len()).rposition(|window| window == code);
        let whole = last(b"\x1b[?2026h")
            .filter(|&begun| Some(begun) > last(b"\x1b[?2026l"))
            .unwrap_or(new.len());
        self.parser.process(&new[..whole]);
        self.parsed += whole;
    }
}

impl Terminal {
    /// `size` is columns and rows.
    pub fn start(project: &Project, command_line: &[&str], size: (u16, u16)) -> Terminal {
        let pair = portable_pty::native_pty_system()
            .openpty(pty_size(size))
            .unwrap();
        let modes_at_start = modes(&*pair.master);
        let mut command = CommandBuilder::from_argv(command_line.iter().map(Into::into).collect());
        command.env_clear();
        project
            .env
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        command.cwd(&project.root);
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(count(size.1), count(size.0), 0);
        let seen = Arc::new(Mutex::new(Seen {
            parser,
            raw: Vec::new(),
            parsed: 0,
            closing: false,
        }));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&seen));
        let reader = std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let mut seen = shared.lock().unwrap();
                seen.take(&buffer[..length]);
                if seen.closing {
                    break;
                }
            }
        });
        let keyboard = RefCell::new(pair.master.take_writer().ok());
        Terminal {
            seen,
            child: RefCell::new(child),
            keyboard,
            master: Some(pair.master),
            reader,
            modes_at_start,
        }
    }

    pub fn send(&self, keys: &str) -> &Terminal {
        // A program that has ended takes no keys; the test notices that by what it expects next.
        let _ = self
            .keyboard
            .borrow_mut()
            .as_mut()
            .unwrap()
            .write_all(keys.as_bytes());
        self
    }

    pub fn paste(&self, text: &str) -> &Terminal {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Esc in its unambiguous spelling, which the next key cannot turn into Alt.
    pub fn escape(&self) -> &Terminal {
        self.send("\x1b[27u")
    }

    /// Clicks the first character of `text`.
    #[track_caller]
    pub fn click(&self, text: &str) -> &Terminal {
        self.sees(text);
        let screen = self.screen();
        let (row, line) = screen
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(text))
            .unwrap();
        let column = line.split(text).next().unwrap().chars().count();
        self.send(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    /// What was last sent to the clipboard.
    pub fn clipboard(&self) -> String {
        use base64::Engine;
        let raw = self.raw();
        let (_, sent) = raw.rsplit_once("\x1b]52;c;").unwrap();
        let encoded = sent.split('\x1b').next().unwrap();
        String::from_utf8(
            base64::engine::general_purpose::STANDARD
                .decode(encoded)
                .unwrap(),
        )
        .unwrap()
    }

    pub fn resize(&self, columns: u16, rows: u16) -> &Terminal {
        self.seen
            .lock()
            .unwrap()
            .parser
            .screen_mut()
            .set_size(count(rows), count(columns));
        self.master
            .as_ref()
            .unwrap()
            .resize(pty_size((columns, rows)))
            .unwrap();
        self
    }

    pub fn with_screen<T>(&self, look: impl FnOnce(&vt100::Screen) -> T) -> T {
        look(self.seen.lock().unwrap().parser.screen())
    }

    pub fn screen(&self) -> String {
        self.with_screen(|screen| screen.rows(0, u16::MAX).collect::<Vec<_>>().join("\n"))
    }

    /// All that the program has written.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().raw).into_owned()
    }

    pub fn shows(&self, text: &str) -> bool {
        flat(&self.screen()).contains(text)
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Terminal {
        until(
            || self.shows(text),
            || format!("never saw {text:?} on:\n{}", self.screen()),
        );
        self
    }

    #[track_caller]
    pub fn loses(&self, text: &str) -> &Terminal {
        until(
            || !self.shows(text),
            || format!("{text:?} stayed on:\n{}", self.screen()),
        );
        self
    }

    #[track_caller]
    pub fn printed(&self, text: &str) -> &Terminal {
        until(
            || self.raw().contains(text),
            || {
                format!(
                    "never printed {text:?} in:\n{}",
                    self.raw().replace('\x1b', "␛")
                )
            },
        );
        self
    }

    /// Waits for plain text's prompt with this number.
    #[track_caller]
    pub fn prompted(&self, number: usize) -> &Terminal {
        until(
            || self.raw().matches("\n> ").count() >= number,
            || format!("no prompt {number} in:\n{}", self.raw()),
        );
        self
    }

    /// The same for `ssh-keygen`, whose earlier prompts stay on the screen.
    #[track_caller]
    pub fn asked_for_passphrase(&self, number: usize) -> &Terminal {
        until(
            || self.raw().matches("Enter passphrase").count() >= number && self.keygen_is_reading(),
            || self.raw(),
        );
        self
    }

    /// `ssh-keygen` misses a Ctrl-C that comes after its prompt and before it reads.
    fn keygen_is_reading(&self) -> bool {
        let listed = std::process::Command::new("ps")
            .args(["-o", "stat=,comm=", "-t"])
            .arg(self.master.as_ref().unwrap().tty_name().unwrap())
            .output()
            .unwrap();
        String::from_utf8_lossy(&listed.stdout)
            .lines()
            .any(|line| line.starts_with('S') && line.contains('+') && line.ends_with("ssh-keygen"))
    }

    /// Waits for the card to report a change, and takes up the new version.
    #[track_caller]
    pub fn take_up(&self) -> &Terminal {
        self.sees("press r").send("r").loses("press r")
    }

    /// From the card to the open confirmation.
    #[track_caller]
    pub fn confirmation(&self) -> &Terminal {
        self.send("1\r").sees("To approve, type")
    }

    #[track_caller]
    pub fn approve(&self, gate: &str) -> &Terminal {
        self.confirmation().send(gate).send("\r")
    }

    pub fn signal(&self, signal: Signal) -> &Terminal {
        let pid = self.child.borrow().process_id().unwrap();
        rustix::process::kill_process(Pid::from_raw(pid.cast_signed()).unwrap(), signal).unwrap();
        self
    }

    pub fn is_running(&self) -> bool {
        self.child.borrow_mut().try_wait().unwrap().is_none()
    }

    /// The exit code, or `None` after a signal.
    #[track_caller]
    pub fn ends(&self) -> Option<u32> {
        until(
            || !self.is_running() && self.reader.is_finished(),
            || format!("still running:\n{}", self.screen()),
        );
        Some(self.child.borrow_mut().wait().unwrap())
            .filter(|status| status.signal().is_none())
            .map(|status| status.exit_code())
    }

    #[track_caller]
    pub fn exits(&self, code: u32) -> &Terminal {
        assert_eq!(self.ends(), Some(code), "{}", self.screen());
        self
    }

    #[track_caller]
    pub fn is_restored(&self) -> &Terminal {
        assert_eq!(modes(self.master.as_deref().unwrap()), self.modes_at_start);
        self.with_screen(|screen| {
            assert!(
                !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
            );
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        });
        self
    }

    /// Closes the window under the full screen.
    pub fn hang_up(&mut self) {
        self.seen.lock().unwrap().closing = true;
        self.resize(90, 30);
        until(
            || self.reader.is_finished(),
            || "no redraw after a resize".to_owned(),
        );
        self.keyboard.take();
        self.master.take();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.is_running() {
            self.signal(Signal::KILL);
            let _ = self.child.borrow_mut().wait();
        }
    }
}
