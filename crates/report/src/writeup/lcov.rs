//! Coverage as a tracefile, in the form that `geninfo` describes. Entries and triggers are its functions.
//!
//! lcov 2 refuses a file that no compiler could have written. To it, the functions of one line are one function,
//! which runs on to the next. That must have run if and only if one of its lines has, and a line if and only if
//! one of its branches has.

use tiltyard_game::ir::MechanismKind;
use tiltyard_study::coverage::{Coverage, Covered};
use tiltyard_syntax::source::with_slashes;

use crate::text::{UniqueNames, printable};

pub(super) fn lcov(coverage: &Coverage) -> String {
    coverage.mechanisms.chunk_by(|one, other| one.file == other.file).map(record).collect()
}

fn most_runs(mechanisms: &[&Covered]) -> u64 {
    mechanisms.iter().map(|mechanism| mechanism.runs).max().unwrap_or(0)
}

/// Of one file.
fn record(in_file: &[Covered]) -> String {
    let (mut functions, mut branches, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    let (mut names, mut is_in_idle_function) = (UniqueNames::default(), false);
    for on_line in in_file.chunk_by(|one, other| one.line == other.line) {
        let (mut own_branches, mut own_functions): (Vec<_>, Vec<_>) =
            on_line.iter().partition(|mechanism| mechanism.kind == MechanismKind::Branch);
        let (line, runs) = (
            on_line[0].line,
            most_runs(if own_functions.is_empty() { &own_branches } else { &own_functions }),
        );
        if own_functions.is_empty() {
            // A formula that ran, such as the condition of a trigger that never fired, is then a function itself.
            own_functions.extend(own_branches.iter().find(|branch| is_in_idle_function && branch.runs > 0));
        } else if runs > 0
            && (own_functions.iter().any(|function| function.runs == 0)
                || (!own_branches.is_empty() && most_runs(&own_branches) == 0))
        {
            // With its functions among its branches, a line that ran only in part shows as such.
            own_branches = on_line.iter().collect();
        }
        is_in_idle_function = runs == 0 && (is_in_idle_function || !own_functions.is_empty());
        functions.extend(own_functions.iter().map(|function| {
            let name = if function.path.is_empty() { "unnamed" } else { &function.path };
            (line, names.of(printable(name.trim()).replace(',', ";")), function.runs)
        }));
        branches.extend(
            own_branches.iter().enumerate().map(|(at, branch)| (line, at, (runs > 0).then_some(branch.runs))),
        );
        lines.push((line, runs));
    }

    let mut text = vec!["TN:".into(), format!("SF:{}", printable(&with_slashes(&in_file[0].file)))];
    text.extend(functions.iter().map(|(line, name, _)| format!("FN:{line},{name}")));
    text.extend(functions.iter().map(|(_, name, runs)| format!("FNDA:{runs},{name}")));
    text.push(format!("FNF:{}", functions.len()));
    text.push(format!("FNH:{}", functions.iter().filter(|&&(.., runs)| runs > 0).count()));
    text.extend(branches.iter().map(|(line, at, runs)| {
        format!("BRDA:{line},0,{at},{}", runs.map_or("-".into(), |runs| runs.to_string()))
    }));
    text.push(format!("BRF:{}", branches.len()));
    text.push(format!("BRH:{}", branches.iter().filter(|&&(.., runs)| runs > Some(0)).count()));
    text.extend(lines.iter().map(|(line, runs)| format!("DA:{line},{runs}")));
    text.push(format!("LF:{}", lines.len()));
    text.push(format!("LH:{}", lines.iter().filter(|&&(_, runs)| runs > 0).count()));
    text.join("\n") + "\nend_of_record\n"
}
