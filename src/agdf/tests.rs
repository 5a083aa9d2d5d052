use super::*;
use crate::gate::Gate;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

const RUN: &str = "# Run\n\n## Run Meta\n\n- control_state_version: 2\n- run_id: a\n- lifecycle: active\n- revision: 1\n\
    - revision_id: 0b9d1c1e-52d4-4a53-9c35-7d1f0e6a2b41\n- current_gate: UR\n\n## Approvals\n\n| Gate | Status | Evidence |\n\
    |---|---|---|\n| UR | missing |  |\n| PRD | missing |  |\n\n## Artefacts\n\n| Type | Path | Status |\n|---|---|---|\n\
    | UR | UR.md | draft |\n\n## Artefact Chain\n\n| From | Relationship | To | Evidence |\n|---|---|---|---|\n\
    | UR | approved_by | Approval: UR |  |\n\n## Closeout\n\n- next_allowed_action: Ask.\n";
const NEW_ID: &str = "7c2e9f40-1b6a-4c8d-b5e3-2f9a0d4c6e18";

fn approved(text: &str) -> String {
    let Read {
        situation,
        contents,
        ..
    } = exercise(text.as_bytes());
    edit::approve(&situation, &contents, Gate::Ur, "2026-01-01", NEW_ID)
        .unwrap()
        .text
}

fn fragment() -> impl Strategy<Value = String> {
    let known = select(&[
        "|",
        "`",
        "\n",
        "\r",
        "\r\n",
        "## ",
        "# ",
        "- ",
        "\u{feff}",
        "\n## Approvals\n",
        "\n## Run Meta\n",
        "\n## Gate Checklist\n",
        "| UR | approved |\n",
        "- content_seal: sha256:0\n",
        "\n## Run Operations\n- schema_version: 1\n| a | b | c |\n|---|\n| a | b | e30 |\n",
    ]);
    prop_oneof![3 => known.prop_map(str::to_owned), 1 => ".{0,6}"]
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(500))]

    #[test]
    fn no_damage_makes_a_parser_panic(version in 2..6, edits in vec((any::<Index>(), 0..30_usize, fragment()), 0..6)) {
        let mut bytes = RUN.replace("version: 2", &format!("version: {version}")).into_bytes();
        if version == 4 {
            bytes.truncate(RUN.find("- current_gate").unwrap());
            bytes.extend(b"- mode: undecided\n");
        }
        for (at, length, fragment) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), fragment.bytes());
        }
        prop_assert!(exercise(&bytes).situation.ready().is_none(), "no document exists, so nothing is ready");
    }

    #[test]
    fn an_approval_changes_only_its_own_lines(
        extra in vec((any::<Index>(), "(Prose|\\| Other \\||- other_key:|\t)[ a-zé`]{0,12} \\|"), 0..8),
        ends in vec(select(&["\n", "\r\n", " \n"]), 60),
    ) {
        let mut lines: Vec<_> = RUN.lines().map(str::to_owned).collect();
        for (at, line) in extra {
            lines.insert(12 + at.index(lines.len() - 11), line);
        }
        let old: Vec<_> = lines.iter().zip(ends).map(|(line, end)| format!("{line}{end}")).collect();
        let new = approved(&old.concat());
        prop_assert_eq!(new.lines().count(), old.len());
        for (old, new) in old.iter().zip(new.split_inclusive('\n')) {
            let own = ["- revision", "- current_gate", "- next_allowed_action", "| UR |"].iter().any(|start| old.starts_with(start));
            prop_assert_eq!(own, old != new, "{:?} became {:?}", old, new);
            prop_assert_eq!(old.ends_with("\r\n"), new.ends_with("\r\n"));
        }
        prop_assert!(exercise(new.as_bytes()).situation.approvals.contains_key(&Gate::Ur));
    }
}

#[test]
fn missing_rows_and_sections_are_added() {
    let (head, rest) = RUN.split_once("## Approvals").unwrap();
    let bare = format!(
        "{head}## Artefacts{}",
        rest.split_once("## Artefacts")
            .unwrap()
            .1
            .replace("| UR | approved_by | Approval: UR |  |\n", "")
    );
    let new = approved(&bare);
    assert!(new.contains(
        "## Approvals\n\n| Gate | Status | Evidence |\n|---|---|---|\n| UR | approved | `Approval: UR` · 2026-01-01"
    ));
    assert_eq!(exercise(new.as_bytes()).situation.verdict().reason, None);
}

#[test]
fn the_title_falls_back_to_the_objective_and_then_to_the_id() {
    let title = |objective: &str| {
        exercise(format!("{RUN}\n## Objective\n\n{objective}\n").as_bytes())
            .situation
            .title
    };
    assert_eq!(
        title("Keep `order_id` in **every** row"),
        "Keep order_id in every row"
    );
    assert_eq!(
        title("Export all orders,\nand their totals."),
        "Export all orders…"
    );
    assert_eq!(title("Describe the trustworthy outcome."), "A");
}
