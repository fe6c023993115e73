//! A shard on disk.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_battle::engine::DICE_VERSION;
use tiltyard_player::POLICY_VERSION;
use tiltyard_report::shell_line;
use tiltyard_study::digest;
use tiltyard_study::shards::{KeyVersion, SumsByKey};

use super::inputs::Inputs;
use super::{ShardError, Share};
use crate::{Error, Request, files};

const FORMAT_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct ShardFile {
    format_version: u32,
    pub shard: u64,
    pub of: u64,
    /// Format 1 has none, and is read from its arguments.
    pub request: Option<Request>,
    /// The study's, as they were typed, without those that change no result.
    pub arguments: Vec<String>,
    pub inputs: Inputs,
    dice_version: u32,
    policy_version: u32,
    /// Of the entries.
    checksum: String,
    pub entries: SumsByKey,
}

fn checksum(entries: &SumsByKey) -> String {
    digest(&json!(entries).to_string())
}

impl ShardFile {
    pub fn new(
        share: Share,
        request: Request,
        arguments: Vec<String>,
        inputs: Inputs,
        entries: SumsByKey,
    ) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            shard: share.number,
            of: share.of,
            request: Some(request),
            arguments,
            inputs,
            dice_version: DICE_VERSION,
            policy_version: POLICY_VERSION,
            checksum: checksum(&entries),
            entries,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let not_a_shard = |cause| ShardError::NotAShard { path: path.into(), cause };
        let value: Value = serde_json::from_str(files::read_file(path)?.text())
            .map_err(|cause| not_a_shard(cause.into()))?;
        if value["format_version"].as_u64().is_some_and(|version| version > FORMAT_VERSION.into()) {
            return Err(ShardError::Newer(path.into()).into());
        }
        let file: Self =
            serde_path_to_error::deserialize(value).map_err(|cause| not_a_shard(cause.into()))?;
        if file.checksum != checksum(&file.entries)
            || (Share { number: file.shard, of: file.of }).checked().is_err()
        {
            return Err(ShardError::Damaged(path.into()).into());
        }
        if (file.dice_version, file.policy_version) != (DICE_VERSION, POLICY_VERSION) {
            return Err(ShardError::OtherDice(path.into()).into());
        }
        Ok(file)
    }

    pub fn key_version(&self) -> KeyVersion {
        if self.format_version < 2 { KeyVersion::One } else { KeyVersion::Two }
    }

    /// What asked for it, for a message.
    pub fn command(&self) -> String {
        let study = match &self.arguments[..] {
            [] => json!(self.request).to_string(),
            words => shell_line(words.iter().map(String::as_str)),
        };
        format!("{study} --shard {}/{}", self.shard, self.of)
    }
}
