//! The commands that reproduce figures, quoted for a POSIX shell.

use tiltyard_game::vocabulary::Level;
use tiltyard_study::{Conditions, Summary};

/// Writes the commands for the setup in `folder`.
#[derive(Clone, Debug)]
pub struct Commands {
    pub folder: String,
}

impl Commands {
    /// An option with an empty value is a flag.
    pub fn of(&self, command: &str, conditions: &Conditions, options: &[(&str, &str)]) -> String {
        let Conditions { ai: [a, b], has_party, fields, seed, one_way, level, ruleset, ban, set, .. } =
            conditions;
        // A party implies these two.
        let is_one_ai = a == b || (*has_party && *b == Level::Easy && *a != Level::FirstUsable);
        let one_way = *one_way && !has_party;
        let folder =
            if self.folder.starts_with('-') { format!("./{}", self.folder) } else { self.folder.clone() };
        let given = [
            ("--teams", conditions.teams_text(",")),
            ("--ai", if is_one_ai { a.name() } else { format!("{},{}", a.name(), b.name()) }),
            ("--fields", fields.join(",")),
            ("--level", level.map(|level| level.to_string()).unwrap_or_default()),
            ("--ruleset", ruleset.clone().unwrap_or_default()),
            ("--ban", ban.join(",")),
            ("--seed", seed.to_string()),
        ];
        let given =
            given.iter().map(|(name, value)| (*name, &**value)).filter(|(_, value)| !value.is_empty());
        let all = given.chain(set.iter().map(|edit| ("--set", &**edit))).chain(options.iter().copied());
        let mut words = vec!["tiltyard".into(), command.into(), folder];
        for (name, value) in all.chain(one_way.then_some(("--one-way", ""))) {
            match value {
                "" => words.push(name.into()),
                _ if value.starts_with('-') => words.push(format!("{name}={value}")),
                _ => words.extend([name.into(), value.into()]),
            }
        }
        shell_line(words.iter().map(String::as_str))
    }

    pub fn add_replays(&self, summary: &mut Summary) {
        summary
            .examples
            .iter_mut()
            .for_each(|example| example.command = self.battle(&summary.conditions, example.battle));
    }

    pub fn battle(&self, conditions: &Conditions, index: u64) -> String {
        self.of("battle", conditions, &[("--index", &index.to_string())])
    }
}

pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}
