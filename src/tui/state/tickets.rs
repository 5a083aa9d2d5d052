//! The one way to drop a late answer.
//!
//! Work on a subject gets a ticket, which replaces that subject's earlier one. An answer counts
//! only while its ticket is open, and the runtime abandons the reading that no ticket waits for.

use std::collections::BTreeMap;
use uuid::Uuid;

/// What a piece of work is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// The reading of a run that the person has opened, taken up or answered.
    Run,
    /// The reading of a run that has changed by itself.
    Change,
    /// AGDF's check or presentation.
    Agdf,
    /// The readings of the code against one base. This ticket stays open for all of them.
    Code,
    /// The files or commits that the person can pick from.
    Choices,
    /// The commits that the person can look at, or one of them.
    Scope,
    /// The project's file in the reader.
    FileText,
    /// The document beside the inbox.
    Preview,
    Layout,
    Notes,
    Draft(Uuid),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    subject: Subject,
    number: u64,
}

#[derive(Default)]
pub struct Tickets {
    open: BTreeMap<Subject, u64>,
    issued: u64,
}

impl Tickets {
    pub fn issue(&mut self, subject: Subject) -> Ticket {
        self.issued += 1;
        self.open.insert(subject, self.issued);
        let number = self.issued;
        Ticket { subject, number }
    }

    /// Returns the ticket that is open on a subject.
    pub fn of(&self, subject: Subject) -> Option<Ticket> {
        let number = *self.open.get(&subject)?;
        Some(Ticket { subject, number })
    }

    pub fn is_open(&self, ticket: Ticket) -> bool {
        self.of(ticket.subject) == Some(ticket)
    }

    pub fn waits_for(&self, subject: Subject) -> bool {
        self.open.contains_key(&subject)
    }

    pub fn waits_for_a_draft(&self) -> bool {
        self.open.keys().any(|it| matches!(it, Subject::Draft(_)))
    }

    /// Closes a ticket whose answer has come, and says whether it was still open.
    pub fn redeem(&mut self, ticket: Ticket) -> bool {
        self.is_open(ticket) && self.open.remove(&ticket.subject).is_some()
    }

    pub fn cancel(&mut self, subject: Subject) {
        self.open.remove(&subject);
    }

    /// Cancels all that was asked for the run that the person leaves.
    pub fn cancel_for_run(&mut self) {
        self.open.retain(|subject, _| *subject == Subject::Preview);
    }
}
