//! Carries out what `update` asks for.

use super::{
    Exit, Runtime,
    code::CodeWatcher,
    editor,
    link::{HANGUP, deliver},
    signals, terminal,
};
use crate::{
    base::process::Abandon,
    model::{Checkout, RunKey},
    project::watch::Focus,
    review::Decider,
    tui::{
        input::{Input, Timing},
        message::{Effect, Job, Lane, Msg, Work},
        work,
    },
};
use std::{
    sync::{Arc, atomic::Ordering},
    time::Instant,
};

/// What the runtime keeps for the run on screen.
pub struct Visited {
    /// The decider stays the same while the run is open, so that no note reaches a checkout that has taken
    /// this one's place.
    decider: Arc<Decider>,
    code: Option<CodeWatcher>,
}

impl Runtime {
    pub(super) fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Work(job) => match &mut self.before_first_frame {
                Some(held) => held.push(job),
                None => self.start(job),
            },
            Effect::Edit(edited, line) => {
                let shown = self.lend_terminal(|| editor::show(&edited, line));
                if let Err(problem) = shown {
                    self.handle(Msg::Problem(problem));
                }
            }
            Effect::Replay(inputs) => {
                for held in inputs {
                    self.receive_input(held.input, held.question_number);
                }
            }
            Effect::CompareCopies(questions) => {
                let workspace = Arc::clone(&self.supervisor.workspace);
                let events = self.events.clone();
                self.lanes
                    .add(&self.state.checkouts.own, Lane::Copies, move || {
                        deliver(&events, vec![Msg::Copies(workspace.ask_git(questions))]);
                    });
            }
            Effect::RunChecks(checks) => {
                let checkout = self.state.checkouts.checkout();
                self.stop_checks = Abandon::default();
                let (decider, stop, events) = (
                    self.decider(checkout),
                    self.stop_checks.clone(),
                    self.events.clone(),
                );
                self.lanes.add(checkout, Lane::Checks, move || {
                    super::checks::run(&checks, &decider, &stop, &events)
                });
            }
            Effect::StopChecks => self.stop_checks.now(),
            Effect::Widen => self.supervisor.widen(),
            Effect::Focus(run) => self.visit(run),
            Effect::FocusFile(path) => {
                if let Some(focus) = self.focus() {
                    focus.set_file(path);
                }
            }
            Effect::FollowCode(ticket, request) => {
                if let Some(Visited { decider, code }) = &mut self.visited {
                    let start = || CodeWatcher::start(self.events.clone(), Arc::clone(decider));
                    code.get_or_insert_with(start).follow(ticket, request);
                }
            }
            // A terminal that cannot be written to is noticed at the next frame.
            Effect::Copy(text) => drop(self.terminal.copy(&text)),
            Effect::Title(title) if self.notify => drop(self.terminal.set_title(&title)),
            Effect::Alert(text) if self.notify => drop(self.terminal.alert(&text)),
            Effect::Title(_) | Effect::Alert(_) => {}
            Effect::Suspend => signals::suspend(),
            Effect::Quit(asked) => self.exit = Some(Exit::Quit(asked)),
        }
    }

    /// Returns the handle on the watcher of the run on screen, unless its checkout is gone.
    fn focus(&self) -> Option<Focus> {
        self.supervisor
            .focus(self.visited.as_ref()?.decider.project.checkout())
    }

    fn visit(&mut self, run: Option<RunKey>) {
        if let Some(focus) = self.focus() {
            focus.set(None);
            focus.set_file(None);
        }
        self.visited = None;
        let Some(run) = run else { return };
        tracing::info!(run = %run.id, checkout = ?run.checkout.root(), "opened");
        self.terminal.root = run.checkout.root().to_owned();
        self.visited = Some(Visited {
            decider: self.decider(&run.checkout),
            code: None,
        });
        if let Some(focus) = self.focus() {
            focus.set(Some(&run.id));
        }
    }

    fn decider(&self, checkout: &Checkout) -> Arc<Decider> {
        match &self.visited {
            Some(Visited { decider, .. }) if decider.project.checkout() == checkout => {
                Arc::clone(decider)
            }
            _ => self.supervisor.workspace.decider(checkout),
        }
    }

    /// Does the first reading or layout that is held back and still wanted. Says whether there was one.
    pub(super) fn do_held_reading(&mut self) -> bool {
        let Some(held) = &mut self.before_first_frame else {
            return false;
        };
        held.retain(|job| {
            job.ticket
                .is_none_or(|ticket| self.state.tickets.is_open(ticket))
        });
        let Some(position) = held
            .iter()
            .position(|job| matches!(job.work.route().0, Lane::Read | Lane::Layout))
        else {
            return false;
        };
        let job = held.remove(position);
        let decider = self.decider(&job.checkout);
        for answer in work::perform(job, &decider) {
            self.handle(answer);
        }
        true
    }

    pub(super) fn start_held_work(&mut self) {
        for job in self.before_first_frame.take().unwrap_or_default() {
            self.start(job);
        }
    }

    fn start(&mut self, mut job: Job) {
        let decider = self.decider(&job.checkout);
        if let Work::Settle(submission) = &mut job.work
            && submission.signer().is_some()
        {
            // `ssh-keygen` may ask for a passphrase or a touch. Nothing is written until it is done.
            let stream = self.terminal.stream;
            self.lend_terminal(|| {
                terminal::restore();
                decider.sign(submission, stream);
            });
            if self.exit.is_some() {
                return;
            }
        }

        let (lane, subject) = job.work.route();
        let abandon = Abandon::default();
        if let Some(ticket) = job.ticket
            && lane != Lane::Write
        {
            self.under_way.push((ticket, abandon.clone()));
        }
        let checkout = job.checkout.clone();
        let writes = (lane == Lane::Read).then(|| self.lanes.after_writes(Some(&checkout)));
        let events = self.events.clone();
        self.lanes.add(&checkout, lane, move || {
            // Nothing is ever sent, so this returns when the channel closes.
            writes.iter().flatten().count();
            let started = Instant::now();
            let answers = abandon.unless(|| work::perform(job, &decider));
            let is_abandoned = answers.is_none();
            tracing::info!(?lane, ?subject, took = ?started.elapsed(), is_abandoned, "work");
            deliver(&events, answers.unwrap_or_default());
        });
    }

    /// Ends the work whose answer would be dropped.
    pub(super) fn abandon_late_work(&mut self) {
        let is_late = |(ticket, _): &mut (_, _)| !self.state.tickets.is_open(*ticket);
        for (_, abandon) in self.under_way.extract_if(.., is_late) {
            abandon.now();
        }
    }

    /// Lets another program use the terminal, and takes it back.
    fn lend_terminal<T>(&mut self, program: impl FnOnce() -> T) -> T {
        self.shared.lent.store(true, Ordering::SeqCst);
        let result = program();
        self.reenter();
        self.shared.lent.store(false, Ordering::SeqCst);
        result
    }

    pub(super) fn reenter(&mut self) {
        if self.terminal.enter().is_err() {
            self.exit = Some(Exit::Signal(HANGUP));
        }
        self.handle(Msg::Returned);
        // A window that cannot be measured keeps its size.
        if let Ok(size) = terminal::size() {
            self.handle(Msg::Input(Input::Resize(size), Timing::Early));
        }
    }
}
