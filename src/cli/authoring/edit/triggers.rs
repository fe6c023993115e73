//! The trigger builder: when, if, chance, how often, and what it does.

use serde_json::{Value, json};
use tiltyard_author::describe::{when, whom};
use tiltyard_author::{Describer, UsablePresets};
use tiltyard_compile::catalog::items;
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::keys::{moves, trigger};
use tiltyard_game::vocabulary::{Event, Holder, Key, Kind, Selector, Shape, Word};
use tiltyard_project::Error;
use tiltyard_project::authoring::AuthoringError;
use tiltyard_project::authoring::ask::preset_arguments;
use tiltyard_syntax::json::set_key;

use super::form::{Form, typed};

struct Builder<'a> {
    form: &'a Form<'a>,
    kind: Kind,
    holder: Holder,
    entry: Value,
}

/// The menu of an entry's triggers.
pub fn list(form: &Form, kind: Kind, entry: &mut Value) -> Result<(), Error> {
    let builder = Builder {
        form,
        kind,
        holder: DataFile::of(kind).map_or(Holder::Game, DataFile::holder),
        entry: entry.clone(),
    };
    loop {
        let mut triggers = items(&entry[moves::TRIGGERS.name]).to_vec();
        let rows = triggers.iter().map(|written| Describer(&form.catalog).trigger(written, builder.holder));
        match form.asker.select(
            "Which trigger?",
            ["Done".into(), "Add a trigger".into()].into_iter().chain(rows),
            0,
        )? {
            0 => return Ok(()),
            1 => triggers.extend(form.asker.recover(builder.new_trigger())?),
            at => match form.asker.recover(builder.revise(triggers[at - 2].clone()))? {
                Some(Some(revised)) => triggers[at - 2] = revised,
                Some(None) => drop(triggers.remove(at - 2)),
                None => {}
            },
        }
        if triggers != items(&entry[moves::TRIGGERS.name]) {
            set_key(
                entry,
                moves::TRIGGERS.name,
                Some(triggers).filter(|triggers| !triggers.is_empty()).into(),
            );
        }
    }
}

impl Builder<'_> {
    fn new_trigger(&self) -> Result<Value, Error> {
        let mut written = json!({});
        self.ask_event(&mut written)?;
        let usable = self.usable_presets(&written)?;
        self.ask_conditions(&usable, &mut written)?;
        self.ask_chance(&mut written)?;
        self.ask_limit(&mut written)?;
        self.ask_effects(&usable, &mut written).map(|()| written)
    }

    /// `None` if it is to be removed.
    fn revise(&self, mut written: Value) -> Result<Option<Value>, Error> {
        loop {
            let question =
                format!("{}. Change what?", Describer(&self.form.catalog).trigger(&written, self.holder));
            match self.form.asker.select(
                &question,
                ["Done", "When", "If", "Chance", "How often", "Does", "Message", "Remove the trigger"],
                0,
            )? {
                0 => return Ok(Some(written)),
                1 => self.ask_event(&mut written)?,
                2 => self.ask_conditions(&self.usable_presets(&written)?, &mut written)?,
                3 => self.ask_chance(&mut written)?,
                4 => self.ask_limit(&mut written)?,
                5 => self.ask_effects(&self.usable_presets(&written)?, &mut written)?,
                6 => self.ask_typed(
                    &mut written,
                    &trigger::MESSAGE,
                    &trigger::MESSAGE.shape,
                    "What does the log say? {self} is its owner.",
                )?,
                _ => return Ok(None),
            }
        }
    }

    fn usable_presets(&self, written: &Value) -> Result<UsablePresets, Error> {
        let event =
            written[trigger::ON.name].as_str().and_then(Event::find).ok_or(AuthoringError::NoEvent)?;
        Ok(self.form.draft.usable_presets(self.kind, &self.entry, event)?)
    }

    fn ask_event(&self, written: &mut Value) -> Result<(), Error> {
        let events: Vec<_> = Event::ALL
            .iter()
            .filter(|event| self.holder != Holder::Move || event.facts().for_moves)
            .collect();
        let now = events
            .iter()
            .position(|event| written[trigger::ON.name].as_str().and_then(Event::find) == Some(**event));
        let at = self.form.asker.select(
            "When does it fire?",
            events.iter().map(|&&event| when(event)),
            now.unwrap_or(0),
        )?;
        if Some(at) != now {
            set_key(written, trigger::ON.name, events[at].text().into());
        }
        Ok(())
    }

    /// All must hold.
    fn ask_conditions(&self, usable: &UsablePresets, written: &mut Value) -> Result<(), Error> {
        let Form { asker, catalog, .. } = self.form;
        loop {
            let old = written[trigger::CONDITION.name].clone();
            let (question, first) = match &old {
                Value::Null => ("Only if?".into(), vec!["always"]),
                _ => (
                    format!("Only if {}, and?", Describer(catalog).condition(&old)),
                    vec!["nothing more", "start again"],
                ),
            };
            let at = asker.select(
                &question,
                first.iter().copied().chain(usable.conditions.iter().map(|preset| &*preset.help)),
                0,
            )?;
            let new = match at.checked_sub(first.len()).map(|at| usable.conditions[at]) {
                _ if at == 0 => return Ok(()),
                None => Value::Null,
                Some(preset) => {
                    match (
                        preset.filled(catalog, &preset_arguments(*asker, catalog, preset, &[])?),
                        old.as_str(),
                    ) {
                        (Value::String(new), Some(old)) if old.contains(['|', '?']) => {
                            format!("({old}) && {new}").into()
                        }
                        (Value::String(new), Some(old)) => format!("{old} && {new}").into(),
                        (new, _) => new,
                    }
                }
            };
            set_key(written, trigger::CONDITION.name, new);
        }
    }

    fn ask_chance(&self, written: &mut Value) -> Result<(), Error> {
        self.ask_typed(written, &trigger::CHANCE, &Shape::Amount, "Its chance in percent; none is always:")
    }

    fn ask_limit(&self, written: &mut Value) -> Result<(), Error> {
        self.ask_typed(
            written,
            &trigger::LIMIT,
            &trigger::LIMIT.shape,
            "How often in a battle at most? None is every time:",
        )
    }

    fn ask_typed(&self, written: &mut Value, key: &Key, shape: &Shape, question: &str) -> Result<(), Error> {
        typed(self.form.asker, question, shape, &written[key.name], true)
            .map(|value| set_key(written, key.name, value))
    }

    fn ask_effects(&self, usable: &UsablePresets, written: &mut Value) -> Result<(), Error> {
        let (Form { asker, catalog, .. }, mut effects) =
            (self.form, items(&written[trigger::EFFECTS.name]).to_vec());
        loop {
            let drops = effects
                .iter()
                .map(|effect| format!("drop: {}", Describer(catalog).effect(effect, self.holder)));
            let own: Vec<_> =
                (!effects.is_empty()).then(|| "nothing more".to_string()).into_iter().chain(drops).collect();
            let at = asker.select(
                "What does it do?",
                own.iter().chain(usable.effects.iter().map(|(preset, _)| &preset.help)),
                0,
            )?;
            match at.checked_sub(own.len()).map(|at| &usable.effects[at]) {
                None if at == 0 => break,
                None => drop(effects.remove(at - 1)),
                Some((preset, targets)) => {
                    let mut given = preset_arguments(*asker, catalog, preset, &[])?;
                    // In a move, the other monster is its target.
                    let targets: Vec<_> = targets
                        .iter()
                        .filter(|selector| {
                            self.holder != Holder::Move
                                || !matches!(
                                    selector,
                                    Selector::Other | Selector::User | Selector::OtherTarget
                                )
                        })
                        .collect();
                    if !targets.is_empty() {
                        let at = asker.select(
                            "To whom?",
                            targets.iter().map(|&&selector| whom(selector, self.holder)),
                            0,
                        )?;
                        given.insert("target".into(), targets[at].text().into());
                    }
                    effects.push(preset.filled(catalog, &given));
                }
            }
        }
        set_key(written, trigger::EFFECTS.name, effects.into());
        Ok(())
    }
}
