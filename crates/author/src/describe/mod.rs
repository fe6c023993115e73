//! Entries in plain words. They are worked out from the rules, so they cannot go stale.

mod campaigns;
mod formulas;
mod lists;
mod rulesets;
mod tactics;
mod triggers;

use serde::Serialize;
use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, items, members, setting, texts};
use tiltyard_game::vocabulary::keys::{
    category, charge, derive, field, field_rules, hit_type, item, member, moves, named_formula, resource,
    rules, species, status, team, term,
};
use tiltyard_game::vocabulary::{
    Combine, Contributors, DurationUnit, FieldScope, HitAccuracy, Holder, Key, Kind, MoveTarget, Parts,
    Stacking, StatusKind, TurnSystem, Word,
};
use tiltyard_syntax::diagnostic::{and, counted, listing};
pub use triggers::{when, whom};

#[derive(Debug, Serialize)]
pub struct Description {
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    /// The author's own words.
    pub flavour: Option<String>,
    /// Sentences; the first sums it up.
    pub lines: Vec<String>,
}

fn word<W: Word>(object: &Value, key: &Key) -> Option<W> {
    W::find(setting(object, key).as_str()?)
}

fn whole(object: &Value, key: &Key) -> i64 {
    setting(object, key).as_i64().unwrap_or(0)
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Puts the entries of a game into words.
#[derive(Clone, Copy)]
pub struct Describer<'a>(pub &'a Catalog);

impl std::ops::Deref for Describer<'_> {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        self.0
    }
}

impl Describer<'_> {
    pub fn describe(&self, kind: Kind, id: &str) -> Description {
        let entry = self.get(kind, id);
        let lines = match kind {
            _ if let Some(lines) = self.written.as_ref().and_then(|written| written.describe(kind, id)) => {
                lines
            }
            Kind::Species => [self.species(entry), self.growth(entry)].concat(),
            Kind::Pattern => vec![tactics::pattern(entry)],
            Kind::Summon => self.summon(entry),
            Kind::Ruleset => self.ruleset(entry),
            Kind::List => self.priority_list(entry),
            Kind::Campaign => self.campaign(entry),
            Kind::Move => self.a_move(entry),
            Kind::Ability => self.passive(entry, Holder::Ability),
            Kind::Item => self.passive(entry, Holder::Item),
            Kind::Status => {
                [self.status(entry), self.stacks(entry), self.passive(entry, Holder::Status)].concat()
            }
            Kind::Field => [self.field(entry), self.passive(entry, Holder::Field)].concat(),
            Kind::Type => self.element(id),
            Kind::Stat => self.stat(id),
            Kind::Category => vec![self.category(entry)],
            Kind::HitType => {
                let [chance, multiplier] =
                    [&hit_type::CHANCE, &hit_type::MULTIPLIER].map(|key| self.amount(&setting(entry, key)));
                vec![format!("{chance}% of hits deal ×{multiplier} damage")]
            }
            Kind::Resource => vec![self.resource(entry)],
            Kind::Term => {
                let how =
                    if word(entry, &term::COMBINE) == Some(Combine::Product) { "product" } else { "sum" };
                let whose = if word(entry, &term::FROM) == Some(Contributors::Allies) {
                    "its allies'"
                } else {
                    "its"
                };
                vec![format!(
                    "for a monster, the {how} of what {whose} abilities, items, statuses and fields give"
                )]
            }
            Kind::Formula => vec![format!("it is {}", self.amount(&entry[named_formula::FORMULA.name]))],
            Kind::Team => {
                let ruleset = self.named(Kind::Ruleset, entry, &team::RULESET);
                let members = items(&entry[team::MEMBERS.name]).iter().map(|member| self.member(member));
                let list = self.named(Kind::List, entry, &team::LIST);
                members
                    .chain(list.map(|name| format!("it follows the list {name}")))
                    .chain(ruleset.map(|name| format!("it is for the rule set {name}")))
                    .chain(self.bag_and_encounter(entry))
                    .collect()
            }
            _ => Vec::new(),
        };
        let lines = if lines.is_empty() {
            vec!["It does nothing.".into()]
        } else {
            lines.iter().map(|line| sentence(line)).collect()
        };
        let flavour =
            ["description", "role", "note"].into_iter().find_map(|key| entry[key].as_str()).map(String::from);
        Description { kind: self.noun(kind), id: id.into(), name: self.name(kind, id).into(), flavour, lines }
    }

    fn names<'a>(&'a self, kind: Kind, list: &'a Value) -> impl Iterator<Item = &'a str> {
        texts(list).map(move |id| self.name(kind, id))
    }

    /// The name of what a key refers to.
    fn named<'a>(&'a self, kind: Kind, object: &'a Value, key: &Key) -> Option<&'a str> {
        object[key.name].as_str().filter(|id| !id.trim().is_empty()).map(|id| self.name(kind, id))
    }

    fn species(&self, entry: &Value) -> Vec<String> {
        let types = &entry[species::TYPES.name];
        let stats = members(&entry[species::BASE_STATS.name])
            .map(|(id, base)| format!("{} {base}", self.name(Kind::Stat, id)));
        let kind = self.names(Kind::Type, types).collect::<Vec<_>>().join(" and ");
        let mut lines = vec![format!(
            "{}; base {}",
            if kind.is_empty() { "no type" } else { &kind },
            stats.collect::<Vec<_>>().join(", ")
        )];
        lines.extend((entry[species::ENEMY_ONLY.name] == true).then(|| "it is an enemy only".into()));
        lines.extend(entry[species::TIER.name].as_str().map(|tier| format!("tier: {tier}")));
        let factors = members(&entry[species::STAT_FACTORS.name])
            .map(|(id, times)| format!("{} ×{times}", self.name(Kind::Stat, id)));
        lines.extend(Some(and(factors)).filter(|list| !list.is_empty()));
        lines.extend(self.by_id("it has", Kind::Term, &entry[species::TERMS.name]));
        lines.extend(listing("abilities:", self.names(Kind::Ability, &entry[species::ABILITIES.name])));
        lines.extend(listing("learns", self.names(Kind::Move, &entry[species::MOVES.name])));
        let suffers = |attacker: &str| texts(types).map(|own| self.multiplier(attacker, own)).product();
        lines.extend(self.matchups(["is immune to", "resists", "is weak to"], suffers));
        lines
    }

    /// `leads` are for a multiplier of 0, under 1 and over 1.
    fn matchups(&self, leads: [&str; 3], multiplier: impl Fn(&str) -> f64) -> Vec<String> {
        let mut groups = [const { Vec::new() }; 3];
        for id in self.all(Kind::Type).keys() {
            let (name, times) = (self.name(Kind::Type, id), (multiplier(id) * 1e4).round() / 1e4);
            match times {
                ..=0.0 => groups[0].push(name.to_string()),
                1.0 => {}
                _ => groups[1 + usize::from(times > 1.0)].push(format!("{name} (×{times})")),
            }
        }
        leads
            .iter()
            .zip(&groups)
            .rev()
            .filter_map(|(lead, names)| listing(lead, names.iter().map(String::as_str)))
            .collect()
    }

    fn element(&self, id: &str) -> Vec<String> {
        let attack = self.matchups(["does nothing to", "is weak against", "is strong against"], |other| {
            self.multiplier(id, other)
        });
        let lines = [
            attack,
            self.matchups(["is immune to", "resists", "takes more from"], |other| self.multiplier(other, id)),
        ]
        .concat();
        if lines.is_empty() { vec!["is neutral to every type".into()] } else { lines }
    }

    fn stat(&self, id: &str) -> Vec<String> {
        let formulas = &self.rules[rules::STAT_FORMULAS.name];
        let formula =
            [id, "default"].into_iter().map(|key| &formulas[key]).find(|formula| !formula.is_null());
        let mut lines = vec![formula.map_or("it is the species' base value".into(), |formula| {
            format!("it is {}", self.amount(formula))
        })];
        let roles =
            [(&rules::HP_STAT, "it is a monster's maximum HP"), (&rules::SPEED_STAT, "it orders the turns")];
        lines.extend(
            roles
                .into_iter()
                .filter(|(key, _)| setting(&self.rules, key) == id)
                .map(|(_, role)| role.to_string()),
        );
        for (key, lead) in [
            (&category::ATTACK, "it powers moves of the category"),
            (&category::DEFENSE, "it guards against moves of the category"),
        ] {
            lines.extend(listing(
                lead,
                self.all(Kind::Category)
                    .iter()
                    .filter(|(_, category)| category[key.name] == id)
                    .map(|(id, _)| &**id),
            ));
        }
        lines
    }

    fn resource(&self, entry: &Value) -> String {
        let start = [&resource::START, &resource::MAX]
            .into_iter()
            .map(|key| &entry[key.name])
            .find(|bound| !bound.is_null())
            .cloned()
            .unwrap_or_default();
        let cost = Some(&entry[resource::COST.name])
            .filter(|cost| !cost.is_null())
            .map(|cost| format!("; a move costs {}", self.amount(cost)));
        format!(
            "a monster starts with {start} of at most {}{}",
            entry[resource::MAX.name],
            cost.unwrap_or_default()
        )
    }

    /// What the formulas under a key come to, by id.
    fn by_id(&self, lead: &str, kind: Kind, map: &Value) -> Option<String> {
        let parts: Vec<_> = members(map)
            .map(|(id, value)| format!("{} {}", self.name(kind, id), self.amount(value)))
            .collect();
        listing(lead, parts.iter().map(String::as_str))
    }

    fn category(&self, entry: &Value) -> String {
        match [&category::ATTACK, &category::DEFENSE].map(|key| self.named(Kind::Stat, entry, key)) {
            [Some(attack), Some(defense)] => format!("{attack} against {defense}"),
            _ => "no damage".into(),
        }
    }

    fn a_move(&self, entry: &Value) -> Vec<String> {
        use moves::*;
        let given = |key: &Key| Some(&entry[key.name]).filter(|value| !value.is_null() && **value != 0);
        let is_on = |rule: &Key| setting(&self.rules, rule) == true;
        let sort = [
            self.named(Kind::Type, entry, &TYPE),
            entry[CATEGORY.name].as_str(),
            Some(if entry[CONSUMABLE.name] == true { "consumable" } else { "move" }),
        ];
        let in_rounds = word(&self.rules, &rules::TURN_SYSTEM) == Some(TurnSystem::SpeedOrder);
        let facts = [
            Some(sort.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            given(&POWER).map(|power| format!("power {}", self.amount(power))),
            Some(
                entry[ACCURACY.name]
                    .as_f64()
                    .map_or("never misses".into(), |percent| format!("{percent}% accurate")),
            ),
            given(&PP).filter(|_| is_on(&rules::PP)).map(|pp| format!("{pp} PP")),
            given(&COOLDOWN).filter(|_| is_on(&rules::COOLDOWNS)).map(|turns| format!("cooldown {turns}")),
            given(&PRIORITY).filter(|_| in_rounds).map(|_| format!("priority {:+}", whole(entry, &PRIORITY))),
        ];
        let each = if word(entry, &HIT_ACCURACY) == Some(HitAccuracy::Each) {
            ", and each hit may miss"
        } else {
            ""
        };
        let aim = word(entry, &TARGET)
            .filter(|&target| target != MoveTarget::Enemy)
            .map(|target: MoveTarget| target.help().split([';', '.']).next().unwrap_or_default());
        let lines = [
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            aim.map(|aim| format!("target: {}{}", aim[..1].to_lowercase(), &aim[1..])),
            given(&HITS)
                .filter(|hits| **hits != 1)
                .map(|hits| format!("it hits {} times{each}", self.amount(hits))),
            given(&CRIT_BONUS)
                .map(|bonus| format!("it adds {} to the chance of a critical hit", self.share(bonus))),
            given(&TYPE_FORMULA).map(|formula| {
                format!("its type is worked out as it begins, by `{}`", formula.as_str().unwrap_or_default())
            }),
            given(&ACCURACY_FORMULA)
                .map(|percent| format!("its accuracy as it begins is {}", self.amount(percent))),
            (entry[REPEATS_DAMAGE.name] == true).then(|| "its later hits deal what the first dealt".into()),
            given(&EFFECTIVENESS).map(|times| match times.as_f64() {
                Some(1.0) => "it ignores the type chart".into(),
                _ => format!("its effectiveness is {}", self.amount(times)),
            }),
            given(&IGNORE_DEFENSE)
                .map(|percent| format!("it ignores {}% of the target's defence", self.amount(percent))),
            given(&CHARGE).map(|charge| {
                let hidden =
                    if setting(charge, &charge::INVULNERABLE) == true { ", out of reach" } else { "" };
                let unless = Some(&charge[charge::SKIP_IF.name])
                    .filter(|condition| !condition.is_null())
                    .map(|condition| format!(", unless {}", self.condition(condition)));
                format!(
                    "it first charges for {}{hidden}{}",
                    counted(whole(charge, &charge::TURNS) as usize, "turn"),
                    unless.unwrap_or_default()
                )
            }),
            listing("flags:", texts(&entry[FLAGS.name])),
            self.by_id("it costs", Kind::Resource, &entry[COST.name]),
            given(&REQUIRES).map(|test| format!("it can be used only if {}", self.condition(test))),
            given(&MAX_TARGETS).map(|most| format!("it takes at most {most} targets")),
            given(&RANGE).map(|range| format!("range {range}")),
            self.named(Kind::Pattern, entry, &PATTERN)
                .map(|id| format!("it covers {}", tactics::pattern(self.get(Kind::Pattern, id)))),
            (entry[UNBLOCKABLE.name] == true).then(|| "it passes parries and barriers".into()),
            given(&WIND_UP).map(|priority| format!("it winds up at priority {}", self.amount(priority))),
            given(&DERIVE).and_then(|recipe| {
                let parts: Parts = word(recipe, &derive::PARTS)?;
                let only = Some(&recipe[derive::IF.name])
                    .filter(|condition| !condition.is_null())
                    .map(|test| format!(", if {}", self.condition(test)));
                Some(format!(
                    "it is a pattern, made of {}{}",
                    parts.help().trim_end_matches('.').to_lowercase(),
                    only.unwrap_or_default()
                ))
            }),
        ];
        lines.into_iter().flatten().chain(self.passive(entry, Holder::Move)).collect()
    }

    fn passive(&self, entry: &Value, holder: Holder) -> Vec<String> {
        let modifiers = members(&entry[status::STAT_MODIFIERS.name])
            .map(|(id, factor)| format!("{} ×{}", self.name(Kind::Stat, id), self.amount(factor)));
        let triggers =
            items(&entry[status::TRIGGERS.name]).iter().map(|trigger| self.trigger(trigger, holder));
        let lines = [
            Some(and(modifiers)).filter(|line| !line.is_empty()),
            self.by_id("terms:", Kind::Term, &entry[status::TERMS.name]),
            self.by_id("natural stages:", Kind::Stat, &entry[status::NATURAL_STAGES.name]),
            (entry[item::PERMANENT.name] == true).then(|| "nothing consumes or disables it".into()),
        ];
        let grants = items(&entry[item::GRANTS.name]).iter().map(|grant| self.grant(grant));
        lines.into_iter().flatten().chain(grants).chain(triggers).collect()
    }

    /// How long a status or a field lasts, and how it stacks.
    fn lasting(&self, entry: &Value) -> String {
        let duration = match &entry[status::DURATION.name] {
            Value::Null => "until it is removed".into(),
            rounds if word(entry, &status::DURATION_UNIT) == Some(DurationUnit::Rounds) => {
                format!("for {} round{}", self.amount(rounds), if *rounds == 1 { "" } else { "s" })
            }
            turns if *turns == 0 => "for the rest of the turn".into(),
            turns => format!("for {}", self.turns(turns)),
        };
        match word(entry, &status::STACKING) {
            Some(Stacking::Stack) => {
                format!("{duration}; it stacks up to {} times", whole(entry, &status::MAX_STACKS))
            }
            Some(Stacking::Refresh) => format!("{duration}; it can be renewed"),
            _ => duration,
        }
    }

    fn status(&self, entry: &Value) -> Vec<String> {
        let kind =
            word(entry, &status::KIND).map_or(String::new(), |kind: StatusKind| format!("{} ", kind.text()));
        let immune = listing("immune:", self.names(Kind::Type, &entry[status::IMMUNE_TYPES.name]));
        let article = if kind.starts_with('a') { "an" } else { "a" };
        let blocks = match &entry[status::BLOCK_MOVE.name] {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some("its holder can use no move".into()),
            test => Some(format!("its holder cannot use a move if {}", self.condition(test))),
        };
        let counter = Some(&entry[status::COUNTER.name])
            .filter(|counter| !counter.is_null())
            .map(|start| format!("its counter starts at {}", self.amount(start)));
        let traps = (entry[status::TRAPS.name] == true).then(|| "its holder cannot switch".into());
        [
            Some(format!("{article} {kind}status that lasts {}", self.lasting(entry))),
            immune,
            counter,
            blocks,
            traps,
            (entry[status::FORCES_MOVE.name] == true)
                .then(|| "its holder must use the move that it keeps, at no PP".into()),
            Some(&entry[status::REDIRECTS.name]).filter(|rule| !rule.is_null() && **rule != false).map(
                |rule| match rule.as_str() {
                    Some(formula) => format!("it draws enemies' moves to its holder if `{formula}`"),
                    None => "it draws enemies' moves to its holder".into(),
                },
            ),
            Some(self.names(Kind::Type, &entry[status::TYPES.name]).collect::<Vec<_>>().join(" and "))
                .filter(|types| !types.is_empty())
                .map(|types| format!("its holder is of the type {types}")),
            self.by_id("its holder's base stats are", Kind::Stat, &entry[status::BASE_STATS.name]),
            (entry[status::DECOY.name] == true)
                .then(|| "it takes hits in its holder's place, until its counter is 0".into()),
            entry[status::TEAM_LIMIT.name]
                .as_u64()
                .filter(|&most| most > 0)
                .map(|most| format!("at most {most} of a team can hold it")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn field(&self, entry: &Value) -> Vec<String> {
        use field_rules::*;
        let reach =
            if word(entry, &field::SCOPE) == Some(FieldScope::Side) { "one side" } else { "both sides" };
        let mut lines = vec![format!("it covers {reach} {}", self.lasting(entry))];
        lines.extend(
            entry[field::GROUP.name]
                .as_str()
                .map(|group| format!("it replaces any other field of the group {group}")),
        );
        let own = &entry[field::RULES.name];
        let given = |key: &Key| Some(&own[key.name]).filter(|value| !value.is_null() && **value != false);
        lines.extend(given(&REVERSE_SPEED).map(|_| "the slowest acts first".into()));
        let formulas = [
            (&DAMAGE, "damage"),
            (&HIT_CHANCE, "the chance to hit"),
            (&CRIT_CHANCE, "the chance of a critical hit"),
            (&CRIT_MULTIPLIER, "the critical multiplier"),
            (&ACTION_BAR_FILL, "the filling of action bars"),
        ];
        lines.extend(
            formulas
                .into_iter()
                .filter_map(|(key, what)| Some(format!("{what} becomes {}", self.amount(given(key)?)))),
        );
        let switches = [
            (&DISABLE_ITEMS, "items do nothing"),
            (&DISABLE_ABILITIES, "abilities do nothing"),
            (&BLOCK_MOVE, "a move cannot be used"),
            (&BLOCK_STATUS, "a status is blocked"),
            (&BLOCK_STAT_STAGE, "a change of stage is blocked"),
        ];
        lines.extend(switches.into_iter().filter_map(|(key, what)| match given(key)? {
            Value::Bool(_) => Some(what.into()),
            condition => Some(format!("{what} if {}", self.condition(condition))),
        }));
        lines
    }

    pub fn member(&self, entry: &Value) -> String {
        let held = [
            (Kind::Ability, &member::ABILITY),
            (Kind::Item, &member::ITEM),
            (Kind::Status, &member::ATTACHMENT),
        ]
        .into_iter()
        .filter_map(|(kind, key)| self.named(kind, entry, key));
        let species = self.named(Kind::Species, entry, &member::SPECIES).unwrap_or_default();
        let with = listing(", with", held).unwrap_or_default();
        let form = entry[member::FORM.name].as_str().map(|form| format!(" as {form}")).unwrap_or_default();
        let slot = if let [column, row] = items(&entry[member::PLACE.name]) {
            format!(", on {column},{row}")
        } else {
            String::new()
        };
        let list = self.named(Kind::List, entry, &member::LIST);
        let list = list.map(|name| format!(", following the list {name}")).unwrap_or_default();
        let stats = members(&entry[member::STATS.name])
            .map(|(id, value)| format!(", {} {value}", self.name(Kind::Stat, id)));
        let stats: String = stats.collect();
        format!(
            "{species}{form}, level {}{stats}{slot}{with}{list}: {}",
            entry[member::LEVEL.name],
            and(self.names(Kind::Move, &entry[member::MOVES.name]))
        )
    }
}
