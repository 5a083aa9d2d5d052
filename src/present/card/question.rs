//! The question on a ready card: its four options, and what an approval would put on record.

use crate::{
    base::{Phrase, say, text::file_name},
    gate::Gate,
    locale::Locale,
    model::{ProjectPath, Situation},
    present::code,
    project::Writer,
    review::{CodeState, Inspection, Review},
    signing,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Approve,
    Revise,
    Decline,
    Cancel,
}

impl Choice {
    pub const ALL: [Choice; 4] = [
        Choice::Approve,
        Choice::Revise,
        Choice::Decline,
        Choice::Cancel,
    ];
}

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    /// The four options, in the order of [`Choice::ALL`].
    pub options: [Offer; 4],
}

#[derive(Clone, Debug)]
pub enum Offer {
    Open {
        label: String,
        description: String,
    },
    /// The sentence that stands in the option's place.
    Withheld(String),
}

impl Offer {
    fn approval(gate: Gate, withheld: Option<Phrase>, about: &str, locale: &Locale) -> Offer {
        match withheld {
            Some(cause) => Offer::Withheld(locale.say(&cause)),
            None => Offer::open(gate.approval(), about, locale),
        }
    }

    fn open(label: String, description_id: &str, locale: &Locale) -> Offer {
        Offer::Open {
            label,
            description: locale.get(description_id),
        }
    }
}

impl Question {
    /// Builds the question about `gate`. `withheld` is the reason not to offer the approval.
    pub(super) fn new(
        review: &Inspection,
        gate: Gate,
        withheld: Option<Phrase>,
        locale: &Locale,
    ) -> Question {
        let run = &review.run;
        if review.only_signs() {
            return Question::about_signing(run.situation(), gate, withheld, locale);
        }
        let wording = run.id().kind().wording();
        let about_approve = if run.situation().accepts_deviations_at(gate) {
            "deviations-about-approve"
        } else {
            wording.about_approve
        };

        Question {
            text: locale.say(&say!(
                wording.question,
                gate = gate,
                run = run.situation().name()
            )),
            options: [
                Offer::approval(gate, withheld, about_approve, locale),
                Offer::open(locale.get("label-revise"), "about-revise", locale),
                Offer::open(locale.get("label-decline"), wording.about_decline, locale),
                Offer::open(locale.get("label-cancel"), "about-cancel", locale),
            ],
        }
    }

    fn about_signing(
        run: &Situation,
        gate: Gate,
        withheld: Option<Phrase>,
        locale: &Locale,
    ) -> Question {
        let sign = Offer::approval(gate, withheld, "about-sign", locale);
        let leave = |label| Offer::open(locale.get(label), "about-not-signing", locale);
        Question {
            text: locale.say(&say!("sign-question", gate = gate, run = run.name())),
            options: [
                sign,
                leave("label-revise"),
                leave("label-decline"),
                leave("label-cancel"),
            ],
        }
    }
}

/// Says in one line what an approval does. The details have [`record_summary`].
pub fn record_in_brief(review: &Review, gate: Gate) -> Vec<Phrase> {
    if review.shown.only_signs() {
        return record_summary(review, gate);
    }
    let (run, value) = (review.situation().name(), gate.approval());
    match review.bound_code() {
        CodeState::Read(view) if review.shown.binds_code() => {
            vec![say!(
                "record-brief-code",
                value = value,
                run = run,
                count = view.files().len()
            )]
        }
        CodeState::Absent(_) if review.shown.binds_code() => {
            vec![
                say!("code-unbound"),
                say!("record-brief", value = value, run = run),
            ]
        }
        _ => vec![say!("record-brief", value = value, run = run)],
    }
}

/// What an approval will put on record, and who writes it.
pub fn record_summary(review: &Review, gate: Gate) -> Vec<Phrase> {
    let run = review.bound().situation();
    let (id, value) = (&run.id, gate.approval());
    let bound_code =
        code::bound_summary(review.bound_code()).filter(|_| review.shown.purpose.binds_code(run));
    if review.shown.only_signs() {
        let files = file_names(signing::subject_of(run, gate).keys());
        let mut summary = vec![say!("sign-record", value = value, run = id, files = files)];
        summary.extend(bound_code);
        return summary;
    }
    if !id.kind().has_run_file() {
        let mut summary = vec![say!("swarm-record", value = value, run = id)];
        summary.extend(bound_code);
        summary.push(say!("record-native"));
        return summary;
    }
    let revision = run.revision.unwrap_or(0).to_string();
    let what = say!("record-what", value = value, run = id, revision = revision);
    let mut summary = vec![what];
    let decided = run.document_for(gate).map(|document| &document.path);
    if let Some(path) = decided {
        let (file, digest) = (file_name(path), format!("{:.23}", run.sources.digest(path)));
        summary.push(say!("record-document", file = file, digest = digest));
    }
    let paths = run.digests().map(|(path, _)| path);
    let others = paths.filter(|path| Some(*path) != decided);
    let files = file_names(others.chain([&run.file]));
    summary.push(say!("record-others", files = files));
    summary.extend(bound_code);
    summary.push(match review.bound().listed.writer() {
        Writer::Native => say!("record-native"),
        _ => say!("record-command"),
    });
    summary
}

fn file_names<'a>(paths: impl Iterator<Item = &'a ProjectPath>) -> String {
    let names: Vec<_> = paths.map(|path| file_name(path)).collect();
    names.join(", ")
}

/// Where it will be on record. Two projects can have one name, so the folder is given too.
pub fn record_site(run: &Situation, label: &str) -> Phrase {
    say!("record-site", site = label, path = run.checkout.root())
}
