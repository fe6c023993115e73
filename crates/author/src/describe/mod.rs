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
use tiltyard_words::{Language, say};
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
pub struct Describer<'a> {
    pub catalog: &'a Catalog,
    pub language: Language,
}

impl<'a> Describer<'a> {
    /// In English.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, language: Language::English }
    }
}

impl std::ops::Deref for Describer<'_> {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        self.catalog
    }
}

impl Describer<'_> {
    pub fn describe(&self, kind: Kind, id: &str) -> Description {
        let entry = self.get(kind, id);
        let lines = match kind {
            _ if let Some(lines) =
                self.written.as_ref().and_then(|written| written.describe(kind, id, self.language)) =>
            {
                lines
            }
            Kind::Species => [self.species(entry), self.growth(entry)].concat(),
            Kind::Pattern => vec![tactics::pattern(self.language, entry)],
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
                vec![say!(self.language, "entry-of-hits-deal-damage", chance, multiplier)]
            }
            Kind::Resource => vec![self.resource(entry)],
            Kind::Term => {
                let how = if word(entry, &term::COMBINE) == Some(Combine::Product) {
                    self.language.text("entry-product")
                } else {
                    self.language.text("entry-sum")
                };
                let whose = if word(entry, &term::FROM) == Some(Contributors::Allies) {
                    self.language.text("entry-its-allies")
                } else {
                    self.language.text("entry-its")
                };
                vec![say!(self.language, "entry-for-a-monster-the-of", how, whose)]
            }
            Kind::Formula => vec![say!(
                self.language,
                "entry-it-is",
                formula = self.amount(&entry[named_formula::FORMULA.name])
            )],
            Kind::Team => {
                let ruleset = self.named(Kind::Ruleset, entry, &team::RULESET);
                let members = items(&entry[team::MEMBERS.name]).iter().map(|member| self.member(member));
                let list = self.named(Kind::List, entry, &team::LIST);
                members
                    .chain(list.map(|name| say!(self.language, "entry-it-follows-the-list", name)))
                    .chain(ruleset.map(|name| say!(self.language, "entry-it-is-for-the-rule", name)))
                    .chain(self.bag_and_encounter(entry))
                    .collect()
            }
            _ => Vec::new(),
        };
        let lines = if lines.is_empty() {
            vec![self.language.text("entry-it-does-nothing").into()]
        } else {
            lines.iter().map(|line| sentence(line)).collect()
        };
        let flavour =
            ["description", "role", "note"].into_iter().find_map(|key| entry[key].as_str()).map(String::from);
        Description {
            kind: self.language.term("kind", self.noun(kind)),
            id: id.into(),
            name: self.name(kind, id).into(),
            flavour,
            lines,
        }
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
        let kind = self.names(Kind::Type, types).collect::<Vec<_>>().join(self.language.text("entry-and-2"));
        let mut lines = vec![say!(
            self.language,
            "entry-base",
            types = if kind.is_empty() { self.language.text("entry-no-type") } else { &kind },
            stats = stats.collect::<Vec<_>>().join(", ")
        )];
        lines.extend(
            (entry[species::ENEMY_ONLY.name] == true)
                .then(|| self.language.text("entry-it-is-an-enemy-only").into()),
        );
        lines.extend(entry[species::TIER.name].as_str().map(|tier| say!(self.language, "entry-tier", tier)));
        let factors = members(&entry[species::STAT_FACTORS.name])
            .map(|(id, times)| format!("{} ×{times}", self.name(Kind::Stat, id)));
        lines.extend(Some(self.language.and(factors)).filter(|list| !list.is_empty()));
        lines.extend(self.by_id(self.language.text("entry-it-has"), Kind::Term, &entry[species::TERMS.name]));
        lines.extend(self.language.listing(
            self.language.text("entry-abilities"),
            self.names(Kind::Ability, &entry[species::ABILITIES.name]),
        ));
        lines.extend(self.language.listing(
            self.language.text("entry-learns"),
            self.names(Kind::Move, &entry[species::MOVES.name]),
        ));
        let suffers = |attacker: &str| texts(types).map(|own| self.multiplier(attacker, own)).product();
        lines.extend(self.matchups(
            [
                self.language.text("entry-is-immune-to"),
                self.language.text("entry-resists"),
                self.language.text("entry-is-weak-to"),
            ],
            suffers,
        ));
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
            .filter_map(|(lead, names)| self.language.listing(lead, names.iter().map(String::as_str)))
            .collect()
    }

    fn element(&self, id: &str) -> Vec<String> {
        let attack = self.matchups(
            [
                self.language.text("entry-does-nothing-to"),
                self.language.text("entry-is-weak-against"),
                self.language.text("entry-is-strong-against"),
            ],
            |other| self.multiplier(id, other),
        );
        let lines = [
            attack,
            self.matchups(
                [
                    self.language.text("entry-is-immune-to"),
                    self.language.text("entry-resists"),
                    self.language.text("entry-takes-more-from"),
                ],
                |other| self.multiplier(other, id),
            ),
        ]
        .concat();
        if lines.is_empty() {
            vec![self.language.text("entry-is-neutral-to-every-type").into()]
        } else {
            lines
        }
    }

    fn stat(&self, id: &str) -> Vec<String> {
        let formulas = &self.rules[rules::STAT_FORMULAS.name];
        let formula =
            [id, "default"].into_iter().map(|key| &formulas[key]).find(|formula| !formula.is_null());
        let mut lines =
            vec![formula.map_or(self.language.text("entry-it-is-the-species-base").into(), |formula| {
                say!(self.language, "entry-it-is", formula = self.amount(formula))
            })];
        let roles = [
            (&rules::HP_STAT, self.language.text("entry-it-is-a-monster-maximum")),
            (&rules::SPEED_STAT, self.language.text("entry-it-orders-the-turns")),
        ];
        lines.extend(
            roles
                .into_iter()
                .filter(|(key, _)| setting(&self.rules, key) == id)
                .map(|(_, role)| role.to_string()),
        );
        for (key, lead) in [
            (&category::ATTACK, self.language.text("entry-it-powers-moves-of-the")),
            (&category::DEFENSE, self.language.text("entry-it-guards-against-moves-of")),
        ] {
            lines.extend(
                self.language.listing(
                    lead,
                    self.all(Kind::Category)
                        .iter()
                        .filter(|(_, category)| category[key.name] == id)
                        .map(|(id, _)| &**id),
                ),
            );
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
            .map(|cost| say!(self.language, "entry-a-move-costs", cost = self.amount(cost)));
        say!(
            self.language,
            "entry-a-monster-starts-with-of",
            start,
            most = entry[resource::MAX.name],
            cost = cost.unwrap_or_default()
        )
    }

    /// What the formulas under a key come to, by id.
    fn by_id(&self, lead: &str, kind: Kind, map: &Value) -> Option<String> {
        let parts: Vec<_> = members(map)
            .map(|(id, value)| format!("{} {}", self.name(kind, id), self.amount(value)))
            .collect();
        self.language.listing(lead, parts.iter().map(String::as_str))
    }

    fn category(&self, entry: &Value) -> String {
        match [&category::ATTACK, &category::DEFENSE].map(|key| self.named(Kind::Stat, entry, key)) {
            [Some(attack), Some(defense)] => say!(self.language, "entry-against-attack", attack, defense),
            _ => self.language.text("entry-no-damage").into(),
        }
    }

    fn a_move(&self, entry: &Value) -> Vec<String> {
        use moves::*;
        let given = |key: &Key| Some(&entry[key.name]).filter(|value| !value.is_null() && **value != 0);
        let is_on = |rule: &Key| setting(&self.rules, rule) == true;
        let sort = [self.named(Kind::Type, entry, &TYPE), entry[CATEGORY.name].as_str()];
        let sort = sort.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let noun = if entry[CONSUMABLE.name] == true {
            self.language.text("entry-consumable")
        } else {
            self.language.text("entry-move")
        };
        let in_rounds = word(&self.rules, &rules::TURN_SYSTEM) == Some(TurnSystem::SpeedOrder);
        let facts = [
            Some(say!(self.language, "entry-sort-noun", sort, noun).trim().into()),
            given(&POWER).map(|power| say!(self.language, "entry-power", power = self.amount(power))),
            Some(
                entry[ACCURACY.name]
                    .as_f64()
                    .map_or(self.language.text("entry-never-misses").into(), |percent| {
                        say!(self.language, "entry-accurate", percent)
                    }),
            ),
            given(&PP).filter(|_| is_on(&rules::PP)).map(|pp| format!("{pp} PP")),
            given(&COOLDOWN)
                .filter(|_| is_on(&rules::COOLDOWNS))
                .map(|turns| say!(self.language, "entry-cooldown", turns)),
            given(&PRIORITY).filter(|_| in_rounds).map(|_| {
                say!(self.language, "entry-priority", priority = format!("{:+}", whole(entry, &PRIORITY)))
            }),
        ];
        let each = if word(entry, &HIT_ACCURACY) == Some(HitAccuracy::Each) {
            self.language.text("entry-and-each-hit-may-miss")
        } else {
            ""
        };
        let aim =
            word(entry, &TARGET).filter(|&target| target != MoveTarget::Enemy).map(|target: MoveTarget| {
                let help = target.help().split([';', '.']).next().unwrap_or_default();
                self.language
                    .known_term("aim", target.text())
                    .map_or_else(|| help[..1].to_lowercase() + &help[1..], String::from)
            });
        let lines = [
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            aim.map(|aim| say!(self.language, "entry-target", aim)),
            given(&HITS)
                .filter(|hits| **hits != 1)
                .map(|hits| say!(self.language, "entry-it-hits-times", hits = self.amount(hits), each)),
            given(&CRIT_BONUS)
                .map(|bonus| say!(self.language, "entry-it-adds-to-the-chance", share = self.share(bonus))),
            given(&TYPE_FORMULA).map(|formula| {
                say!(
                    self.language,
                    "entry-its-type-is-worked-out",
                    formula = formula.as_str().unwrap_or_default()
                )
            }),
            given(&ACCURACY_FORMULA).map(|percent| {
                say!(self.language, "entry-its-accuracy-as-it-begins", percent = self.amount(percent))
            }),
            (entry[REPEATS_DAMAGE.name] == true)
                .then(|| self.language.text("entry-its-later-hits-deal-what").into()),
            given(&EFFECTIVENESS).map(|times| match times.as_f64() {
                Some(1.0) => self.language.text("entry-it-ignores-the-type-chart").into(),
                _ => say!(self.language, "entry-its-effectiveness-is", times = self.amount(times)),
            }),
            given(&IGNORE_DEFENSE).map(|percent| {
                say!(self.language, "entry-it-ignores-of-the-target", percent = self.amount(percent))
            }),
            given(&CHARGE).map(|charge| {
                let hidden = if setting(charge, &charge::INVULNERABLE) == true {
                    self.language.text("entry-out-of-reach")
                } else {
                    ""
                };
                let unless = Some(&charge[charge::SKIP_IF.name])
                    .filter(|condition| !condition.is_null())
                    .map(|condition| {
                        say!(self.language, "entry-unless", condition = self.condition(condition))
                    });
                say!(
                    self.language,
                    "entry-it-first-charges-for",
                    turns = self.language.counted(whole(charge, &charge::TURNS) as usize, "turn"),
                    hidden,
                    unless = unless.unwrap_or_default()
                )
            }),
            self.language.listing(self.language.text("entry-flags"), texts(&entry[FLAGS.name])),
            self.by_id(self.language.text("entry-it-costs"), Kind::Resource, &entry[COST.name]),
            given(&REQUIRES).map(|test| {
                say!(self.language, "entry-it-can-be-used-only", condition = self.condition(test))
            }),
            given(&MAX_TARGETS).map(|most| say!(self.language, "entry-it-takes-at-most-targets", most)),
            given(&RANGE).map(|range| say!(self.language, "entry-range", range)),
            self.named(Kind::Pattern, entry, &PATTERN).map(|id| {
                say!(
                    self.language,
                    "entry-it-covers",
                    cells = tactics::pattern(self.language, self.get(Kind::Pattern, id))
                )
            }),
            (entry[UNBLOCKABLE.name] == true)
                .then(|| self.language.text("entry-it-passes-parries-and-barriers").into()),
            given(&WIND_UP).map(|priority| {
                say!(self.language, "entry-it-winds-up-at-priority", priority = self.amount(priority))
            }),
            given(&DERIVE).and_then(|recipe| {
                let parts: Parts = word(recipe, &derive::PARTS)?;
                let only = Some(&recipe[derive::IF.name])
                    .filter(|condition| !condition.is_null())
                    .map(|test| say!(self.language, "entry-if-condition", condition = self.condition(test)));
                Some(say!(
                    self.language,
                    "entry-it-is-a-pattern-made",
                    parts = self.language.term("parts", &parts.help().trim_end_matches('.').to_lowercase()),
                    condition = only.unwrap_or_default()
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
            Some(self.language.and(modifiers)).filter(|line| !line.is_empty()),
            self.by_id(self.language.text("entry-terms"), Kind::Term, &entry[status::TERMS.name]),
            self.by_id(
                self.language.text("entry-natural-stages"),
                Kind::Stat,
                &entry[status::NATURAL_STAGES.name],
            ),
            (entry[item::PERMANENT.name] == true)
                .then(|| self.language.text("entry-nothing-consumes-or-disables-it").into()),
        ];
        let grants = items(&entry[item::GRANTS.name]).iter().map(|grant| self.grant(grant));
        lines.into_iter().flatten().chain(grants).chain(triggers).collect()
    }

    /// How long a status or a field lasts, and how it stacks.
    fn lasting(&self, entry: &Value) -> String {
        let duration = match &entry[status::DURATION.name] {
            Value::Null => self.language.text("entry-until-it-is-removed").into(),
            rounds if word(entry, &status::DURATION_UNIT) == Some(DurationUnit::Rounds) => {
                say!(self.language, "entry-for", count = self.amount(rounds))
            }
            turns if *turns == 0 => self.language.text("entry-for-the-rest-of-the").into(),
            turns => say!(self.language, "entry-for-turns", turns = self.turns(turns)),
        };
        match word(entry, &status::STACKING) {
            Some(Stacking::Stack) => {
                say!(
                    self.language,
                    "entry-it-stacks-up-to-times",
                    duration,
                    most = whole(entry, &status::MAX_STACKS)
                )
            }
            Some(Stacking::Refresh) => say!(self.language, "entry-it-can-be-renewed", duration),
            _ => duration,
        }
    }

    fn status(&self, entry: &Value) -> Vec<String> {
        let kind = word(entry, &status::KIND).map_or(String::new(), |kind: StatusKind| {
            format!("{} ", self.language.term("status-kind", kind.text()))
        });
        let immune = self.language.listing(
            self.language.text("entry-immune"),
            self.names(Kind::Type, &entry[status::IMMUNE_TYPES.name]),
        );
        let article = if kind.starts_with('a') { "an" } else { "a" };
        let blocks = match &entry[status::BLOCK_MOVE.name] {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some(self.language.text("entry-its-holder-can-use-no").into()),
            test => {
                Some(say!(self.language, "entry-its-holder-cannot-use-a", condition = self.condition(test)))
            }
        };
        let counter = Some(&entry[status::COUNTER.name])
            .filter(|counter| !counter.is_null())
            .map(|start| say!(self.language, "entry-its-counter-starts-at", start = self.amount(start)));
        let traps = (entry[status::TRAPS.name] == true)
            .then(|| self.language.text("entry-its-holder-cannot-switch").into());
        [
            Some(say!(
                self.language,
                "entry-status-that-lasts",
                article,
                kind,
                duration = self.lasting(entry)
            )),
            immune,
            counter,
            blocks,
            traps,
            (entry[status::FORCES_MOVE.name] == true)
                .then(|| self.language.text("entry-its-holder-must-use-the").into()),
            Some(&entry[status::REDIRECTS.name]).filter(|rule| !rule.is_null() && **rule != false).map(
                |rule| match rule.as_str() {
                    Some(formula) => say!(self.language, "entry-it-draws-enemies-moves-to", formula),
                    None => self.language.text("entry-it-draws-enemies-moves-to-its-holder").into(),
                },
            ),
            Some(
                self.names(Kind::Type, &entry[status::TYPES.name])
                    .collect::<Vec<_>>()
                    .join(self.language.text("entry-and-2")),
            )
            .filter(|types| !types.is_empty())
            .map(|types| say!(self.language, "entry-its-holder-is-of-the", types)),
            self.by_id(
                self.language.text("entry-its-holder-base-stats-are"),
                Kind::Stat,
                &entry[status::BASE_STATS.name],
            ),
            (entry[status::DECOY.name] == true)
                .then(|| self.language.text("entry-it-takes-hits-in-its").into()),
            entry[status::TEAM_LIMIT.name]
                .as_u64()
                .filter(|&most| most > 0)
                .map(|most| say!(self.language, "entry-at-most-of-a-team", most)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn field(&self, entry: &Value) -> Vec<String> {
        use field_rules::*;
        let reach = if word(entry, &field::SCOPE) == Some(FieldScope::Side) {
            self.language.text("entry-one-side")
        } else {
            self.language.text("entry-both-sides")
        };
        let mut lines =
            vec![say!(self.language, "entry-it-covers-reach", reach, duration = self.lasting(entry))];
        lines.extend(
            entry[field::GROUP.name]
                .as_str()
                .map(|group| say!(self.language, "entry-it-replaces-any-other-field", group)),
        );
        let own = &entry[field::RULES.name];
        let given = |key: &Key| Some(&own[key.name]).filter(|value| !value.is_null() && **value != false);
        lines
            .extend(given(&REVERSE_SPEED).map(|_| self.language.text("entry-the-slowest-acts-first").into()));
        let formulas = [
            (&DAMAGE, self.language.text("entry-damage")),
            (&HIT_CHANCE, self.language.text("entry-the-chance-to-hit")),
            (&CRIT_CHANCE, self.language.text("entry-the-chance-of-a-critical")),
            (&CRIT_MULTIPLIER, self.language.text("entry-the-critical-multiplier")),
            (&ACTION_BAR_FILL, self.language.text("entry-the-filling-of-action-bars")),
        ];
        lines.extend(formulas.into_iter().filter_map(|(key, what)| {
            Some(say!(self.language, "entry-becomes", what, formula = self.amount(given(key)?)))
        }));
        let switches = [
            (&DISABLE_ITEMS, self.language.text("entry-items-do-nothing")),
            (&DISABLE_ABILITIES, self.language.text("entry-abilities-do-nothing")),
            (&BLOCK_MOVE, self.language.text("entry-a-move-cannot-be-used")),
            (&BLOCK_STATUS, self.language.text("entry-a-status-is-blocked")),
            (&BLOCK_STAT_STAGE, self.language.text("entry-a-change-of-stage-is")),
        ];
        lines.extend(switches.into_iter().filter_map(|(key, what)| match given(key)? {
            Value::Bool(_) => Some(what.into()),
            condition => {
                Some(say!(self.language, "entry-if-what", what, condition = self.condition(condition)))
            }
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
        let with = self.language.listing(self.language.text("entry-with"), held).unwrap_or_default();
        let form = entry[member::FORM.name]
            .as_str()
            .map(|form| say!(self.language, "entry-as", form))
            .unwrap_or_default();
        let slot = if let [column, row] = items(&entry[member::PLACE.name]) {
            say!(self.language, "entry-on", column, row)
        } else {
            String::new()
        };
        let list = self.named(Kind::List, entry, &member::LIST);
        let list = list.map(|name| say!(self.language, "entry-following-the-list", name)).unwrap_or_default();
        let stats = members(&entry[member::STATS.name])
            .map(|(id, value)| format!(", {} {value}", self.name(Kind::Stat, id)));
        let stats: String = stats.collect();
        say!(
            self.language,
            "entry-level-species",
            species,
            form,
            level = entry[member::LEVEL.name],
            stats,
            slot,
            with,
            list,
            moves = self.language.and(self.names(Kind::Move, &entry[member::MOVES.name]))
        )
    }
}
