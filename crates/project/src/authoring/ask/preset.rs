//! Ready-made behaviours, and their parameters.

use tiltyard_author::presets::{self, Arguments, Given, Preset};
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::listed;

use super::Asker;
use crate::Error;

pub fn pick_preset(asker: Asker, catalog: &Catalog, kind: Kind) -> Result<Option<&'static Preset>, Error> {
    let usable: Vec<_> =
        presets::behaviours(kind).filter(|preset| preset.sample(catalog).is_some()).collect();
    if usable.is_empty() {
        return Ok(None);
    }
    let options = ["none".into()]
        .into_iter()
        .chain(usable.iter().map(|preset| format!("{}: {}", preset.id, preset.help)));
    Ok(asker.select("Which ready-made behaviour?", options, 0)?.checked_sub(1).map(|at| usable[at]))
}

/// The value of each of a preset's parameters.
pub fn preset_arguments(
    asker: Asker,
    catalog: &Catalog,
    preset: &Preset,
    given: &[Given],
) -> Result<Arguments, Error> {
    let values = preset.with.iter().map(|(name, parameter)| {
        let read =
            |typed: &str| presets::argument(catalog, name, parameter, typed).map_err(|why| why.to_string());
        let value = match (given.iter().find(|own| own.name == name), presets::kind_of(parameter)) {
            (Some(own), _) => presets::argument(catalog, name, parameter, own.value)?,
            (None, None) => asker.text(&format!("{name}:"), &parameter.to_string(), read)?,
            (None, Some(kind)) => {
                let ids: Vec<_> = catalog.ids(kind).collect();
                asker.need(&format!(
                    "`--with {name}=ID` for the preset `{}`; the {} are: {}",
                    preset.id,
                    kind.plural(),
                    listed(ids.iter().copied())
                ))?;
                ids[asker.select(&format!("Which {}?", kind.name()), &ids, 0)?].into()
            }
        };
        Ok((name.clone(), value))
    });
    values.collect()
}
