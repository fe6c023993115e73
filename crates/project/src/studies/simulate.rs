//! `simulate`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_report::Commands;
use tiltyard_report::writeup::Writeup;
use tiltyard_study::diff::{Diff, DiffPlan};
use tiltyard_study::statistics::Totals;
use tiltyard_study::sweep::{Grid, Sweep};
use tiltyard_study::{DEFAULT_COUNT, Detail, Matchup, NamedMatchup, Rows, Run, Runner, Summary};

use super::session::{Session, WithoutTeams};
use super::{Matchups, OptionError, Studied, Study, WrittenUp};
use crate::outputs::{self, OutputKind, Target};
use crate::rows::{Columns, Encoding, RowFile, RowKind};
use crate::{Context, Error, Job, files};

/// Fights many battles. For one match-up, each of the output's files gets a row for each battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Simulate {
    /// What every study takes.
    pub study: Study,
    /// Who fights.
    pub matchups: Matchups,
    /// A `.csv` or `.parquet` file for a row for each monster in each battle.
    pub out_monsters: Option<PathBuf>,
    /// Likewise, for each move that each monster used.
    pub out_moves: Option<PathBuf>,
    /// For one match-up, gives [the host](crate::Host::rows) these rows.
    pub tells: Option<RowKind>,
}

/// What a simulation gives.
#[derive(Debug)]
pub enum Simulated {
    /// Without variants or a file of match-ups.
    One(Box<SimulatedMatchup>),
    /// Each variant against the setup as it is.
    Variants(Studied<Diff>),
    /// A point for each match-up of the file.
    Matchups(Studied<Sweep>),
}

/// The battles of one match-up.
#[derive(Debug)]
#[non_exhaustive]
pub struct SimulatedMatchup {
    /// The game's name.
    pub game: String,
    /// The figures.
    pub summary: Summary,
    /// The names of the fields that every battle starts with.
    pub start_fields: Vec<String>,
    /// Writes the commands that reproduce the figures.
    pub commands: Commands,
}

impl Simulated {
    /// The figures, unless there were variants or a file of match-ups.
    pub fn summary(&self) -> Option<&Summary> {
        if let Self::One(one) = self { Some(&one.summary) } else { None }
    }
}

impl WrittenUp for Simulated {
    fn writeup(&self) -> Option<&Writeup> {
        match self {
            Self::One(_) => None,
            Self::Variants(studied) => studied.writeup(),
            Self::Matchups(studied) => studied.writeup(),
        }
    }
}

type WantedFile<'a> = (&'a PathBuf, Encoding, RowKind);

impl Simulate {
    fn frames(&self) -> Result<Vec<WantedFile<'_>>, OptionError> {
        let battles = self.study.output.files.iter().map(|path| (path, RowKind::Battles));
        let monsters = self.out_monsters.iter().map(|path| (path, RowKind::Monsters));
        let moves = self.out_moves.iter().map(|path| (path, RowKind::Moves));
        let frames = battles.chain(monsters).chain(moves).map(|(path, row_kind)| match Encoding::of(path) {
            Some(encoding) => Ok((path, encoding, row_kind)),
            None => Err(OptionError::UnknownEnding { path: path.clone(), allowed: Encoding::ENDINGS.into() }),
        });
        frames.collect()
    }
}

impl Job for Simulate {
    type Answer = Simulated;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let frames = self.frames()?;
        let is_several = self.study.variants.is_some() || self.matchups.file.is_some();
        if is_several && frames.iter().any(|&(.., row_kind)| row_kind != RowKind::Battles) {
            return Err(OptionError::NoDetailedRows.into());
        }
        let (session, matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        if is_several {
            return several(&session, &matchups);
        }
        let matchup = Matchup::new(&session.version, &matchups[0].spec)?;
        let (game, commands) = (session.setup.title(&session.version), session.setup.commands());
        let mut summary = session
            .with_runner(|runner| fight(&session, runner, &matchup, &game, &frames, self.tells))
            .map_err(|error| error.with_command(&commands))?;
        commands.add_replays(&mut summary);
        summary.warnings = session.warnings().count();
        Ok(Simulated::One(
            SimulatedMatchup { game, summary, start_fields: start_fields(&matchup), commands }.into(),
        ))
    }
}

/// With variants it compares each with the setup. With match-ups alone it is a sweep that varies no value.
fn several(session: &Session, matchups: &[NamedMatchup]) -> Result<Simulated, Error> {
    let (version, budget) = (&session.version, session.exact_budget());
    let variants: Vec<_> = session.variants()?.into_iter().map(|(name, edits)| (Some(name), edits)).collect();
    Ok(if variants.is_empty() {
        let (seeds, keeps_counts) = (&[session.setup.spec.seed], !session.study.output.omits_json);
        let grid = Grid { axes: &[], matchups, seeds, keeps_counts };
        Simulated::Matchups(session.once(None, |runner, writer| {
            Ok(Studied::new(grid.sweep(runner, version, budget)?, |sweep| writer.sweep(sweep)))
        })?)
    } else {
        Simulated::Variants(session.once(None, |runner, writer| {
            let plan = DiffPlan {
                old: version,
                new: version,
                variants: &variants,
                spec: &session.setup.spec,
                matchups,
                gates: &[],
                allows_unmeasured: false,
            };
            Ok(Studied::new(plan.run(runner, budget)?, |diff| writer.diff(diff)))
        })?)
    })
}

fn fight(
    session: &Session,
    runner: &Runner,
    matchup: &Matchup,
    game: &str,
    wanted: &[WantedFile],
    tells: Option<RowKind>,
) -> Result<Summary, Error> {
    let host = session.context.host;
    let mut targets: Vec<Target> = Vec::new();
    for &(path, ..) in wanted {
        if targets.iter().any(|other| files::destination(other.path()) == files::destination(path)) {
            return Err(OptionError::SameFile(path.clone()).into());
        }
        targets.push(session.target(path, OutputKind::Table)?);
    }
    let count = session.exact_budget().count(DEFAULT_COUNT, 1, matchup.seed, |seed, count, measure| {
        runner.begin("pilot", count);
        Ok(vec![Totals::mean(&[runner.totals(&matchup.with_seed(seed), 0..count)?], measure)])
    })?;
    let frames = wanted
        .iter()
        .map(|&(path, encoding, row_kind)| RowFile::create(path, encoding, row_kind, matchup, game, count));
    let mut frames = frames.collect::<Result<Vec<_>, _>>()?;
    let [battles, monsters, moves] = [RowKind::Battles, RowKind::Monsters, RowKind::Moves]
        .map(|row_kind| tells == Some(row_kind) || wanted.iter().any(|&(.., own)| own == row_kind));
    let told = tells.map(|row_kind| Columns::new(matchup, row_kind, Encoding::Parquet));
    let tell = |rows: &Rows| told.iter().for_each(|columns| host.rows(&columns.frame(rows)));
    tell(&Rows::default());
    runner.begin("simulating", count);
    let run = Run { matchup, count, detail: Detail { battles, monsters, moves, ..Detail::default() } };
    let summary = run.go::<Error>(runner, &mut |rows| {
        tell(rows);
        Ok(frames.iter_mut().try_for_each(|frame| frame.write(rows))?)
    })?;
    let summary = summary.with_stalls_explained(runner, matchup)?;
    let finished: Vec<_> = frames.into_iter().map(RowFile::finish).collect::<Result<_, _>>()?;
    // The progress bar goes before any file is written.
    runner.progress.end();
    outputs::write(targets.iter().zip(finished), host)?;
    Ok(summary)
}

fn start_fields(Matchup { game, fields, .. }: &Matchup) -> Vec<String> {
    let of_rules = game.rules.start_fields.iter().map(|start| start.field);
    let all = of_rules.chain(fields.iter().map(|&(field, _)| field));
    all.map(|field| game.texts[game.fields[field].passive.label.name].into()).collect()
}
