//! `tiltyard battle`.

use std::io::Write;
use std::path::PathBuf;

use super::matchup::{Conditions, Teams};
use super::setup::Place;
use super::{Exit, Failure, notice, replay};
use crate::ai::{Policies, Scripted, TeamId};
use crate::diagnostic::counted;
use crate::engine::{Battle, Chooser, Note, State, Witness, Wording};
use crate::output::{Log, LogFormat, report::write_full};
use crate::source::Sources;
use crate::study::Matchup;
use crate::transcript::Transcript;
use crate::{compile, workspace};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    teams: Teams,
    /// Which battle to show, from 0: the row of a simulation with the same options
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// A JSON file of both teams' choices, to play instead of the AI
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Also save the battle to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How to print the battle
    #[arg(long, value_enum, default_value_t = LogFormat::Text)]
    format: LogFormat,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    arguments.conditions.one_seed()?;
    let place = Place::find(&arguments.folder, &arguments.conditions)?;
    let (version, terms) = place.load_matchup(&arguments.teams, &arguments.conditions.set)?;
    let matchup = Matchup::new(&version, &terms)?;
    let Some(path) = &arguments.script else {
        return show(
            arguments,
            &place,
            &matchup,
            &mut Policies::new(matchup.seated_ai(arguments.index)),
            out,
        )
        .map(|()| Exit::Done);
    };

    let mut sources = Sources::default();
    let (script, diagnostics) =
        compile::script(path.display().to_string(), workspace::read_file(path)?, &mut sources);
    let report = |out: &mut dyn Write| {
        write_full(out, diagnostics.iter().map(|it| (it, &sources)), diagnostics.iter().len())
    };
    let script = script.ok_or_else(|| Failure::faults(report))?;
    report(&mut anstream::stderr())?;

    let mut scripted = Scripted::new(&script, matchup.seating(arguments.index));
    show(arguments, &place, &matchup, &mut scripted, out)?;
    if let Some(refusal) = &scripted.refusal {
        return Err(Failure::faults(|out| write_full(out, [(refusal, &sources)].into_iter(), 1)));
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

fn show(
    arguments: &Arguments,
    place: &Place,
    matchup: &Matchup,
    chooser: &mut dyn Chooser,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (index, lineups) = (arguments.index, matchup.lineups(arguments.index));
    let mut log = Log::begin(out, arguments.format, matchup, index, &lineups, arguments.script.is_some());
    let mut transcript = Transcript::new(matchup.seating(index));
    let mut witnesses = Witnesses(vec![&mut log]);
    witnesses.0.extend(arguments.log.is_some().then_some(&mut transcript as &mut dyn Witness));
    let mut battle = Battle::watched(matchup.game, chooser, &mut witnesses);
    let outcome = matchup.fight(&mut battle, index, &lineups);
    let state = battle.state().clone();
    log.finish(&state, outcome.as_ref().ok().copied().flatten())?;
    let (Some(ending), Some(path)) = (outcome?, &arguments.log) else { return Ok(()) };
    transcript.end(&state, ending);
    let players =
        matchup.ai.map(|level| if arguments.script.is_some() { "scripted" } else { level.name() }.into());
    replay::save(path, place, matchup, index, &transcript, players)
}

struct Witnesses<'a>(Vec<&'a mut dyn Witness>);

impl Witness for Witnesses<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.0.iter_mut().for_each(|it| it.note(state, note, wording));
    }
}
