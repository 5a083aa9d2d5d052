//! The lines of ACE's text playbook. An edit touches its own line; every other line keeps its
//! bytes. No I/O.

use super::{FILE, Lesson};
use crate::{
    base::{Phrase, say},
    gate::Gate,
};
use std::collections::BTreeMap;

/// The start of the comment that keeps the highest id from being given again.
const RETIRED: &str = "<!-- ids are used up to ";

#[derive(Clone, Debug, Default)]
pub struct Playbook {
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    /// The line with its line end.
    text: String,
    lesson: Option<Lesson>,
}

impl Line {
    fn without_lesson(text: String) -> Line {
        Line { text, lesson: None }
    }

    fn content(&self) -> &str {
        self.text.trim_start_matches('\u{feff}').trim()
    }

    fn heading(&self) -> Option<&str> {
        Some(self.content().strip_prefix("##")?.trim())
    }

    fn retired_number(&self) -> Option<u32> {
        let rest = self.content().strip_prefix(RETIRED)?;
        rest.strip_suffix("-->")?.trim().parse().ok()
    }

    fn is_malformed_entry(&self) -> bool {
        self.lesson.is_none()
            && self.text.contains('[')
            && self.text.contains('=')
            && self.text.to_lowercase().contains("helpful")
    }

    fn opens_section_of(&self, gate: Option<Gate>) -> bool {
        let Some(heading) = self.heading() else {
            return false;
        };
        let names_gate = gate.is_some() && gate_named_in(heading) == gate;
        names_gate || heading.eq_ignore_ascii_case(&section_name(gate))
    }
}

fn gate_named_in(heading: &str) -> Option<Gate> {
    heading
        .split(|c: char| !c.is_alphanumeric())
        .find_map(Gate::named)
}

fn id_twice(id: &str, first: usize, second: usize) -> Phrase {
    say!(
        "lessons-id-twice",
        path = FILE,
        id = id,
        first = first,
        second = second
    )
}

fn section_name(gate: Option<Gate>) -> String {
    gate.map_or("OTHERS", Gate::id).to_uppercase()
}

impl Playbook {
    pub fn parse(text: &str) -> Playbook {
        let mut lines = Vec::new();
        let mut gate = None;
        for text in text.split_inclusive('\n') {
            let mut line = Line::without_lesson(text.to_owned());
            if let Some(heading) = line.heading() {
                gate = gate_named_in(heading);
            }
            line.lesson = Lesson::parse(line.content(), gate);
            lines.push(line);
        }
        Playbook { lines }
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect()
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.lines.iter().filter_map(|line| line.lesson.as_ref())
    }

    /// Lines that were probably meant as entries and are none, and ids that stand twice.
    pub fn problems(&self) -> impl Iterator<Item = Phrase> {
        let mut problems = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            if line.is_malformed_entry() {
                problems.push(say!("lessons-malformed", path = FILE, line = at + 1));
            }
        }
        let mut first_lines = BTreeMap::new();
        for (line, number) in self.lines.iter().zip(1_usize..) {
            if let Some(Lesson { id, .. }) = &line.lesson
                && let first = *first_lines.entry(id).or_insert(number)
                && first != number
            {
                problems.push(id_twice(id, first, number));
            }
        }
        problems.into_iter()
    }

    /// The lesson and the index of its line. Two entries can share an id after a merge in version
    /// control; then neither is guessed.
    pub(super) fn find(&self, id: &str) -> Result<(usize, Lesson), Phrase> {
        let mut found = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            if let Some(lesson) = &line.lesson
                && lesson.id == id
            {
                found.push((at, lesson));
            }
        }
        match found[..] {
            [] => Err(say!("lessons-unknown", path = FILE, id = id)),
            [(at, lesson)] => Ok((at, lesson.clone())),
            [(first, _), (second, _), ..] => Err(id_twice(id, first + 1, second + 1)),
        }
    }

    /// Writes a lesson over a line. The line keeps its indentation and its line end.
    pub(super) fn replace_line(&mut self, at: usize, lesson: &Lesson) {
        let line = &mut self.lines[at];
        line.text = line.text.replacen(line.content(), &lesson.line(), 1);
        line.lesson = Some(lesson.clone());
    }

    /// Returns the highest number of all ids that have ever been given.
    pub(super) fn highest_number(&self) -> u32 {
        let retired = self.lines.iter().filter_map(Line::retired_number);
        let in_use = self.lessons().filter_map(Lesson::number);
        in_use.chain(retired).max().unwrap_or(0)
    }

    /// Removes a lesson's line. If no other tells how far the numbers have gone, a comment does.
    pub(super) fn retire(&mut self, at: usize, lesson: &Lesson) {
        self.lines.remove(at);
        if let Some(number) = lesson.number()
            && number > self.highest_number()
        {
            self.lines.retain(|line| line.retired_number().is_none());
            self.insert_line(self.lines.len(), format!("{RETIRED}{number:05} -->"), None);
        }
    }

    /// Puts the lesson at the end of its gate's section, which is opened if there is none.
    pub(super) fn insert(&mut self, lesson: &Lesson) {
        let at = match self.end_of_section(lesson.gate) {
            Some(end) => end,
            None => {
                self.open_section(lesson.gate);
                self.lines.len()
            }
        };
        self.insert_line(at, lesson.line(), Some(lesson.clone()));
    }

    /// The index after the section's last line that is not blank.
    fn end_of_section(&self, gate: Option<Gate>) -> Option<usize> {
        let opens_section = |line: &Line| line.opens_section_of(gate);
        let heading = self.lines.iter().position(opens_section)?;
        let mut last = heading;
        for (at, line) in self.lines.iter().enumerate().skip(heading + 1) {
            if line.heading().is_some() {
                break;
            }
            if !line.content().is_empty() && line.retired_number().is_none() {
                last = at;
            }
        }
        Some(last + 1)
    }

    fn open_section(&mut self, gate: Option<Gate>) {
        if let Some(last) = self.lines.last()
            && !last.content().is_empty()
        {
            self.insert_line(self.lines.len(), String::new(), None);
        }
        let heading = format!("## {}", section_name(gate));
        self.insert_line(self.lines.len(), heading, None);
    }

    fn insert_line(&mut self, at: usize, content: String, lesson: Option<Lesson>) {
        let line_end = self.line_end();
        if let Some(previous) = self.lines[..at].last_mut()
            && !previous.text.ends_with('\n')
        {
            previous.text.push_str(line_end);
        }
        let text = content + line_end;
        self.lines.insert(at, Line { text, lesson });
    }

    /// Returns the line end for new lines, which is that of the first.
    fn line_end(&self) -> &'static str {
        match self.lines.first() {
            Some(first) if first.text.ends_with("\r\n") => "\r\n",
            _ => "\n",
        }
    }
}
