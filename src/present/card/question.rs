//! The question on a ready card: its four options, and what an approval would put on record.

use crate::{
    base::{Phrase, say, text::file_name},
    gate::Gate,
    locale::Locale,
    model::Situation,
    present::code,
    project::Writer,
    review::{Inspection, Review},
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
    /// In the order of [`Choice::ALL`].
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
    fn open(label: String, description_id: &str, locale: &Locale) -> Offer {
        Offer::Open {
            label,
            description: locale.get(description_id),
        }
    }
}

impl Question {
    /// `withheld` is the reason not to offer the approval.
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
        let approve = match withheld {
            Some(cause) => Offer::Withheld(locale.say(&cause)),
            None => Offer::open(gate.approval(), about_approve, locale),
        };
        Question {
            text: locale.say(&say!(wording.question, gate = gate, run = run.id())),
            options: [
                approve,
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
        let sign = match withheld {
            Some(cause) => Offer::Withheld(locale.say(&cause)),
            None => Offer::open(gate.approval(), "about-sign", locale),
        };
        let leave = |label| Offer::open(locale.get(label), "about-not-signing", locale);
        Question {
            text: locale.say(&say!("sign-question", gate = gate, run = &run.id)),
            options: [
                sign,
                leave("label-revise"),
                leave("label-decline"),
                leave("label-cancel"),
            ],
        }
    }
}

/// What an approval will put on record, and who writes it.
pub fn record_summary(review: &Review, gate: Gate) -> Vec<Phrase> {
    let run = review.bound();
    let bound_code = code::bound_summary(review.bound_code())
        .filter(|_| review.shown.purpose.binds_code(run.situation()));
    if review.shown.only_signs() {
        let documents = signing::subject_of(run.situation(), gate);
        let files = documents
            .keys()
            .map(|path| file_name(path))
            .collect::<Vec<_>>()
            .join(", ");
        let mut summary = vec![say!(
            "sign-record",
            value = gate.approval(),
            run = run.id(),
            files = files
        )];
        summary.extend(bound_code);
        return summary;
    }
    if !run.id().kind().has_run_file() {
        let mut summary = vec![say!(
            "swarm-record",
            value = gate.approval(),
            run = run.id()
        )];
        summary.extend(bound_code);
        summary.push(say!("record-native"));
        return summary;
    }
    let mut summary = vec![say!(
        "record-what",
        value = gate.approval(),
        run = run.id(),
        revision = run.situation().revision.unwrap_or(0).to_string()
    )];
    if let Some(document) = run.situation().document_for(gate) {
        summary.push(say!(
            "record-document",
            file = file_name(&document.path),
            digest = format!("{:.23}", run.situation().sources.digest(&document.path))
        ));
    }
    let decided = run
        .situation()
        .document_for(gate)
        .map(|document| &document.path);
    let others = run
        .situation()
        .digests()
        .map(|(path, _)| path)
        .filter(|path| Some(*path) != decided)
        .chain([&run.situation().file]);
    summary.push(say!(
        "record-others",
        files = others
            .map(|path| file_name(path))
            .collect::<Vec<_>>()
            .join(", ")
    ));
    summary.extend(bound_code);
    summary.push(match run.listed.writer() {
        Writer::Native => say!("record-native"),
        _ => say!("record-command"),
    });
    summary
}

/// Where it will be on record. Two projects can have one name, so the folder is given too.
pub fn record_site(run: &Situation, label: &str) -> Phrase {
    say!("record-site", site = label, path = run.checkout.root())
}
