//! A version-4 run. No mutation would survive base64 and the digests, so the input holds its records in the clear:
//! a line that is a JSON object becomes a valid row of the section that it stands in.
#![no_main]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn row(section: &str, line: &str) -> Option<String> {
    // Without the feature `preserve_order` this would be sorted already; gatecard switches it on.
    let mut record = serde_json::from_str::<Value>(line).ok().filter(Value::is_object)?;
    record.sort_all_objects();
    let json = record.to_string();
    let receipt = |domain: &str| {
        let hash = Sha256::digest(format!("agdf-{domain}/1\0{json}"));
        hash.iter().fold("sha256:".to_owned(), |text, byte| format!("{text}{byte:02x}")) + " | "
    };
    let (key, middle) = match section {
        "Artefact Bindings" => ("binding_id", receipt("artefact-binding")),
        "Source Revisions" => ("operation_id", receipt("source-revision")),
        "Evidence Bindings" => ("operation_id", String::new()),
        _ => ("operation_id", format!("{} | ", record["request_digest"].as_str()?)),
    };
    Some(format!("| {} | {middle}{} |", record[key].as_str()?, URL_SAFE_NO_PAD.encode(&json)))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, mut section) = (String::from_utf8_lossy(bytes), "");
    let lines = text.split('\n').map(|line| {
        section = line.strip_prefix("## ").unwrap_or(section);
        row(section, line).unwrap_or_else(|| line.to_owned())
    });
    gatecard::internal::exercise_run(lines.collect::<Vec<_>>().join("\n").as_bytes());
});
