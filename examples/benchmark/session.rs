//! The console at a pseudo-terminal of 140×40, with a stopwatch that stops when the bytes arrive.

use portable_pty::{MasterPty, PtySize};
use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::{Child, Command},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

pub struct Session {
    child: Child,
    keyboard: Box<dyn Write + Send>,
    _terminal: Box<dyn MasterPty + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    begun: Instant,
}

impl Session {
    pub fn start(program: &Path, project: &Path, arguments: &[&str], state: &Path) -> Session {
        let size = PtySize {
            rows: 40,
            cols: 140,
            ..PtySize::default()
        };
        let pair = portable_pty::native_pty_system().openpty(size).unwrap();
        // The pseudo-terminal's own way to start a program forks, which would add 2 ms to every figure.
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let terminal = || {
            rustix::fs::open(
                pair.master.tty_name().unwrap(),
                flags,
                rustix::fs::Mode::empty(),
            )
            .unwrap()
        };
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(project)
            .stdin(terminal())
            .stdout(terminal())
            .stderr(terminal());
        // Variables such as NODE_EXTRA_CA_CERTS can double the baseline.
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("TERM", "xterm-256color")
            .env("HOME", state.with_file_name("home"))
            .env("GATECARD_STATE_DIR", state);
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((Instant::now(), buffer[..length].to_vec()));
            }
        });
        let parser = vt100::Parser::new(
            size.rows.try_into().unwrap(),
            size.cols.try_into().unwrap(),
            0,
        );
        let (keyboard, begun) = (pair.master.take_writer().unwrap(), Instant::now());
        Session {
            child: command.spawn().unwrap(),
            keyboard,
            _terminal: pair.master,
            output,
            parser,
            begun,
        }
    }

    pub fn ends(&mut self) -> f64 {
        assert!(self.child.wait().unwrap().success());
        self.begun.elapsed().as_secs_f64() * 1000.0
    }

    pub fn begin(&mut self) {
        self.begun = Instant::now();
    }

    /// The milliseconds from the stopwatch's start to the end of the next frame.
    fn frame(&mut self) -> f64 {
        let mut frame = Vec::new();
        loop {
            let (at, bytes) = self
                .output
                .recv_timeout(Duration::from_secs(30))
                .unwrap_or_else(|_| panic!("{}", self.parser.screen().contents()));
            frame.extend(bytes);
            // The first frame is followed by a question to the terminal, which may arrive with it.
            let last = |mark: &[u8]| frame.windows(mark.len()).rposition(|it| it == mark);
            if last(b"\x1b[?2026l") > last(b"\x1b[?2026h") {
                self.parser.process(&frame);
                return at.duration_since(self.begun).as_secs_f64() * 1000.0;
            }
        }
    }

    /// The same for the first frame that shows `text`.
    pub fn sees(&mut self, text: &str) -> f64 {
        let mut time = 0.0;
        while !self.parser.screen().contents().contains(text) {
            time = self.frame();
        }
        time
    }

    /// The same for any program, which need not mark its frames. It may ask what terminal this is.
    pub fn shows(&mut self, text: &str) -> f64 {
        loop {
            let (at, bytes) = self
                .output
                .recv_timeout(Duration::from_secs(30))
                .unwrap_or_else(|_| panic!("{}", self.parser.screen().contents()));
            let questions: [(&[u8], &[u8]); 3] = [
                (b"\x1b]11;?", b"\x1b]11;rgb:0000/0000/0000\x1b\\"),
                (b"\x1b[6n", b"\x1b[1;1R"),
                (b"\x1b[c", b"\x1b[?62c"),
            ];
            for (question, answer) in questions {
                if bytes
                    .windows(question.len())
                    .any(|window| window == question)
                {
                    self.keyboard.write_all(answer).unwrap();
                }
            }
            self.parser.process(&bytes);
            if self.parser.screen().contents().contains(text) {
                return at.duration_since(self.begun).as_secs_f64() * 1000.0;
            }
        }
    }

    /// Until `text` is on screen.
    pub fn types(&mut self, keys: &str, text: &str) -> f64 {
        self.begin();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.shows(text)
    }

    pub fn press(&mut self, keys: &str) -> f64 {
        self.begin();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.frame()
    }

    /// Lets time pass, and returns how many bytes were drawn meanwhile.
    pub fn rest(&mut self, time: Duration) -> usize {
        std::thread::sleep(time);
        let bytes: Vec<_> = self
            .output
            .try_iter()
            .flat_map(|(_, bytes)| bytes)
            .collect();
        self.parser.process(&bytes);
        bytes.len()
    }

    pub fn peak_mebibytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap();
        peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }

    pub fn processor_time(&self) -> Duration {
        processor_time(self.child.id())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.child.kill().unwrap();
            self.child.wait().unwrap();
        }
    }
}

/// Returns the user and system time of all threads, including those that have ended.
pub fn processor_time(pid: u32) -> Duration {
    const TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let (_, fields) = stat.rsplit_once(") ").unwrap();
    let times = fields.split(' ').skip(11).take(2);
    TICK * times
        .map(|ticks| ticks.parse::<u32>().unwrap())
        .sum::<u32>()
}
