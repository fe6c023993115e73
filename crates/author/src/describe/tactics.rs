//! Patterns, summons, grants, stacks and forms in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, members, texts};
use tiltyard_game::vocabulary::keys::{
    form, grant, per_stack, species, splash_pattern, stat_bonus, status, summon, unlock,
};
use tiltyard_game::vocabulary::{Key, Kind, StackUse};
use tiltyard_syntax::diagnostic::counted;

use super::{Describer, and, listing, whole, word};

pub fn pattern(entry: &Value) -> String {
    let cells = items(&entry[splash_pattern::SPLASH.name])
        .iter()
        .map(|walk| texts(walk).collect::<Vec<_>>().join(" then ").replace('_', " "));
    Some(and(cells))
        .filter(|list| !list.is_empty())
        .map_or("only the aim".into(), |cells| format!("the aim, and from there {cells}"))
}

impl Describer<'_> {
    pub(super) fn summon(&self, entry: &Value) -> Vec<String> {
        let lines = [
            listing("it knows", self.names(Kind::Move, &entry[summon::MOVES.name])),
            listing("types:", self.names(Kind::Type, &entry[summon::TYPES.name])),
            self.by_id("stats:", Kind::Stat, &entry[summon::STATS.name]),
            Some(whole(entry, &summon::LASTS))
                .filter(|&turns| turns > 0)
                .map(|turns| format!("it lasts {}", counted(turns as usize, "turn"))),
            (entry[summon::BOUND.name] == true).then(|| "it leaves when its summoner faints".into()),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(super) fn grant(&self, entry: &Value) -> String {
        let stacks =
            Some(whole(entry, &grant::STACKS)).filter(|&count| count > 1).map(|count| format!(" ×{count}"));
        let when = [&grant::IF, &grant::WHILE].into_iter().find(|key| !entry[key.name].is_null());
        let when = when.map(|key| format!(", {} {}", key.name, self.condition(&entry[key.name])));
        format!(
            "it grants {}{}{}",
            self.named(Kind::Status, entry, &grant::STATUS).unwrap_or_default(),
            stacks.unwrap_or_default(),
            when.unwrap_or_default()
        )
    }

    pub(super) fn stacks(&self, status: &Value) -> Vec<String> {
        let switches = [
            (&status::TAUNTS, "enemies must aim at its holder"),
            (&status::SKIPS_TURN, "its holder loses its turn"),
            (&status::PARRIES, "each stack cancels a hit"),
        ];
        let kept = &status[status::PER_STACK.name];
        let kept = word(kept, &per_stack::AS).map(|usage| {
            let verb = match usage {
                StackUse::Damage => "hurts each turn by",
                StackUse::Healing => "heals each turn by",
                StackUse::Barrier => "is a barrier of",
            };
            format!("each stack {verb} {}", self.amount(&kept[per_stack::AMOUNT.name]))
        });
        let bonuses = members(&status[status::STAT_BONUSES.name]).flat_map(|(stat, bonus)| {
            let given =
                [&stat_bonus::FLAT, &stat_bonus::SHARE].into_iter().filter(|key| whole(bonus, key) != 0);
            given.map(|key| {
                format!("{:+} to the {} of {}", whole(bonus, key), key.name, self.name(Kind::Stat, stat))
            })
        });
        let bonuses =
            Some(and(bonuses)).filter(|list| !list.is_empty()).map(|all| format!("each stack adds {all}"));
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
            format!(
                "{} from level {}",
                form[form::NAME.name].as_str().unwrap_or_default(),
                whole(form, &form::MIN_LEVEL)
            )
        });
        let unlocks = |kind, key: &Key| {
            let each = members(&species[key.name]).map(move |(id, unlock)| {
                let forms = listing(" as", texts(&unlock[unlock::FORMS.name])).unwrap_or_default();
                format!("{} at {}{forms}", self.name(kind, id), whole(unlock, &unlock::LEVEL))
            });
            each.collect::<Vec<_>>()
        };
        let unlocks =
            [unlocks(Kind::Move, &species::MOVE_UNLOCKS), unlocks(Kind::Ability, &species::ABILITY_UNLOCKS)]
                .concat();
        let lines = [("forms:", and(forms)), ("it unlocks", and(unlocks))];
        lines
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(lead, list)| format!("{lead} {list}"))
            .collect()
    }
}
