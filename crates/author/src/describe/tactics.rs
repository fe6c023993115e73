//! Patterns, summons, grants, stacks and forms in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, members, texts};
use tiltyard_game::vocabulary::keys::{
    form, grant, per_stack, species, splash_pattern, stat_bonus, status, summon, unlock,
};
use tiltyard_game::vocabulary::{Key, Kind, StackUse};
use tiltyard_syntax::diagnostic::counted;

use super::{Describer, and, listing, whole, word};

pub fn pattern(it: &Value) -> String {
    let cells = items(&it[splash_pattern::SPLASH.name])
        .iter()
        .map(|walk| texts(walk).collect::<Vec<_>>().join(" then ").replace('_', " "));
    Some(and(cells))
        .filter(|it| !it.is_empty())
        .map_or("only the aim".into(), |cells| format!("the aim, and from there {cells}"))
}

impl Describer<'_> {
    pub(super) fn summon(&self, it: &Value) -> Vec<String> {
        let lines = [
            listing("it knows", self.names(Kind::Move, &it[summon::MOVES.name])),
            listing("types:", self.names(Kind::Type, &it[summon::TYPES.name])),
            self.by_id("stats:", Kind::Stat, &it[summon::STATS.name]),
            Some(whole(it, &summon::LASTS))
                .filter(|&turns| turns > 0)
                .map(|turns| format!("it lasts {}", counted(turns as usize, "turn"))),
            (it[summon::BOUND.name] == true).then(|| "it leaves when its summoner faints".into()),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(super) fn grant(&self, it: &Value) -> String {
        let stacks = Some(whole(it, &grant::STACKS)).filter(|&it| it > 1).map(|it| format!(" ×{it}"));
        let when = [&grant::IF, &grant::WHILE].into_iter().find(|key| !it[key.name].is_null());
        let when = when.map(|key| format!(", {} {}", key.name, self.condition(&it[key.name])));
        format!(
            "it grants {}{}{}",
            self.named(Kind::Status, it, &grant::STATUS).unwrap_or_default(),
            stacks.unwrap_or_default(),
            when.unwrap_or_default()
        )
    }

    pub(super) fn stacks(&self, it: &Value) -> Vec<String> {
        let switches = [
            (&status::TAUNTS, "enemies must aim at its holder"),
            (&status::SKIPS_TURN, "its holder loses its turn"),
            (&status::PARRIES, "each stack cancels a hit"),
        ];
        let kept = &it[status::PER_STACK.name];
        let kept = word(kept, &per_stack::AS).map(|usage| {
            let verb = match usage {
                StackUse::Damage => "hurts each turn by",
                StackUse::Healing => "heals each turn by",
                StackUse::Barrier => "is a barrier of",
            };
            format!("each stack {verb} {}", self.amount(&kept[per_stack::AMOUNT.name]))
        });
        let bonuses = members(&it[status::STAT_BONUSES.name]).flat_map(|(stat, bonus)| {
            let given =
                [&stat_bonus::FLAT, &stat_bonus::SHARE].into_iter().filter(|key| whole(bonus, key) != 0);
            given.map(|key| {
                format!("{:+} to the {} of {}", whole(bonus, key), key.name, self.name(Kind::Stat, stat))
            })
        });
        let bonuses =
            Some(and(bonuses)).filter(|it| !it.is_empty()).map(|all| format!("each stack adds {all}"));
        switches
            .into_iter()
            .filter(|(key, _)| it[key.name] == true)
            .map(|(_, line)| line.into())
            .chain(kept)
            .chain(bonuses)
            .collect()
    }

    pub(super) fn growth(&self, it: &Value) -> Vec<String> {
        let forms = items(&it[species::FORMS.name]).iter().map(|it| {
            format!(
                "{} from level {}",
                it[form::NAME.name].as_str().unwrap_or_default(),
                whole(it, &form::MIN_LEVEL)
            )
        });
        let unlocks = |kind, key: &Key| {
            let each = members(&it[key.name]).map(move |(id, it)| {
                let forms = listing(" as", texts(&it[unlock::FORMS.name])).unwrap_or_default();
                format!("{} at {}{forms}", self.name(kind, id), whole(it, &unlock::LEVEL))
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
