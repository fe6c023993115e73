//! `spar`.

use serde::{Deserialize, Serialize};
use tiltyard_study::matrix::{self, Loadouts};

use super::session::Session;
use super::{Studied, Study};
use crate::{Context, Error, Job};

/// Fights one monster against the whole cast.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spar {
    /// What every study takes.
    pub study: Study,
    /// The monster's species.
    pub species: String,
    /// What each monster brings.
    pub loadouts: Loadouts,
}

impl Job for Spar {
    type Answer = Studied<matrix::Spar>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let session = Session::new(&self.study, context)?;
        session.each_variant(None, |runner, writer, version| {
            let spar = matrix::spar(
                runner,
                &session.base(version)?,
                &self.species,
                self.loadouts,
                session.budget(),
            )?;
            Ok(Studied::new(spar, |spar| writer.spar(spar)))
        })
    }
}
