//! A game in memory, with the two most usual jobs as methods.

use std::path::Path;

use tiltyard_project::check::Review;
use tiltyard_project::setup::{Snapshot, Source};
use tiltyard_project::studies::Simulated;

use crate::{Error, Finding, Simulation, Summary};

/// A game, read into memory. A reference to it is the setup of any [request](crate::request), by `.into()`.
#[derive(Clone, Debug)]
pub struct Setup(Snapshot);

impl Setup {
    /// Reads the setup in a folder. Mistakes in its files are not errors here; they are its
    /// [findings](Self::findings).
    ///
    /// # Errors
    ///
    /// If the folder or one of its files cannot be read.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Snapshot::read(&folder.into())?))
    }

    /// Takes a setup's files from memory, each with its path from the setup's folder, such as
    /// `Moves.json` or `Teams/Red.json`. Images are taken to exist.
    pub fn from_files(files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Self {
        Self(Snapshot::from_files(files))
    }

    /// What `tiltyard check` reports without a `tiltyard.toml`, in the order of files and lines.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let reviewed = crate::run(&Review { setup: self.0.clone(), config: None }, &());
        reviewed.iter().flat_map(|reviewed| reviewed.findings()).collect::<Vec<_>>().into_iter()
    }

    /// The names of the saved teams.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.0.teams()
    }

    /// Fights the battles. The result depends only on the setup and the simulation, and not on
    /// the number of threads.
    ///
    /// # Errors
    ///
    /// If the setup or a fielded team has an error, a team or field does not exist, no battle is
    /// asked for, or a battle runs over its budget.
    pub fn simulate(&self, simulation: &Simulation) -> Result<Summary, Error> {
        match crate::run(&simulation.request(self.into()), &())? {
            Simulated::One(simulated) => Ok(simulated.summary),
            _ => unreachable!("a simulation has no variants and no file of match-ups"),
        }
    }
}

impl From<&Setup> for Source {
    fn from(setup: &Setup) -> Self {
        setup.0.clone().into()
    }
}
