//! Prints a team as text, and changes one that is text already in no more lines than it must.

use serde_json::{Map, Value};
use tiltyard_game::vocabulary::Key;
use tiltyard_game::vocabulary::keys::{member, team};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::json::set_key;
use tiltyard_syntax::json::splice::Splice;
use tiltyard_syntax::source::FileId;

use super::lines::{Block, Field, Sort};
use super::names::{Names, STAT_LABELS};
use super::read::Reading;
use super::{TextTeam, heading, sections};
use crate::catalog::{items, members, texts};

/// What other programs take a member's level to be if it has none.
const UNSTATED_LEVEL: i32 = 100;

/// A team as text.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub text: String,
    /// What the text does not hold, each as in "the `nickname` of member 2".
    pub lost: Vec<String>,
}

/// A member as it is written.
struct Written<'a> {
    reading: Reading<'a>,
    block: &'a Block,
    /// What its lines meant before the edit, and what they mean in the edited game.
    before: Value,
    now: Value,
}

impl Written<'_> {
    /// Whether the line for a key can stay.
    fn says(&self, key: &Key, wanted: &Value) -> bool {
        let now = &self.now[key.name];
        *now == wanted[key.name] && (!now.is_null() || self.before[key.name].is_null())
    }
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Names {
    /// `file` is the value of a team file.
    pub fn print(&self, file: &Value) -> Printed {
        let (mut blocks, mut lost) = (Vec::new(), Vec::new());
        for (at, wanted) in items(&file[team::MEMBERS.name]).iter().enumerate() {
            let mut text = self.lines(wanted, None).join("\n");
            if !self.misread(&text, wanted).is_empty() {
                let mut unnamed = wanted.clone();
                set_key(&mut unnamed, member::NICKNAME.name, Value::Null);
                text = self.lines(&unnamed, None).join("\n");
                lost.extend(self.misread(&text, wanted).iter().map(|key| of_member(key, at)));
            }
            blocks.push(text + "\n");
        }
        Printed { text: blocks.join("\n"), lost }
    }

    /// What makes a team's text say `file`, or else what it cannot say.
    pub(super) fn splice(&self, text: &str, old: &TextTeam, file: &Value) -> Result<Splice, String> {
        let is_held = |key: &str, value: &Value| {
            (key == team::MEMBERS.name && value.is_array())
                || (key == team::RULESET.name && value.is_string())
                || key == "$schema"
                || *value == *old.name
        };
        if let Some((key, _)) = members(file).find(|(key, value)| !is_held(key, value)) {
            return Err(format!("that {}", quoted(key)));
        }
        let (before, wanted) = (old.tree.to_plain(), items(&file[team::MEMBERS.name]));
        if wanted.is_empty() && !old.section.blocks.is_empty() {
            return Err("a team without members".into());
        }
        let blocks = &old.section.blocks;
        let written = blocks.iter().zip(items(&before[team::MEMBERS.name])).map(|(block, before)| {
            let mut reading = Reading::new(self, text, FileId::NOWHERE);
            let mut now = reading.member(block).to_plain();
            now[member::LEVEL.name] = before[member::LEVEL.name].clone();
            Written { now, reading, block, before: before.clone() }
        });
        let written: Vec<_> = written.collect();
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let rest = blocks.first().map_or("", |block| &text[block.head.end..]);
        let spaces = &rest[..rest.len() - rest.trim_start_matches(' ').len()];
        let (next_line, next_member) = ([spaces, line_end].concat(), [spaces, line_end, line_end].concat());

        let (mut new, mut previous) = (String::new(), None::<usize>);
        for (at, (wanted, source)) in wanted.iter().zip(sources(&written, wanted)).enumerate() {
            new += match (previous, source) {
                _ if at == 0 && !blocks.is_empty() => "",
                (Some(above), Some(own)) if above + 1 == own => {
                    &text[blocks[above].range().end..blocks[own].head.start]
                }
                _ => next_member.as_str(),
            };
            previous = source;
            match source.map(|own| &written[own]) {
                Some(own) if own.before == *wanted && own.now == *wanted => new += &text[own.block.range()],
                own => {
                    let wanted = &own.map_or_else(|| wanted.clone(), |own| self.left_unsaid(wanted, own));
                    // The lines that were kept may mean something else under another species.
                    let kept = Some(self.lines(wanted, own).join(&next_line));
                    let lines = kept
                        .filter(|lines| self.misread(lines, wanted).is_empty())
                        .unwrap_or_else(|| self.lines(wanted, None).join(&next_line));
                    if let Some(key) = self.misread(&lines, wanted).first() {
                        return Err(of_member(key, at));
                    }
                    new += &lines;
                }
            }
        }
        let end = old.section.range.end;
        Ok((blocks.first().map_or(end, |first| first.head.start)..end, new))
    }

    /// What makes a team's heading name the rule set of `file`, if it does not yet.
    pub(super) fn heading_splice(&self, text: &str, old: &TextTeam, file: &Value) -> Option<Splice> {
        let (wanted, start) = (file[team::RULESET.name].as_str(), old.section.range.start);
        let Some(format) = old.section.format.clone() else {
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            return wanted.map(|_| (start..start, heading(&old.name, wanted).replace('\n', line_end)));
        };
        let now = self.ruleset(&text[format.clone()]).map(|own| &*own.id);
        match wanted {
            None if old.tree.member(team::RULESET.name).is_none() => None,
            None => Some((format.start - 1..format.end + 1, String::new())),
            _ if wanted == now => None,
            Some(id) if text[..format.start].ends_with('[') => Some((format, id.into())),
            Some(id) => Some((format, format!("[{id}] "))),
        }
    }

    /// A member without the level, the moves and the ability that it has by default, and is to have so still.
    fn left_unsaid(&self, wanted: &Value, old: &Written) -> Value {
        let options = self.options(wanted[member::SPECIES.name].as_str().unwrap_or_default());
        let has_ability =
            old.block.lines.iter().any(|line| matches!(line.sort, Sort::Field(Field::Ability, _)));
        let has_level = old.block.lines.iter().any(|line| matches!(line.sort, Sort::Field(Field::Level, _)));
        let mut member = wanted.clone();
        if !has_level && wanted[member::LEVEL.name] == old.before[member::LEVEL.name] {
            set_key(&mut member, member::LEVEL.name, Value::Null);
        }
        for (key, is_written, own) in [
            (member::MOVES.name, old.block.moves().next().is_some(), Value::from(options.moves.clone())),
            (member::ABILITY.name, has_ability, Value::from(options.abilities.first().cloned())),
        ] {
            if self.fills_in_members && !is_written && (wanted[key] == own || wanted[key] == old.before[key])
            {
                set_key(&mut member, key, Value::Null);
            }
        }
        member
    }

    /// The keys of a member that its text would not read back as.
    fn misread(&self, text: &str, wanted: &Value) -> Vec<String> {
        let sections = sections(self, text);
        let read = match &sections[..] {
            [section] if let ([block], []) = (&section.blocks[..], &section.loose[..]) => {
                Reading::new(self, text, FileId::NOWHERE).member(block).to_plain()
            }
            _ => Value::Null,
        };
        let is_supplied = |key: &str| {
            key == member::LEVEL.name
                || (self.fills_in_members && [member::ABILITY.name, member::MOVES.name].contains(&key))
        };
        let is_empty = |value: &Value| {
            value.is_null() || *value == Value::Array(Vec::new()) || *value == Value::Object(Map::new())
        };
        let differs = |key: &&String| match (&wanted[*key], &read[*key]) {
            (wanted, read) if is_empty(wanted) => !is_empty(read) && !is_supplied(key),
            (wanted, read) => wanted != read,
        };
        let only_read = members(&read).filter(|(key, _)| wanted.get(key.as_str()).is_none());
        members(wanted).chain(only_read).map(|(key, _)| key).filter(differs).cloned().collect()
    }

    fn lines(&self, wanted: &Value, old: Option<&Written>) -> Vec<String> {
        let stays = |key: &Key| old.is_some_and(|old| old.says(key, wanted));
        let (text, written) = old.map_or(("", &[][..]), |old| (old.reading.text, &old.block.lines[..]));
        let has_line = |field: Field| {
            written.iter().any(|line| matches!(line.sort, Sort::Field(own, _) if own == field))
        };
        let added = Field::ALL.into_iter().filter(|&field| !has_line(field) && !stays(field.key()));
        let mut lines = vec![self.head(wanted, old)];
        lines.extend(added.filter_map(|field| self.field(field, wanted)));
        let mut moves = (!stays(&member::MOVES)).then(|| self.move_lines(wanted, old));
        for line in written {
            match line.sort {
                Sort::Field(field, _) if !stays(field.key()) => lines.extend(self.field(field, wanted)),
                Sort::Move(_) if let Some(moves) = &mut moves => lines.append(moves),
                _ => lines.push(text[line.range.clone()].into()),
            }
        }
        lines.extend(moves.into_iter().flatten());
        lines
    }

    fn head(&self, wanted: &Value, old: Option<&Written>) -> String {
        let kept = |key: &Key| old.filter(|old| old.says(key, wanted)).map(|old| old.reading.head(old.block));
        let keys = [&member::SPECIES, &member::NICKNAME, &member::ITEM];
        if let Some(old) = old.filter(|old| keys.iter().all(|key| old.says(key, wanted))) {
            return old.reading.text[old.block.head.clone()].into();
        }
        let species = wanted[member::SPECIES.name].as_str().unwrap_or_default();
        let species = kept(&member::SPECIES).map_or(self.species.spelling(species, &[]), |head| head.species);
        let item = wanted[member::ITEM.name].as_str().map(|id| self.items.spelling(id, &[]));
        let item = kept(&member::ITEM).map_or(item, |head| head.item).map(|item| format!("@ {item}"));
        let name = match wanted[member::NICKNAME.name].as_str() {
            Some(nickname) => format!("{} ({species})", nickname.replace(char::is_control, "")),
            None => species.into(),
        };
        let gender = old.and_then(|old| old.reading.head(old.block).gender).map(String::from);
        [Some(name), gender, item].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn field(&self, field: Field, wanted: &Value) -> Option<String> {
        let options = self.options(wanted[member::SPECIES.name].as_str().unwrap_or_default());
        let value = Some(&wanted[field.key().name]).filter(|value| !value.is_null())?;
        let text = match field {
            Field::Level
                if *value == UNSTATED_LEVEL
                    && self
                        .levels
                        .values()
                        .chain([&self.level])
                        .all(|level| *level == Some(UNSTATED_LEVEL)) =>
            {
                return None;
            }
            Field::Level | Field::Form => bare(value),
            Field::Ability => self.abilities.spelling(value.as_str()?, &options.abilities).into(),
            Field::Attachment => self.attachments.spelling(value.as_str()?, &[]).into(),
            Field::List => self.lists.spelling(value.as_str()?, &[]).into(),
            Field::Slot => items(value).iter().map(bare).collect::<Vec<_>>().join(", "),
            Field::Points => {
                let parts =
                    members(value).map(|(id, amount)| format!("{} {}", bare(amount), self.stat_label(id)));
                parts.collect::<Vec<_>>().join(" / ")
            }
        };
        (!text.is_empty()).then(|| format!("{}: {text}", field.label()))
    }

    fn stat_label<'a>(&'a self, id: &'a str) -> &'a str {
        let mut labels = STAT_LABELS.iter().map(|&(label, _)| label).chain([self.stats.spelling(id, &[])]);
        labels
            .find(|label| !label.contains('/') && self.stat(label).is_some_and(|stat| stat.id == id))
            .unwrap_or(id)
    }

    fn move_lines(&self, wanted: &Value, old: Option<&Written>) -> Vec<String> {
        let own = &self.options(wanted[member::SPECIES.name].as_str().unwrap_or_default()).moves;
        let written = |id: &str| {
            let old = old?;
            let mut lines = old.block.moves().zip(texts(&old.now[member::MOVES.name]));
            lines
                .find(|(_, now)| *now == id)
                .map(|((line, _), _)| old.reading.text[line.range.clone()].into())
        };
        let line = |id| written(id).unwrap_or_else(|| format!("- {}", self.moves.spelling(id, own)));
        texts(&wanted[member::MOVES.name]).map(line).collect()
    }
}

fn of_member(key: &str, at: usize) -> String {
    format!("the {} of member {}", quoted(key), at + 1)
}

/// For each wanted member, the written one that it carries on from: its equal, one of its species, or the one in its place.
fn sources(written: &[Written], wanted: &[Value]) -> Vec<Option<usize>> {
    let species = |member: &Value| member[member::SPECIES.name].clone();
    let likenesses: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|own, at| written[own].before == wanted[at],
        &|own, at| species(&written[own].before) == species(&wanted[at]),
        &|own, at| own == at && written.len() == wanted.len(),
    ];
    let (mut sources, mut is_taken) = (vec![None; wanted.len()], vec![false; written.len()]);
    for is_like in likenesses {
        for (at, source) in sources.iter_mut().enumerate().filter(|(_, source)| source.is_none()) {
            *source = (0..written.len()).find(|&own| !is_taken[own] && is_like(own, at));
            source.iter().for_each(|&own| is_taken[own] = true);
        }
    }
    sources
}
