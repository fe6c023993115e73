//! Which conditions and effects work in a place. The checker is the judge: each is tried as a trigger
//! of a throwaway entry, and is offered if it earns no finding.

use serde_json::{Value, json};
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::{Event, Kind, Selector, Word};
use tiltyard_syntax::diagnostic::{Rule, Severity};
use tiltyard_syntax::json;

use crate::presets::{CONDITIONS, EFFECTS, Preset};
use crate::{Draft, Error};

/// These depend on the entry's other triggers, or on entries that may be added later.
const OF_THE_DESIGN: [Rule; 6] = [
    Rule::TriggerLoop,
    Rule::WrongSide,
    Rule::DoesNothing,
    Rule::NeverFires,
    Rule::NeverGiven,
    Rule::EndlessEffect,
];

pub struct UsablePresets {
    pub conditions: Vec<&'static Preset>,
    /// Each with the targets that it can have there, if it takes one.
    pub effects: Vec<(&'static Preset, Vec<Selector>)>,
}

impl Draft {
    /// For a trigger on `event` in `entry`, which need not be in the draft yet.
    pub fn usable_presets(&self, kind: Kind, entry: &Value, event: Event) -> Result<UsablePresets, Error> {
        let (catalog, mut trials, mut triggers) = (self.catalog(), Vec::new(), Vec::new());
        for (preset, arguments) in
            CONDITIONS.iter().filter_map(|preset| Some((preset, preset.sample(&catalog)?)))
        {
            trials.push((preset, true, None));
            triggers.push(json!({ "on": event.text(), "condition": preset.filled(&catalog, &arguments), "effects": [{ "type": "message", "text": "x" }] }));
        }
        for (preset, mut arguments) in
            EFFECTS.iter().filter_map(|preset| Some((preset, preset.sample(&catalog)?)))
        {
            for &target in if preset.needs_target() { Selector::ALL } else { &Selector::ALL[..1] } {
                arguments.insert("target".into(), target.text().into());
                trials.push((preset, false, preset.needs_target().then_some(target)));
                triggers.push(json!({ "on": event.text(), "limit": 1, "effects": [preset.filled(&catalog, &arguments)] }));
            }
        }
        let (mut trial, id) = (self.clone(), entry["id"].as_str().unwrap_or_default());
        trial.put(kind, id, json::merged(entry.clone(), json!({ "triggers": triggers })))?;

        let (compiled, data) = (trial.compile(), DataFile::of(kind).ok_or(Error::NoTriggers)?);
        let (file, _) = compiled.parts[data as usize];
        let tree = json::rough_tree_of(compiled.sources[file].text());
        let list = data.list().and_then(|key| tree.member(key.name)).map_or(&tree, |member| &member.node);
        let written = list
            .items()
            .iter()
            .find(|item| item.identity().is_some_and(|(_, own)| own == id))
            .and_then(|item| item.member("triggers"));
        let faults: Vec<_> = compiled
            .diagnostics
            .iter()
            .filter(|finding| {
                finding.span.file == file
                    && finding.severity != Severity::Note
                    && !OF_THE_DESIGN.contains(&finding.rule)
            })
            .collect();
        let works = written
            .into_iter()
            .flat_map(|member| member.node.items())
            .map(|node| !faults.iter().any(|fault| node.span.range().contains(&(fault.span.start as usize))));

        let mut usable = UsablePresets { conditions: Vec::new(), effects: Vec::new() };
        for ((preset, is_condition, target), _) in trials.into_iter().zip(works).filter(|&(_, works)| works) {
            match usable.effects.last_mut() {
                _ if is_condition => usable.conditions.push(preset),
                Some((last, targets)) if last.id == preset.id => targets.extend(target),
                _ => usable.effects.push((preset, Vec::from_iter(target))),
            }
        }
        Ok(usable)
    }
}
