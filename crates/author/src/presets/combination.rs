//! Several presets on one new entry. Every value that was typed for them takes effect, or is refused.

use serde_json::{Value, json};
use tiltyard_compile::catalog::{Catalog, members};
use tiltyard_game::vocabulary::keys::moves;
use tiltyard_game::vocabulary::{MoveTarget, Word};
use tiltyard_syntax::json::set_key;

use super::{Arguments, Preset, kind_of, lay_over};
use crate::Error;

/// A value for a parameter, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

/// One use of a preset.
#[derive(Clone)]
pub struct Behaviour<'a> {
    pub preset: &'static Preset,
    /// Its share of what was typed.
    pub given: Vec<Given<'a>>,
    /// The value of each of its parameters, once the rest have been asked for.
    pub arguments: Arguments,
}

/// Shares out the values. One value of a name serves every preset that takes it, and several go to them in order. A
/// preset that is alone in taking several ids is used once for each.
pub fn share_out<'a>(presets: &[&'static Preset], given: &[Given<'a>]) -> Result<Vec<Behaviour<'a>>, Error> {
    let named = |name: &str| given.iter().filter(|own| own.name == name).copied().collect::<Vec<_>>();
    let takers = |name: &str| presets.iter().filter(|preset| preset.with.contains_key(name)).count();
    let uses = presets.iter().flat_map(|&preset| {
        let ids =
            preset.with.iter().filter(|&(name, parameter)| kind_of(parameter).is_some() && takers(name) == 1);
        let times = ids.map(|(name, _)| named(name).len()).max().unwrap_or(1).max(1);
        std::iter::repeat_n(Behaviour { preset, given: Vec::new(), arguments: Arguments::new() }, times)
    });
    let mut behaviours: Vec<_> = uses.collect();
    for (at, &Given { name, .. }) in given.iter().enumerate() {
        if given[..at].iter().any(|earlier| earlier.name == name) {
            continue;
        }
        let values = named(name);
        let takers: Vec<_> = behaviours.iter_mut().filter(|own| own.preset.with.contains_key(name)).collect();
        if takers.is_empty() {
            let known = presets.iter().flat_map(|preset| preset.with.keys()).cloned().collect();
            return Err(Error::UnknownArgument { name: name.into(), known });
        }
        if values.len() != takers.len() && values.iter().any(|other| *other != values[0]) {
            return Err(Error::UnevenArguments {
                name: name.into(),
                values: values.len(),
                takers: takers.len(),
            });
        }
        takers.into_iter().zip(values.into_iter().cycle()).for_each(|(taker, value)| taker.given.push(value));
    }
    Ok(behaviours)
}

/// What is known of the entry, besides its presets.
pub struct Combination<'a> {
    pub catalog: &'a Catalog,
    /// The keys that were typed, and that no preset takes as a parameter.
    pub typed: &'a Value,
    /// The keys that `--set` will replace.
    pub replaced: &'a [&'a str],
}

impl Combination<'_> {
    /// Lays the typed keys and the presets over an entry. Gives a note for each key of one preset that another replaces.
    pub fn apply(&self, behaviours: &[Behaviour], entry: &mut Value) -> Result<Vec<String>, Error> {
        let layers = self.layers(behaviours);
        for (key, value) in members(self.typed) {
            let mut own = behaviours.iter().zip(&layers);
            if let Some((other, _)) = own.find(|(_, keys)| keys.get(key).is_some_and(|own| own != value)) {
                return Err(Error::PresetSetsKey { preset: other.preset.id.clone(), key: key.clone() });
            }
            set_key(entry, key, value.clone());
        }
        self.check_all_count(behaviours)?;
        let mut notes = Vec::new();
        for (at, keys) in layers.iter().enumerate() {
            for (key, value) in members(keys).filter(|(_, value)| !value.is_array() && !value.is_object()) {
                let earlier = layers[..at].iter().rposition(|earlier| earlier.get(key).is_some());
                notes.extend(earlier.filter(|&earlier| layers[earlier][key] != *value).map(|earlier| {
                    let [earlier, later] = [earlier, at].map(|at| &behaviours[at].preset.id);
                    format!("both `{earlier}` and `{later}` set `{key}`, and the second's {value} holds")
                }));
            }
            lay_over(entry, keys);
        }
        Ok(notes)
    }

    /// Refuses a preset or a value that the entry would be the same without.
    fn check_all_count(&self, behaviours: &[Behaviour]) -> Result<(), Error> {
        let combined = |behaviours: &[Behaviour]| {
            let mut entry = json!({});
            self.layers(behaviours).iter().for_each(|keys| lay_over(&mut entry, keys));
            self.replaced.iter().for_each(|key| set_key(&mut entry, key, Value::Null));
            entry
        };
        let whole = combined(behaviours);
        for (at, behaviour) in behaviours.iter().enumerate() {
            for given in &behaviour.given {
                let mut others = behaviours.to_vec();
                for other in others.iter_mut().filter(|other| other.given.contains(given)) {
                    other.arguments.insert(given.name.into(), "\0".into());
                }
                if combined(&others) == whole {
                    return Err(Error::Undone(format!("{}={}", given.name, given.value)));
                }
            }
            if combined(&[&behaviours[..at], &behaviours[at + 1..]].concat()) == whole {
                return Err(Error::Undone(behaviour.preset.id.clone()));
            }
        }
        Ok(())
    }

    /// The keys of each. One that makes a move harmless, or aims it at its user, does so only if nothing else needs a
    /// power or a target.
    fn layers(&self, behaviours: &[Behaviour]) -> Vec<Value> {
        let mut layers: Vec<_> =
            behaviours.iter().map(|own| own.preset.filled(self.catalog, &own.arguments)).collect();
        let is_for_user = |keys: &Value| keys[moves::TARGET.name] == MoveTarget::User.text();
        let has_power = self.replaced.contains(&moves::POWER.name)
            || (layers.iter().chain([self.typed]))
                .any(|keys| keys.get(moves::POWER.name).is_some_and(|power| !power.is_null() && *power != 0));
        let needs_enemy = has_power
            || layers.iter().any(|keys| !is_for_user(keys) && keys.get(moves::TRIGGERS.name).is_some());
        for keys in &mut layers {
            if has_power && keys[moves::POWER.name] == 0 {
                set_key(keys, moves::POWER.name, Value::Null);
            }
            if needs_enemy && is_for_user(keys) {
                set_key(keys, moves::TARGET.name, Value::Null);
            }
        }
        layers
    }
}
