//! The short message that tells the agent about a decision, about notes, or both.
//!
//! Whatever is not gatecard's own word stands in quoted lines, so that it cannot pass for one.

use crate::{
    base::{
        Phrase, say,
        text::{excerpt, harmless},
    },
    gate::{Gate, Outcome},
    locale::Locale,
    model::{Anchor, Author, Note, PassageState, RunKind, Situation},
    present::{card::gate_key, notes::place_label_in},
    project::Run,
    review::{About, Delivery},
};

/// How a line that is quoted begins: from a file, of a note, and of a suggested wording.
pub const QUOTE_MARKS: [&str; 3] = ["   > ", "   | ", "   + "];

/// How much of the agent's own reply is repeated to it, in characters.
const OWN_REPLY: usize = 300;

pub struct Message<'a> {
    pub run: &'a Run,
    pub about: About,
    pub notes: &'a [Note],
}

impl<'a> Message<'a> {
    pub fn of(delivery: &'a Delivery) -> Message<'a> {
        Message {
            run: &delivery.run,
            about: delivery.about,
            notes: &delivery.notes,
        }
    }

    pub fn text(&self, locale: &Locale) -> String {
        let mut paragraphs = vec![locale.say(&self.opening())];
        for note in self.notes_in_order() {
            paragraphs.push(quoted(note, usize::MAX, locale));
        }
        paragraphs.push(locale.say(&self.instruction()));
        paragraphs.join(if self.notes.is_empty() { " " } else { "\n\n" })
    }

    /// The general note comes first.
    pub fn notes_in_order(&self) -> Vec<&'a Note> {
        let mut notes: Vec<_> = self.notes.iter().collect();
        notes.sort_by_key(|note| !note.is_general());
        notes
    }

    pub fn opening(&self) -> Phrase {
        let subject = match (self.run.id().kind(), self.about) {
            (RunKind::Swarm, _) => say!("message-swarm", name = self.run.id().name()),
            (RunKind::Agdf, About::Answer(gate, _)) => {
                say!("message-run", run = self.run.id(), gate = gate)
            }
            (RunKind::Agdf, About::Notes | About::Questions | About::OpenNotes) => {
                say!("message-run-alone", run = self.run.id())
            }
        };
        let report = match self.about {
            About::OpenNotes => say!("message-open-notes", subject = subject),
            About::Answer(gate, outcome) => decided(gate, outcome, subject),
            About::Notes => say!("message-notes", subject = subject),
            About::Questions => say!("message-questions", subject = subject),
        };
        say!("message-from").and(report)
    }

    /// Says what the agent is to do next. The message ends with it.
    pub fn instruction(&self) -> Phrase {
        let next = match self.about {
            About::Notes | About::OpenNotes => say!("message-notes-next"),
            About::Questions => say!("message-questions-next"),
            About::Answer(gate, outcome) => {
                let next = next_step(self.run, gate, outcome, self.notes);
                match outcome {
                    Outcome::Decline => return next,
                    Outcome::Approve | Outcome::Revise => next,
                    _ if self.notes.is_empty() => next,
                    _ => say!("message-notes-next").and(next),
                }
            }
        };
        let first = self
            .notes_in_order()
            .into_iter()
            .find_map(|note| note.number);
        next.and_all(first.map(|it| say!("message-reply-form", number = it.to_string())))
    }
}

/// What has been decided.
fn decided(gate: Gate, outcome: Outcome, subject: Phrase) -> Phrase {
    match outcome {
        Outcome::Approve if gate == Gate::Swarm => say!("message-approve-swarm", subject = subject),
        Outcome::Approve => say!("message-approve", subject = subject),
        Outcome::Revise => say!("message-revise", subject = subject),
        Outcome::Decline => say!("message-decline", subject = subject),
        Outcome::Timeout => say!("message-timeout", subject = subject),
        _ => say!("message-cancel", subject = subject),
    }
}

fn next_step(run: &Run, gate: Gate, outcome: Outcome, notes: &[Note]) -> Phrase {
    match outcome {
        Outcome::Approve if gate == Gate::Swarm => say!("message-next-swarm"),
        Outcome::Approve if run.has_dispatcher() => continuation(&run.situation, gate),
        Outcome::Approve => Phrase::new(format!("message-next-{}", gate_key(gate))),
        Outcome::Revise => revision(run, gate, notes),
        Outcome::Decline if gate == Gate::Swarm => say!("message-decline-swarm"),
        Outcome::Decline => say!("message-decline-next"),
        Outcome::Timeout => say!("message-timeout-next"),
        _ => say!("message-cancel-next"),
    }
}

/// A plain gate check would have the agent print a status card and stop. The steps that follow are
/// left to AGDF, which alone knows the route.
fn continuation(run: &Situation, gate: Gate) -> Phrase {
    let go_on = say!("message-continue", run = &run.id);
    match gate {
        Gate::Uat => go_on.and(say!("message-no-release")),
        _ => go_on,
    }
}

fn revision(run: &Run, gate: Gate, notes: &[Note]) -> Phrase {
    if run.has_dispatcher() {
        let route = revision_route(&run.situation, gate);
        if notes.is_empty() {
            return say!("message-revise-ask").and(route);
        }
        return route;
    }
    match gate {
        _ if notes.is_empty() => say!("message-revise-ask"),
        Gate::Swarm => say!("message-revise-swarm"),
        Gate::Qa => say!("message-revise-qa"),
        Gate::Uat => say!("message-revise-uat"),
        _ => say!("message-revise-next"),
    }
}

/// A continuation would present the same draft again, and an edit by hand breaks the seal. AGDF
/// takes only the run's present revision, which may be later than the one that was sent back.
fn revision_route(run: &Situation, gate: Gate) -> Phrase {
    let revision = &*run.revision_id;
    match gate {
        Gate::Qa => say!("message-route-qa", run = &run.id, revision = revision),
        Gate::Uat => say!("message-route-uat", run = &run.id, revision = revision),
        _ => say!(
            "message-route-draft",
            gate = gate,
            run = &run.id,
            revision = revision,
            action = format!("{}_action", gate_key(gate))
        ),
    }
}

/// One note, with at most `quote_limit` characters of its passage.
pub fn quoted(note: &Note, quote_limit: usize, locale: &Locale) -> String {
    let [from_file, from_person, suggested] = QUOTE_MARKS;
    let (mut label, name) = label(note);
    if note.asks() {
        label = say!("message-question", place = label);
    }
    // With this dot, the line cannot pass for a reply if the agent repeats it.
    let number = note.number.map(|it| format!("{it} · ")).unwrap_or_default();
    let mut paragraph = format!("{number}{}:", locale.say(&label));
    if let Some(name) = name {
        paragraph += &format!("\n{from_file}{}", harmless(name));
    }
    match note.anchor.quote() {
        Some(quote) if quote.chars().nth(quote_limit).is_some() => {
            add_lines(&mut paragraph, from_file, &excerpt(quote, quote_limit))
        }
        Some(quote) => add_lines(&mut paragraph, from_file, quote),
        None => {}
    }
    add_lines(&mut paragraph, from_person, note.text.trim());
    if let Some(wording) = &note.suggestion {
        let lead = if wording.trim().is_empty() {
            say!("note-suggests-removal")
        } else {
            say!("message-suggestion")
        };
        paragraph += &format!("\n   {}", locale.say(&lead));
        add_lines(&mut paragraph, suggested, wording.trim_end());
    }
    // The thread's end is enough: the agent's last reply, and what the person has said to it.
    let last_of_agent = note.replies.iter().rposition(|it| it.from == Author::Agent);
    let thread = &note.replies[last_of_agent.unwrap_or(0)..];
    for reply in thread.iter().filter(|_| !note.is_answered()) {
        let (lead, mark, text) = match reply.from {
            Author::Agent => (
                say!("message-your-reply"),
                from_file,
                excerpt(&reply.text, OWN_REPLY),
            ),
            Author::Person { .. } => (
                say!("message-their-reply"),
                from_person,
                reply.text.trim().to_owned(),
            ),
        };
        paragraph += &format!("\n   {}", locale.say(&lead));
        add_lines(&mut paragraph, mark, &text);
    }
    if note.is_answered() {
        paragraph += &format!("\n   {}", locale.get("message-still-open"));
    }
    paragraph
}

fn add_lines(paragraph: &mut String, mark: &str, text: &str) {
    for line in text.lines() {
        *paragraph += &format!("\n{mark}{}", harmless(line));
    }
}

/// Where the note is, and the name that has to be quoted because it could be a sentence.
fn label(note: &Note) -> (Phrase, Option<&str>) {
    let (place, name) = match (&note.anchor, note.anchor.path()) {
        (Anchor::Task { id, .. }, _) => (say!("message-task"), Some(id.as_str())),
        (anchor, Some(path)) if is_one_word(path) => (place_label_in(anchor, path.into()), None),
        (anchor, path) => (
            place_label_in(anchor, say!("message-odd-file").into()),
            path.map(|path| &**path),
        ),
    };
    let label = match note.passage {
        Some(PassageState::Changed) => say!("message-passage-changed", place = place),
        _ if note.is_on_removal() => say!("message-passage-removed", place = place),
        Some(PassageState::Gone) => say!("message-passage-gone", place = place),
        Some(PassageState::Unchanged) | None => place,
    };
    (label, name)
}

fn is_one_word(path: &str) -> bool {
    path.chars()
        .all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c))
}
