//! Gives the agent the lessons for a document before it drafts that document.

use crate::{
    base::{
        files::{self, Stamp},
        say,
        text::excerpt,
    },
    gate::{Gate, Step},
    model::RunId,
    playbook,
    project::OpenedRun,
    review::Observer,
    store::Conversation,
};

/// In characters, for the lessons in one reply of the hook.
const ROOM: usize = 2000;
const MOST: usize = 8;
/// Where no run is named, the agent's is among those that changed last.
const RECENT_RUNS: usize = 5;

/// The gate whose document the agent writes next.
fn drafting(run: &OpenedRun) -> Option<Gate> {
    match run.step().filter(|_| run.is_active())? {
        Step::Gate(gate) => Some(gate),
        Step::BrownfieldReview | Step::ScopeDecision => Some(Gate::Prd),
        Step::CodeReview | Step::Implementation => Some(Gate::Qa),
        _ => None,
    }
}

/// The runs in which a document may be drafted after this prompt; `None` if neither they nor the playbook have
/// changed since the conversation's last one.
fn recent(
    observer: &Observer,
    named: Option<&RunId>,
    conversation: &mut Conversation,
) -> Option<Vec<OpenedRun>> {
    let mut ids = observer.project.ids().unwrap_or_default();
    ids.retain(|id| named.is_none_or(|named| named == id));
    ids.sort_by_cached_key(|id| std::cmp::Reverse(observer.project.run_stamp(id).modified));
    ids.truncate(RECENT_RUNS);
    let stamps = ids
        .iter()
        .map(|id| observer.project.run_stamp(id))
        .chain([Stamp::of(&observer.project.root().join(playbook::FILE))]);
    let now = files::digest(stamps.map(|stamp| format!("{stamp:?}")));
    (std::mem::replace(&mut conversation.looked_at, now.clone()) != now)
        .then(|| ids.iter().map(|id| super::read_run(observer, id)).collect())
}

/// The lessons that the conversation has not had for these runs. `told` are those of which it is hearing a
/// decision; with `look_around`, the other runs that are not waiting for the person count too.
pub fn lessons(
    observer: &Observer,
    told: &[OpenedRun],
    look_around: Option<Option<&RunId>>,
    conversation: &mut Conversation,
) -> Option<String> {
    let playbook = playbook::read(observer.project.root())
        .ok()
        .filter(|playbook| playbook.lessons().next().is_some())?;
    let others = look_around.and_then(|named| recent(observer, named, conversation));
    let busy = others.iter().flatten().filter(|run| run.ready().is_none());
    let mut wanted: Vec<_> = told
        .iter()
        .chain(busy)
        .filter_map(|run| Some((Some(run), drafting(run)?)))
        .collect();
    // A run begins with its UR and a swarm with its briefs, before there is a folder to tell by.
    if let Some(others) = &others {
        let first_run = !others.iter().any(|run| run.is_active() && !run.is_swarm());
        let due = |gate: &Gate| {
            (first_run && *gate == Gate::Ur)
                || playbook.lessons().any(|lesson| lesson.gate == Some(*gate))
        };
        wanted.extend(
            [Gate::Ur, Gate::Swarm]
                .into_iter()
                .filter(due)
                .map(|gate| (None, gate)),
        );
    }
    let (mut lines, mut room) = (Vec::new(), ROOM);
    for (run, gate) in wanted {
        let context = || {
            run.into_iter()
                .flat_map(|run| run.digests().filter_map(|(path, _)| run.text(path)))
                .map(|text| excerpt(&text, 50_000))
                .collect()
        };
        let title = run.map_or_else(
            || say!("hook-lessons-new"),
            |run| say!("hook-lessons", run = &run.id),
        );
        let mut title = Some(observer.locale.say(&title.with("gate", gate)));
        for lesson in playbook.relevant(gate, context).iter().take(MOST) {
            let (line, key) = (
                format!("- [{}] {}", lesson.id, lesson.text),
                format!("{} {gate} {}", run.map_or("", |run| &run.id), lesson.id),
            );
            let length = super::escaped(&line).chars().count() + 1;
            // Those given earlier take their room too, or each prompt would bring the next few.
            let Some(rest) = room.checked_sub(length) else {
                continue;
            };
            room = rest;
            if conversation.taught.insert(key) && !lines.contains(&line) {
                lines.extend(title.take().into_iter().chain([line]));
            }
        }
    }
    (!lines.is_empty()).then(|| super::tagged("gatecard-lessons", &lines.join("\n")))
}
