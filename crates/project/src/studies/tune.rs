//! `tune`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_compile::Input;
use tiltyard_compile::edit::locate;
use tiltyard_game::vocabulary::Shape;
use tiltyard_study::matrix::{Loadouts, Selection};
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::tune::{Subject, Target, TunePlan, Tuning};
use tiltyard_study::{Axis, NamedMatchup, Version};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::formula::plain_constant;
use tiltyard_syntax::json::ValueType;

use super::output::Attachment;
use super::session::{Session, WithoutTeams};
use super::{Matchups, OptionError, Ranked, Studied, Study};
use crate::authoring::{AuthoringError, Changes};
use crate::setup::Teams;
use crate::{Context, Error, Job};

/// Finds the smallest change of some values that brings figures to their targets. It writes none of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tune {
    /// What every study takes.
    pub study: Study,
    /// The values that may change. There must be one. A step of a path may be `*`.
    pub vary: Vec<Axis>,
    /// What to aim at. There must be one, unless the scope is the metagame.
    pub targets: Vec<Target>,
    /// The points by which a target of one value may be missed: by default 2, or 5 for several match-ups.
    pub tolerance: Option<f64>,
    /// Whose figures are held to the targets.
    pub scope: TuneScope,
    /// Set it if the changes are to be saved: a tuning that could put a number in place of a formula is then refused.
    pub keeps_formulas: bool,
}

/// Whose figures a tuning holds to its targets.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TuneScope {
    /// Team A in each of these match-ups. With none, as [`Ranked::Usual`].
    Matchups(Matchups),
    /// Each entry of a ranking, against the rest.
    Ranking(Ranked),
    /// One monster, against each of the others.
    EachOpponent {
        /// The monster's species.
        species: String,
        /// What each monster brings.
        loadouts: Loadouts,
        /// Keeps the monster on the first side.
        one_way: bool,
    },
    /// The whole cast, until the metagame has no strong or weak monster. It takes no targets.
    Metagame,
}

impl Default for TuneScope {
    fn default() -> Self {
        Self::Ranking(Ranked::Usual)
    }
}

/// What a tuning found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The values, and the figures before and after.
    pub tuning: Tuning,
    /// The same values in the files. Running it saves them, which is right only for a study without edits or variants.
    pub changes: Changes,
}

impl Tune {
    /// What a tolerance may be.
    pub const TOLERANCES: RangeInclusive<f64> = 0.0..=100.0;

    fn open<'a>(&'a self, context: &Context<'a>) -> Result<(Session<'a>, Subject), Error> {
        let open =
            |matchups: &Matchups| Session::with_matchups(&self.study, context, matchups, WithoutTeams::None);
        Ok(match &self.scope {
            TuneScope::Matchups(asked) => match open(asked)? {
                (session, matchups) if matchups.is_empty() => {
                    let selection = Ranked::Usual.selection(&session.version, Vec::new());
                    (session, Subject::Matrix(selection))
                }
                (session, matchups) => (session, Subject::Matchups(matchups)),
            },
            TuneScope::Metagame => (Session::new(&self.study, context)?, Subject::Cast),
            TuneScope::Ranking(ranked) => {
                let (session, teams) = Session::with_teams(&self.study, context, &ranked.team_list())?;
                let selection = ranked.selection(&session.version, teams);
                (session, Subject::Matrix(selection))
            }
            TuneScope::EachOpponent { species, loadouts, one_way } => {
                let (session, _) = open(&Matchups { teams: Teams::Usual, file: None, one_way: *one_way })?;
                (session, Subject::Monster(species.clone(), Selection::Monsters(Vec::new(), *loadouts)))
            }
        })
    }
}

/// The formula at an axis' path, if the axis has a value that is none.
fn formula_at_risk(version: &Version, axis: &Axis) -> Option<String> {
    let place = locate(&version.input, &axis.path).ok()?;
    let is_formula = |value: &Value| value.as_str().is_some_and(|text| plain_constant(text).is_none());
    let takes_formula =
        matches!(place.shape.fitted(Some(ValueType::Text)), Shape::Formula { .. } | Shape::Switch(_));
    let has_constant = axis.values(&place, 1.0).ok()?.iter().any(|value| !is_formula(&place.read(value)));
    place
        .value
        .as_str()
        .filter(|_| takes_formula && is_formula(&place.value) && has_constant)
        .map(String::from)
}

/// In the setup's files, and in team files from outside it.
fn changes(session: &Session, old: &Version, new: &Version) -> Changes {
    let finder = session.study.setup.finder();
    let [old_teams, new_teams] =
        [old, new].map(|version| Input { files: version.input.outside_teams.clone(), ..Input::default() });
    let mut files = finder.changes_between(session.setup.folder(), &old.input, &new.input);
    files.extend(finder.changes_between("".as_ref(), &old_teams, &new_teams));
    let folder = Some(session.setup.folder()).filter(|folder| !folder.as_os_str().is_empty());
    Changes { basis: folder.map(|folder| finder.basis(folder, &old.input).without_tests()), ..files.into() }
}

impl Job for Tune {
    type Answer = Studied<Tuned>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        if self.vary.is_empty() || (self.targets.is_empty() && !matches!(self.scope, TuneScope::Metagame)) {
            return Err(OptionError::NothingToTune.into());
        }
        for &Target { low, high, .. } in &self.targets {
            [low, high]
                .into_iter()
                .flatten()
                .try_for_each(|end| OptionError::check("target", end, 0.0..=1e6))?;
            if low.or(high).is_none() || low.zip(high).is_some_and(|(low, high)| low > high) {
                return Err(OptionError::EmptyTarget.into());
            }
        }
        OptionError::check("tolerance", self.tolerance.unwrap_or(0.0), Self::TOLERANCES)?;
        let (session, subject) = self.open(context)?;
        let axes = self
            .vary
            .iter()
            .map(|axis| axis.expanded(&session.version.input))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        for axis in &axes {
            let Some(formula) = formula_at_risk(&session.version, axis) else { continue };
            if self.keeps_formulas {
                return Err(AuthoringError::WouldFlatten { path: axis.path.clone(), formula }.into());
            }
            let (path, formula) = (quoted(&axis.path), quoted(&formula));
            context.host.note(&format!(
                "{path} is the formula {formula}, which the patch would replace with a number"
            ));
        }
        let plan = TunePlan {
            axes: &axes,
            targets: &self.targets,
            tolerance: self.tolerance,
            subject,
            spec: session.setup.spec.clone(),
        };
        session.each_variant(Some(Attachment::Patch), |runner, writer, version| {
            let tuning = plan.tune(runner, version, session.budget())?;
            let tuned = version.edited(&tuning.changes)?;
            let (changes, battles) = (
                changes(&session, version, &tuned),
                tuning.figures.iter().map(|figure| figure.battles).sum(),
            );
            let teams = match &plan.subject {
                Subject::Matchups(matchups) => NamedMatchup::teams_of_only(matchups).into(),
                Subject::Matrix(Selection::Teams(teams)) if teams.is_empty() => {
                    tuned.valid_teams().map(|(stem, _)| TeamSpec::Saved(stem.into())).collect()
                }
                Subject::Matrix(Selection::Teams(teams)) => teams.clone(),
                _ => Vec::new(),
            };
            session.mention_orders(
                runner,
                &tuned,
                &teams,
                battles,
                Studied::new(Tuned { tuning, changes }, |tuned| {
                    writer.tuning(&tuned.tuning, tuned.changes.patch())
                }),
            )
        })
    }
}
