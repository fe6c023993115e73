//! What every study goes through: loading, its variants and match-ups, and handing over its result.

use std::io::Write;
use std::path::Path;

use tiltyard_report::writeup::{Writer, Writeup, side_by_side};
use tiltyard_study::{Matchup, MatchupSpec, NamedMatchup, Runner, Version};
use tiltyard_syntax::diagnostic::quoted;

use super::delivery::Attachment;
use super::plans::{self, BASE};
use super::{Delivery, Fixtures, Options};
use crate::cli::progress::Bar;
use crate::cli::setup::{Place, admit, pair};
use crate::cli::{Exit, Failure};

pub struct Inquiry<'a> {
    pub place: Place,
    /// After `--set`.
    pub version: Version,
    options: &'a Options,
}

impl<'a> Inquiry<'a> {
    /// `mentions` are texts that may name team files.
    pub fn new(folder: &Path, options: &'a Options, mentions: &[&str]) -> Result<Self, Failure> {
        options.conditions.one_seed()?;
        let place = Place::find(folder, &options.conditions)?;
        Ok(Self { version: place.load(&options.conditions.set, mentions)?, place, options })
    }

    /// With the match-ups that are asked for. If none are, `or_usual` gives that of `simulate`.
    pub fn with_fixtures(
        folder: &Path,
        options: &'a Options,
        asked: &Fixtures,
        or_usual: bool,
    ) -> Result<(Self, Vec<NamedMatchup>), Failure> {
        let mut place = Place::find(folder, &options.conditions)?;
        place.spec.one_way = asked.teams.one_way;
        let mut fixtures =
            asked.matchups.as_ref().map_or(Ok(Vec::new()), |path| plans::matchups(path, &place.spec))?;
        let text = if or_usual && fixtures.is_empty() {
            Some(place.teams_text(&asked.teams))
        } else {
            asked.teams.text()
        };
        let mentions: Vec<_> =
            fixtures.iter().flat_map(|it| &it.spec.teams).chain(&text).map(String::as_str).collect();
        let version = place.load(&options.conditions.set, &mentions)?;
        if let Some(text) = &text {
            fixtures
                .push(NamedMatchup::new(MatchupSpec { teams: pair(&version, text)?, ..place.spec.clone() }));
        }
        let version = admit(version, fixtures.iter().flat_map(|it| &it.spec.teams))?;
        Ok((Self { place, version, options }, fixtures))
    }

    /// With these teams, some of which may be written inline.
    pub fn admitting(self, teams: &[String]) -> Result<Self, Failure> {
        Ok(Self { version: admit(self.version, teams)?, ..self })
    }

    /// All are checked before any battle is fought.
    pub fn variants(&self) -> Result<Vec<(String, Version)>, Failure> {
        let listed = self.options.variants.as_deref().map_or(Ok(Vec::new()), plans::variants)?;
        let variants = listed.into_iter().map(|(name, edits)| {
            let version = self
                .version
                .edited(&edits)
                .map_err(|why| Failure::usage(format!("in the variant {}: {why}", quoted(&name))))?;
            version.game()?;
            Ok((name, version))
        });
        variants.collect()
    }

    /// Makes a study of the setup and of each of its variants, and hands over the result.
    pub fn conduct(
        &self,
        delivery: &Delivery,
        attachment: Option<Attachment>,
        out: &mut dyn Write,
        mut study: impl FnMut(&Runner, &Writer, &Version) -> Result<Writeup, Failure>,
    ) -> Result<Exit, Failure> {
        let attachment = attachment.filter(|_| self.options.variants.is_none());
        self.deliver(delivery, attachment, out, |runner, writer| {
            let variants = self.variants()?;
            let base = study(runner, writer, &self.version)?;
            if variants.is_empty() {
                return Ok(base);
            }
            let variants =
                variants.into_iter().map(|(name, version)| Ok((name, study(runner, writer, &version)?)));
            Ok(side_by_side(
                "variant",
                [Ok((BASE.into(), base))].into_iter().chain(variants).collect::<Result<_, Failure>>()?,
            ))
        })
    }

    pub fn deliver(
        &self,
        delivery: &Delivery,
        attachment: Option<Attachment>,
        out: &mut dyn Write,
        study: impl FnOnce(&Runner, &Writer) -> Result<Writeup, Failure>,
    ) -> Result<Exit, Failure> {
        delivery.check(attachment)?;
        let writer = Writer {
            game: self.place.title(&self.version),
            commands: self.place.commands(),
            measure: self.options.measure,
        };
        let bar = Bar::new();
        let writeup = study(&self.options.runner(&self.place, &self.version, &bar)?, &writer);
        drop(bar);
        let writeup = writeup.map_err(|failure| failure.replayable(&writer.commands))?;
        delivery.hand_over(&writeup, &writer.game, &self.base(&self.version)?.setting(), out)?;
        Ok(if writeup.failed { Exit::Faulty } else { Exit::Done })
    }

    /// The conditions that a study of many teams meets them under. Its own teams are never fought.
    pub fn base<'v>(&self, version: &'v Version) -> Result<Matchup<'v>, Failure> {
        Ok(Matchup::without_teams(version, &self.place.spec)?)
    }
}

/// Makes a study of each match-up.
pub fn each_fixture(
    fixtures: &[NamedMatchup],
    mut study: impl FnMut(&MatchupSpec) -> Result<Writeup, Failure>,
) -> Result<Writeup, Failure> {
    if let [only] = fixtures {
        return study(&only.spec);
    }
    let cases = fixtures.iter().map(|it| Ok((it.name.clone(), study(&it.spec)?)));
    Ok(side_by_side("matchup", cases.collect::<Result<_, Failure>>()?))
}
