//! `explain` and `schema`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_report::manual::{Topic, schemas, topics};
use tiltyard_syntax::diagnostic::{Rule, nearest};

use crate::files::Data;
use crate::outputs::{self, OutputKind, Target};
use crate::{Context, Error, Job};

/// Says what a rule, key, event, effect, function or variable is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Explain {
    /// Without it, every rule.
    pub name: Option<String>,
}

/// Gives the JSON Schemas of the files, by their kinds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schemas {
    /// Only that of this kind of file.
    pub kind: Option<String>,
    /// Also writes each as `KIND.schema.json` in this folder.
    pub out: Option<PathBuf>,
}

impl Job for Explain {
    type Answer = Vec<Topic>;

    fn run(&self, _: &Context) -> Result<Vec<Topic>, Error> {
        // `move.power`, `floor()` and `{self}` are asked for as they are written.
        let wanted = self
            .name
            .as_deref()
            .map(|name| name.rsplit('.').next().unwrap_or(name).trim_matches(['(', ')', '{', '}', ' ']));
        let is_wanted = |topic: &Topic| {
            wanted.map_or(Rule::named(topic.name).is_some(), |wanted| topic.name.eq_ignore_ascii_case(wanted))
        };
        let (found, others): (Vec<_>, Vec<_>) = topics().into_iter().partition(is_wanted);
        match wanted {
            Some(name) if found.is_empty() => {
                let near = nearest(name, others.iter().map(|topic| topic.name));
                Err(Error::UnknownTopic {
                    name: name.into(),
                    suggestion: near.map(|near| format!("did you mean `{near}`?")),
                })
            }
            _ => Ok(found),
        }
    }
}

impl Job for Schemas {
    type Answer = Map<String, Value>;

    fn run(&self, context: &Context) -> Result<Map<String, Value>, Error> {
        let is_wanted = |name: &str| self.kind.as_ref().is_none_or(|kind| kind.eq_ignore_ascii_case(name));
        let wanted = schemas().into_iter().filter(|schema| is_wanted(&schema.name));
        let wanted: Map<_, _> = wanted.map(|schema| (schema.name.clone(), schema.to_json())).collect();
        if let Some(kind) = self.kind.as_ref().filter(|_| wanted.is_empty()) {
            let all = schemas();
            let names: Vec<_> = all.iter().map(|schema| &*schema.name).collect();
            return Err(tiltyard_study::Error::unknown("schema", kind, "the schemas are", &names).into());
        }
        if let Some(folder) = &self.out {
            let target =
                |name| Target::new(&folder.join(format!("{name}.schema.json")), OutputKind::Schema, &[]);
            let targets = wanted.keys().map(target).collect::<Result<Vec<_>, _>>()?;
            let texts = wanted.values().map(|schema| Data::Bytes(format!("{schema:#}\n").into()));
            outputs::write(targets.iter().zip(texts), context.host)?;
        }
        Ok(wanted)
    }
}
