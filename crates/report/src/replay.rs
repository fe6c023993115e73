//! Whether a saved battle still runs the same.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_study::testing::{Replay, Verification};
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::source::SourceFile;

use crate::findings::write_error;
use crate::tests::write_evidence;
use crate::{LogFormat, printable, write_json};

/// A saved battle, held to the same battle fought again.
#[derive(Debug)]
pub struct Verified {
    /// How many events the log has.
    pub events: usize,
    /// `None` if the battle is the same.
    pub difference: Option<Difference>,
    file: String,
    verification: Verification,
}

/// The first event that differs.
#[derive(Debug, Serialize)]
pub struct Difference {
    /// From 0.
    pub index: usize,
    /// In the log's file.
    pub line: usize,
    /// As the log has it; `None` if the log ends before the battle does.
    pub event: Option<Value>,
}

impl Verified {
    pub fn new(verification: Verification, replay: &Replay, file: &SourceFile) -> Self {
        let difference = verification.difference.map(|(index, offset)| Difference {
            index,
            line: file.position(offset).line,
            event: replay.events.get(index).cloned(),
        });
        Self { events: replay.events.len(), difference, file: file.name.clone(), verification }
    }

    pub fn write(&self, out: &mut dyn Write, format: LogFormat) -> io::Result<()> {
        let Self { events, difference, file, verification: Verification { message, compiled, evidence, .. } } =
            self;
        let as_json = || json!({ "verified": difference.is_none(), "events": events, "message": message, "difference": difference });
        match (format, difference) {
            (LogFormat::Json, _) => write_json(out, &as_json()),
            (LogFormat::Jsonl, _) => writeln!(out, "{}", as_json()),
            (LogFormat::Text, None) => {
                let remark = if message.is_empty() { String::new() } else { format!("; {message}") };
                writeln!(
                    out,
                    "{} is verified: {} the same{remark}.",
                    printable(file),
                    counted(*events, "event")
                )
            }
            (LogFormat::Text, Some(Difference { index, line, event })) => {
                let turn = event.as_ref().and_then(|event| event["turn"].as_u64());
                let turn = turn.map(|turn| format!(", on turn {turn}")).unwrap_or_default();
                write_error(out, &format!("{file}:{line}: event {index} differs{turn}: {message}"), None)?;
                writeln!(out)?;
                write_evidence(out, compiled, evidence)
            }
        }
    }
}
