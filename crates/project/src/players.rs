//! What a job's AIs need from outside the game: the cache of trained players, and player files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use tiltyard_player::outside::Agent;
use tiltyard_player::{Ai, Player};
use tiltyard_study::metagame::Solution;
use tiltyard_study::players::PlayerFile;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{Matchup, MatchupSpec, Runner, Version};

use crate::files::{self, Cache};
use crate::shards::Sharding;
use crate::{Error, Host};

/// By path.
pub(crate) type PlayerFiles = BTreeMap<Arc<str>, Arc<PlayerFile>>;

/// By team, for battles that no study fights.
pub fn players(matchup: &Matchup, host: &dyn Host) -> Result<[Player; 2], Error> {
    with_runner(&matchup.ai, matchup.version, host, |runner| runner.players(matchup))
}

/// With its metagame, if a team of the match-up is drawn from that.
pub(crate) fn with_metagame(version: Version, spec: &MatchupSpec, host: &dyn Host) -> Result<Version, Error> {
    if !spec.teams.iter().any(TeamSpec::needs_metagame) {
        return Ok(version);
    }
    with_runner(&spec.ai, &version, host, |runner| Solution::for_teams(runner, &version, spec))
}

fn with_runner<T>(
    ais: &[Ai],
    version: &Version,
    host: &dyn Host,
    work: impl FnOnce(&Runner) -> Result<T, tiltyard_study::Error>,
) -> Result<T, Error> {
    let cache = Cache::under(host.cache_folder());
    let mut runner = Runner::new(None, host)?.with_cache(&cache);
    runner.player_files = read_player_files(ais, version, host, None)?;
    runner.agents = agents(ais, host);
    Ok(work(&runner)?)
}

/// Those that the AIs name, and the host has.
pub(crate) fn agents<'a>(
    ais: impl IntoIterator<Item = &'a Ai>,
    host: &dyn Host,
) -> BTreeMap<Arc<str>, Arc<dyn Agent>> {
    let named = ais.into_iter().filter_map(|ai| if let Ai::Agent(name) = ai { Some(name) } else { None });
    named.filter_map(|name| Some((name.clone(), host.agent(name)?))).collect()
}

/// Those that the AIs name. It tells the host of any that was trained on another game than `version`.
pub(crate) fn read_player_files<'a>(
    ais: impl IntoIterator<Item = &'a Ai>,
    version: &Version,
    host: &dyn Host,
    sharding: Option<&Sharding>,
) -> Result<PlayerFiles, Error> {
    let mut read = PlayerFiles::new();
    for ai in ais {
        let Ai::File(path) = ai else { continue };
        if read.contains_key(path) {
            continue;
        }
        let content = files::read_file(Path::new(&**path))?;
        let file = PlayerFile::read(content.text())
            .map_err(|why| Error::PlayerFile { path: path.to_string(), why })?;
        sharding.iter().try_for_each(|sharding| sharding.depends_on(path, &file.text()))?;
        if file.game != version.game_digest() && version.game().is_ok() {
            host.note(&format!("{path} was trained on another version of the game, and does not adapt; `tiltyard train --ai {path}` trains it on this one"));
        }
        read.insert(path.clone(), file.into());
    }
    Ok(read)
}
