//! A form for any object, made from the vocabulary's keys. A key that it is not asked to change stays as it is.

use serde_json::{Value, json};
use tiltyard_author::{Describer, Draft, presets};
use tiltyard_compile::catalog::{Catalog, setting, texts};
use tiltyard_compile::edit::read_typed;
use tiltyard_game::vocabulary::keys::{block_of, moves, species};
use tiltyard_game::vocabulary::{Block, Key, Kind, Presence, Shape};
use tiltyard_project::Error;
use tiltyard_project::authoring::ask::{Asker, pick_preset, preset_arguments};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::json::{one_line, set_key};

use super::{attempt, triggers};

/// Shows the form again, as it was left, for as long as it would bring an error.
pub fn until_valid(
    asker: Asker,
    draft: &mut Draft,
    kind: Option<Kind>,
    block: &Block,
    mut value: Value,
    put: impl Fn(&mut Draft, Value) -> Result<(), tiltyard_author::Error>,
) -> Result<(), Error> {
    let written = value.clone();
    loop {
        let is_over = match asker
            .recover(Form { asker, draft, catalog: draft.catalog(), kind }.fill(block, &mut value))?
        {
            Some(()) => attempt(asker, draft, |draft| Ok(put(draft, value.clone())?))?.is_some(),
            None => {
                value == written
                    || asker.recover(asker.confirm("Discard what you changed here?", false))? == Some(true)
            }
        };
        if is_over {
            return Ok(());
        }
    }
}

pub struct Form<'a> {
    pub asker: Asker<'a>,
    pub draft: &'a Draft,
    pub catalog: Catalog,
    /// Of the entry, if it is one.
    pub kind: Option<Kind>,
}

/// `critBonus` as "crit bonus".
fn label(key: &Key) -> String {
    key.name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}

fn is_triggers(key: &Key) -> bool {
    key.name == moves::TRIGGERS.name
}

/// Lists and maps of objects, such as the stats, have menus of their own or none.
fn has_prompt(key: &Key) -> bool {
    is_triggers(key)
        || !matches!(key.shape, Shape::Id(_) | Shape::List(Shape::Block(_)) | Shape::Map(_, Shape::Block(_)))
}

impl Form<'_> {
    fn fill(&self, block: &Block, object: &mut Value) -> Result<(), Error> {
        let keys: Vec<_> = block.keys.iter().filter(|key| has_prompt(key)).collect();
        let kind = self
            .kind
            .filter(|&kind| block.declares() == Some(kind) && presets::behaviours(kind).next().is_some());
        loop {
            let rows = keys
                .iter()
                .map(|key| format!("{}: {}", label(key), self.summary(key, &setting(object, key))));
            let options = ["Done".into()]
                .into_iter()
                .chain(rows)
                .chain(kind.map(|_| "Add a ready-made behaviour".into()));
            let Some(at) = self.asker.select("Which part?", options, 0)?.checked_sub(1) else {
                return Ok(());
            };
            self.asker.recover(match (keys.get(at), kind) {
                (Some(key), Some(kind)) if is_triggers(key) => triggers::list(self, kind, object),
                (Some(key), _) => self.ask(key, &setting(object, key)).map(|value| {
                    if value != setting(object, key) {
                        set_key(object, key.name, value);
                    }
                }),
                (None, kind) => kind.map_or(Ok(()), |kind| self.add_preset(kind, object)),
            })?;
        }
    }

    fn add_preset(&self, kind: Kind, entry: &mut Value) -> Result<(), Error> {
        let Some(preset) = pick_preset(self.asker, &self.catalog, kind)? else { return Ok(()) };
        let mut new = entry.clone();
        preset.apply(&self.catalog, &preset_arguments(self.asker, &self.catalog, preset, &[])?, &mut new);
        for key in block_of(kind).into_iter().flat_map(|block| block.keys) {
            if let (Shape::Formula { .. }, Some(formula)) = (&key.shape, entry[key.name].as_str())
                && new[key.name] != formula
                && !self.asker.confirm(&format!("Replace its {}, {}?", label(key), quoted(formula)), false)?
            {
                return Ok(());
            }
        }
        *entry = new;
        Ok(())
    }

    fn summary(&self, key: &Key, value: &Value) -> String {
        match (&key.shape, value) {
            (_, Value::Null) => "none".into(),
            (_, Value::Array(list)) if is_triggers(key) => list.len().to_string(),
            (Shape::Formula { .. }, _) => Describer(&self.catalog).amount(value),
            (_, Value::String(text)) => text.clone(),
            _ => one_line(value).replace('"', ""),
        }
    }

    /// Its new value; `null` for none.
    fn ask(&self, key: &Key, old: &Value) -> Result<Value, Error> {
        let (asker, question, may_lack) =
            (self.asker, &*format!("{}: {}", label(key), key.help), key.presence == Presence::Optional);
        let one_of = |values: Vec<&str>, rows: Vec<String>| {
            let now = values
                .iter()
                .position(|option| old.as_str().is_some_and(|old| old.eq_ignore_ascii_case(option)))
                .unwrap_or(values.len());
            Ok(values
                .get(asker.select(question, rows.into_iter().chain(may_lack.then(|| "none".into())), now)?)
                .copied()
                .into())
        };
        match key.shape {
            Shape::Bool => Ok(asker.confirm(question, *old == true)?.into()),
            Shape::Word(words) => one_of(
                words.texts.into(),
                words.texts.iter().zip(words.helps).map(|(text, help)| format!("{text}  {help}")).collect(),
            ),
            Shape::Reference(kind) => {
                one_of(self.catalog.ids(kind).collect(), self.catalog.ids(kind).map(String::from).collect())
            }
            Shape::List(&Shape::Reference(kind)) => Ok(asker
                .several(
                    question,
                    &self.catalog.ids(kind).collect::<Vec<_>>(),
                    &texts(old).collect::<Vec<_>>(),
                )?
                .into()),
            Shape::Map(kind, inner) => self.by_id(key, kind.unwrap_or(Kind::Stat), inner, old.clone()),
            Shape::Block(_)
                if may_lack
                    && !old.is_null()
                    && !asker.confirm(&format!("Keep its {}?", label(key)), true)? =>
            {
                Ok(Value::Null)
            }
            Shape::Block(block) => {
                let mut inner = if old.is_object() { old.clone() } else { json!({}) };
                self.fill(block, &mut inner).map(|()| inner)
            }
            _ => typed(asker, question, &key.shape, old, may_lack),
        }
    }

    fn by_id(&self, key: &Key, kind: Kind, shape: &Shape, mut map: Value) -> Result<Value, Error> {
        let (ids, question): (Vec<_>, _) =
            (self.catalog.ids(kind).collect(), format!("Which {}?", kind.name()));
        loop {
            let rows = ids
                .iter()
                .map(|&id| format!("{}: {}", self.catalog.name(kind, id), self.summary(key, &map[id])));
            let Some(at) =
                self.asker.select(&question, ["Done".into()].into_iter().chain(rows), 0)?.checked_sub(1)
            else {
                return Ok(map);
            };
            let value =
                typed(self.asker, key.help, shape, &map[ids[at]], key.name != species::BASE_STATS.name)?;
            map = if map.is_object() { map } else { json!({}) };
            set_key(&mut map, ids[at], value);
        }
    }
}

/// A value that is typed in. Enter keeps the old one.
pub fn typed(
    asker: Asker,
    question: &str,
    shape: &Shape,
    old: &Value,
    may_lack: bool,
) -> Result<Value, Error> {
    let shown = match old {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(_) => texts(old).collect::<Vec<_>>().join(", "),
        _ => old.to_string(),
    };
    let read = |text: &str| match (read_typed(text, shape), shape) {
        _ if text == shown => Ok(old.clone()),
        _ if may_lack && text == "-" => Ok(Value::Null),
        (value, &Shape::Integer { min, max })
            if !value.as_i64().is_some_and(|number| (min.into()..=max.into()).contains(&number)) =>
        {
            Err(if min == i32::MIN {
                "give a whole number".into()
            } else {
                format!("give a whole number from {min}")
            })
        }
        (value, Shape::Amount | Shape::Positive) if !value.as_f64().is_some_and(|number| number >= 0.0) => {
            Err("give a number from 0".into())
        }
        (value, _) => Ok(value),
    };
    asker.text(
        &format!("{question}{}", if may_lack && !old.is_null() { " (- for none)" } else { "" }),
        &shown,
        read,
    )
}
