//! `tiltyard battle`.

use std::io::Write;
use std::path::PathBuf;

use super::matchup::{self, Loaded};
use super::{Exit, Failure, notice};
use crate::ai::{Policies, Scripted, TeamId};
use crate::diagnostic::{Diagnostic, counted};
use crate::engine::{Battle, Chooser, Halt};
use crate::output::{Log, LogFormat, report::write_full};
use crate::study::{Matchup, Overrun};
use crate::{compile, workspace};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    matchup: matchup::Arguments,
    /// Which battle to show, from 0: the row of a simulation with the same options
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// A JSON file of both teams' choices, to play instead of the AI
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// How to print the battle
    #[arg(long, value_enum, default_value_t = LogFormat::Text)]
    format: LogFormat,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut loaded = arguments.matchup.load()?;
    let Some(path) = &arguments.script else {
        let matchup = loaded.matchup()?;
        let mut policies = Policies::default();
        policies.levels = matchup.seated_levels(matchup.seating(arguments.index));
        return show(arguments, &loaded, &matchup, &mut policies, out).map(|()| Exit::Done);
    };

    let content = workspace::read_file(path)?;
    let (script, diagnostics) =
        compile::script(path.display().to_string(), content, &mut loaded.compiled.sources);
    let matchup = loaded.matchup()?;
    let report = |out: &mut dyn Write, findings: &[&Diagnostic]| {
        write_full(out, findings.iter().map(|&it| (it, &loaded.compiled.sources)), findings.len())
    };
    let findings: Vec<_> = diagnostics.iter().collect();
    let script = script.ok_or_else(|| Failure::faults(|out| report(out, &findings)))?;
    report(&mut anstream::stderr(), &findings)?;

    let mut scripted = Scripted::new(&script, matchup.seating(arguments.index));
    show(arguments, &loaded, &matchup, &mut scripted, out)?;
    if let Some(refusal) = &scripted.refusal {
        return Err(Failure::faults(|out| report(out, &[refusal])));
    }
    for team in TeamId::BOTH.into_iter().filter(|&team| scripted.unused(team) > 0) {
        notice(&format!(
            "the battle ended with {} of {} unused",
            counted(scripted.unused(team), "choice"),
            team.letter()
        ));
    }
    Ok(Exit::Done)
}

/// The chooser is dynamic so that the engine is compiled once for all logged battles.
fn show(
    arguments: &Arguments,
    loaded: &Loaded,
    matchup: &Matchup,
    chooser: &mut dyn Chooser,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (index, lineups) = (arguments.index, matchup.lineups(arguments.index));
    let log = Log::begin(out, arguments.format, matchup, index, &lineups, arguments.script.is_some());
    let mut battle = Battle::new(matchup.game, chooser, log);
    let outcome = battle.run(matchup.opening(index, &lineups));
    let state = battle.state().clone();
    battle.observer.finish(&state, outcome.ok())?;
    if let Err(Halt::OverBudget(limit)) = outcome {
        return Err(loaded.overrun(
            &Overrun { battle: index, turn: state.turn, limit, trail: battle.trail().to_vec() },
            None,
        ));
    }
    Ok(())
}
