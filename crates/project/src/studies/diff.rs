//! `diff`.

use serde::{Deserialize, Serialize};
use tiltyard_compile::{Input, Legality};
use tiltyard_study::Version;
use tiltyard_study::diff::{self, DiffPlan, Gate};
use tiltyard_study::teams::TeamSpec;
use tiltyard_syntax::diagnostic::quoted;

use super::plans::BASE;
use super::session::{Session, WithoutTeams};
use super::{Matchups, OptionError, Studied, Study};
use crate::setup::{Source, with_outside_teams};
use crate::{Context, Error, Job};

/// Measures what a change did to each match-up. The study's setup, after its edits, is the new one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Diff {
    /// What every study takes.
    pub study: Study,
    /// The old setup; by default the study's own, without its edits.
    pub old: Option<Source>,
    /// Takes the old setup as it was in this git revision.
    pub revision: Option<String>,
    /// The write-up is marked as failed if a change is over one of these, or cannot be measured.
    pub fail_over: Vec<Gate>,
    /// Lets a change pass that no battle measures, and adds none to the match-ups that are asked for.
    pub allow_unmeasured: bool,
    /// Who fights; by default the saved teams, random ones, and teams that are drawn to hold each change.
    pub matchups: Matchups,
    /// Also finds the metagame of each version, and how each species' usage shifts.
    pub metagame: bool,
}

impl Diff {
    fn old_version(&self, teams: &[TeamSpec], session: &Session) -> Result<Version, Error> {
        let input = match (self.old.as_ref().unwrap_or(&self.study.setup), &self.revision) {
            (source, None) => source.snapshot()?.input().clone(),
            (Source::Folder(folder), Some(revision)) => {
                folder.finder().read_revision(&folder.find()?, revision)?
            }
            (Source::Snapshot(_), Some(_)) => return Err(OptionError::RevisionOfSnapshot.into()),
        };
        let legality = Legality { is_lenient: true, ..session.version.input.legality.clone() };
        let old = Version::new(Input { legality, ..input }, &[])?;
        if let (Ok(old), Some(ruleset)) = (old.game(), &session.version.game()?.allowed.ruleset)
            && old.allowed.ruleset.is_none()
        {
            let note =
                format!("the old game has no rule set {}, so it runs under its own rules", quoted(ruleset));
            session.context.host.note(&note);
        }
        session.mention_warnings_of(&old, "the old game");
        with_outside_teams(old, teams)
    }
}

impl Job for Diff {
    type Answer = Studied<diff::Diff>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        self.fail_over
            .iter()
            .try_for_each(|gate| OptionError::check("fail_over", gate.limit, 0.0..=f64::INFINITY))?;
        let (session, matchups) =
            Session::without_metagame(&self.study, context, &self.matchups, WithoutTeams::None)?;
        let teams: Vec<_> = matchups.iter().flat_map(|matchup| matchup.spec.teams.clone()).collect();
        let old = session.with_metagame(self.old_version(&teams, &session)?, &teams)?;
        if let Some(sharding) = context.sharding {
            sharding.depends_on("the old setup", old.digest())?;
        }

        let mut variants: Vec<_> =
            session.variants()?.into_iter().map(|(name, edits)| (Some(name), edits)).collect();
        if self.old.is_some() || self.revision.is_some() || !self.study.conditions.set.is_empty() {
            variants.insert(0, ((!variants.is_empty()).then(|| BASE.into()), Vec::new()));
        }
        if variants.is_empty() {
            return Err(OptionError::NothingToCompare.into());
        }
        let plan = DiffPlan {
            old: &old,
            new: &session.version.clone().since(&old),
            variants: &variants,
            spec: &session.setup.spec,
            matchups: &matchups,
            gates: &self.fail_over,
            allows_unmeasured: self.allow_unmeasured,
        };
        session.once(None, |runner, writer| {
            let diff = plan.run(runner, session.budget())?;
            let diff =
                if self.metagame { plan.with_metagames(runner, diff, session.budget())? } else { diff };
            Ok(Studied::new(diff, |diff| writer.diff(diff)))
        })
    }
}
