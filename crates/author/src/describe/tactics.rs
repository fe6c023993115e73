//! Patterns, summons, grants, stacks and forms in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, members, texts};
use tiltyard_game::vocabulary::keys::{
    form, grant, per_stack, species, splash_pattern, stat_bonus, status, summon, unlock,
};
use tiltyard_game::vocabulary::{Key, Kind, StackUse};
use tiltyard_words::{Language, say};

use super::{Describer, whole, word};

pub fn pattern(language: Language, entry: &Value) -> String {
    let cells = items(&entry[splash_pattern::SPLASH.name]).iter().map(|walk| {
        texts(walk)
            .map(|step| language.term("step", step))
            .collect::<Vec<_>>()
            .join(language.text("entry-then"))
            .replace('_', " ")
    });
    Some(language.and(cells))
        .filter(|list| !list.is_empty())
        .map_or(language.text("entry-only-the-aim").into(), |cells| {
            say!(language, "entry-the-aim-and-from-there", cells)
        })
}

impl Describer<'_> {
    pub(super) fn summon(&self, entry: &Value) -> Vec<String> {
        let lines = [
            self.language.listing(
                self.language.text("entry-it-knows"),
                self.names(Kind::Move, &entry[summon::MOVES.name]),
            ),
            self.language.listing(
                self.language.text("entry-types"),
                self.names(Kind::Type, &entry[summon::TYPES.name]),
            ),
            self.by_id(self.language.text("entry-stats"), Kind::Stat, &entry[summon::STATS.name]),
            Some(whole(entry, &summon::LASTS)).filter(|&turns| turns > 0).map(|turns| {
                say!(self.language, "entry-it-lasts", turns = self.language.counted(turns as usize, "turn"))
            }),
            (entry[summon::BOUND.name] == true)
                .then(|| self.language.text("entry-it-leaves-when-its-summoner").into()),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(super) fn grant(&self, entry: &Value) -> String {
        let stacks =
            Some(whole(entry, &grant::STACKS)).filter(|&count| count > 1).map(|count| format!(" ×{count}"));
        let when = [&grant::IF, &grant::WHILE].into_iter().find(|key| !entry[key.name].is_null());
        let when = when.map(|key| {
            format!(", {} {}", self.language.term("key", key.name), self.condition(&entry[key.name]))
        });
        say!(
            self.language,
            "entry-it-grants",
            status = self.named(Kind::Status, entry, &grant::STATUS).unwrap_or_default(),
            stacks = stacks.unwrap_or_default(),
            when = when.unwrap_or_default()
        )
    }

    pub(super) fn stacks(&self, status: &Value) -> Vec<String> {
        let switches = [
            (&status::TAUNTS, self.language.text("entry-enemies-must-aim-at-its")),
            (&status::SKIPS_TURN, self.language.text("entry-its-holder-loses-its-turn")),
            (&status::PARRIES, self.language.text("entry-each-stack-cancels-a-hit")),
        ];
        let kept = &status[status::PER_STACK.name];
        let kept = word(kept, &per_stack::AS).map(|usage| {
            let verb = match usage {
                StackUse::Damage => self.language.text("entry-hurts-each-turn-by"),
                StackUse::Healing => self.language.text("entry-heals-each-turn-by"),
                StackUse::Barrier => self.language.text("entry-is-a-barrier-of"),
            };
            say!(self.language, "entry-each-stack", verb, amount = self.amount(&kept[per_stack::AMOUNT.name]))
        });
        let bonuses = members(&status[status::STAT_BONUSES.name]).flat_map(|(stat, bonus)| {
            let given =
                [&stat_bonus::FLAT, &stat_bonus::SHARE].into_iter().filter(|key| whole(bonus, key) != 0);
            given.map(|key| {
                say!(
                    self.language,
                    "entry-to-the-of",
                    amount = format!("{:+}", whole(bonus, key)),
                    part = self.language.term("key", key.name),
                    stat = self.name(Kind::Stat, stat)
                )
            })
        });
        let bonuses = Some(self.language.and(bonuses))
            .filter(|list| !list.is_empty())
            .map(|all| say!(self.language, "entry-each-stack-adds", bonuses = all));
        switches
            .into_iter()
            .filter(|(key, _)| status[key.name] == true)
            .map(|(_, line)| line.into())
            .chain(kept)
            .chain(bonuses)
            .collect()
    }

    pub(super) fn growth(&self, species: &Value) -> Vec<String> {
        let forms = items(&species[species::FORMS.name]).iter().map(|form| {
            say!(
                self.language,
                "entry-from-level",
                form = form[form::NAME.name].as_str().unwrap_or_default(),
                level = whole(form, &form::MIN_LEVEL)
            )
        });
        let unlocks = |kind, key: &Key| {
            let each = members(&species[key.name]).map(move |(id, unlock)| {
                let forms = self
                    .language
                    .listing(self.language.text("entry-as-2"), texts(&unlock[unlock::FORMS.name]))
                    .unwrap_or_default();
                say!(
                    self.language,
                    "entry-at",
                    name = self.name(kind, id),
                    level = whole(unlock, &unlock::LEVEL),
                    forms
                )
            });
            each.collect::<Vec<_>>()
        };
        let unlocks =
            [unlocks(Kind::Move, &species::MOVE_UNLOCKS), unlocks(Kind::Ability, &species::ABILITY_UNLOCKS)]
                .concat();
        let lines = [
            (self.language.text("entry-forms"), self.language.and(forms)),
            (self.language.text("entry-it-unlocks"), self.language.and(unlocks)),
        ];
        lines
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(lead, list)| format!("{lead} {list}"))
            .collect()
    }
}
