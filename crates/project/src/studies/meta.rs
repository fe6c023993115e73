//! `meta`.

use serde::{Deserialize, Serialize};
use tiltyard_study::metagame::Metagame;

use super::session::Session;
use super::{Studied, Study};
use crate::{Context, Error, Job};

/// Finds the teams that skilled players would settle on, and how much each species is played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Meta {
    /// What every study takes. A count is the battles that measure each species.
    pub study: Study,
}

impl Job for Meta {
    type Answer = Studied<Metagame>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let session = Session::new(&self.study, context)?;
        session.each_variant(None, |runner, writer, version| {
            let metagame = Metagame::find(runner, &session.base(version)?, session.budget())?;
            Ok(Studied::new(metagame, |metagame| writer.metagame(metagame)))
        })
    }
}
