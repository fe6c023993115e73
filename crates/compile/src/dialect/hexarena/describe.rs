//! The entries of the books in their own words.

use serde_json::Value;
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_syntax::diagnostic::{and, counted, listing, quoted};

use super::{Books, REFERENCE, View, bar_to_carrying, stat_at};
use crate::dialect::Entries;
use crate::dialect::hexarena::vocabulary::*;

/// A share per mille, as people read it.
fn share(per_mille: i64) -> String {
    format!("{}%", per_mille as f64 / 10.0)
}

fn stacks(count: i64, status: &str) -> String {
    if count > 1 { format!("{status} ×{count}") } else { status.into() }
}

fn applications(lead: &str, list: View) -> Option<String> {
    let each = list.items().map(|application| {
        let chance = Some(application.int(&application::CHANCE))
            .filter(|&per_mille| per_mille < 1000)
            .map(|per_mille| format!(" ({})", share(per_mille)));
        stacks(application.count(&application::STACKS), application.text(&application::STATUS))
            + &chance.unwrap_or_default()
    });
    Some(and(each)).filter(|list| !list.is_empty()).map(|all| format!("{lead} {all}"))
}

fn scaled(object: View) -> String {
    let own = object.get(&skill::SCALING);
    format!(
        "{}{}",
        if own.word(&scaling::SOURCE) == Some(Source::Base) { "base " } else { "" },
        own.text(&scaling::STAT)
    )
}

fn a_condition(condition: View, who: &str) -> String {
    use condition::*;
    let tests = [
        condition.words(&STATUS).map(|id| format!("holds {}", stacks(condition.count(&MIN_STACKS), id))),
        condition
            .has(&BELOW_HEALTH)
            .then(|| format!("has at most {} health", share(condition.int(&BELOW_HEALTH)))),
    ];
    let payments = [
        condition.has(&CONSUME).then(|| {
            if condition.has(&CONSUME_STACKS) {
                format!("spends {}", counted(condition.int(&CONSUME_STACKS) as usize, "stack"))
            } else {
                "spends the stacks".into()
            }
        }),
        condition.has(&BONUS_POWER).then(|| format!("gains {} power", condition.int(&BONUS_POWER))),
        condition.has(&STACK_POWER).then(|| format!("gains {} power for each", condition.int(&STACK_POWER))),
        condition
            .has(&STACK_RESTORE)
            .then(|| format!("restores {} for each", share(condition.int(&STACK_RESTORE)))),
        condition
            .has(&ARC_POWER)
            .then(|| format!("arcs after every strike at {} power for each", condition.int(&ARC_POWER))),
        condition.has(&CHAINS).then(|| "chains through neighbours".into()),
        applications("gives", condition.get(&APPLIES)),
    ];
    format!("if {who} {}, it {}", and(tests.into_iter().flatten()), and(payments.into_iter().flatten()))
}

fn a_summon(summon: View) -> String {
    use summon::*;
    let stats = match (summon.int(&OF_CURRENT), summon.int(&OF_BASE)) {
        (0, 0) => "stats of their own".into(),
        (0, of_base) => format!("{} of the caster's base stats", share(of_base)),
        (of_current, _) => format!("{} of the caster's stats", share(of_current)),
    };
    let ends = [
        summon.has(&LASTS).then(|| format!("after {}", counted(summon.int(&LASTS) as usize, "turn"))),
        summon.has(&BOUND).then(|| "with the caster".into()),
    ];
    let ends = Some(ends.into_iter().flatten().collect::<Vec<_>>().join(" or "))
        .filter(|ends| !ends.is_empty())
        .map(|ends| format!("; they leave {ends}"));
    format!(
        "it summons {} with {stats}, who know {}{}",
        stacks(summon.int(&COUNT), summon.words(&NAME).unwrap_or("copies")),
        and(summon.texts(&SKILLS)),
        ends.unwrap_or_default()
    )
}

impl Entries for Books {
    fn list(&self, kind: Kind) -> Vec<Value> {
        Book::of(kind).into_iter().flat_map(|book| self.entries(book)).map(View::plain).collect()
    }

    fn describe(&self, kind: Kind, id: &str) -> Option<Vec<String>> {
        let entry = self.find(Book::of(kind)?, id)?;
        let members = |key| {
            listing(
                "characters:",
                self.entries(Book::Cast).filter(|each| each.texts(key).contains(&id)).map(View::id),
            )
        };
        let lines = match kind {
            Kind::Move => self.a_skill(entry),
            Kind::Ability => self.a_trait(entry),
            Kind::Status => a_status(entry),
            Kind::Species => self.a_character(entry),
            Kind::Origin => vec![
                Some(format!("{}: {}", entry.text(&origin::MEDIUM), entry.text(&origin::TITLE))),
                members(&character::ORIGIN),
            ],
            Kind::Lineage => vec![members(&character::SPECIES).or(Some("no character is one".into()))],
            Kind::Archetype => vec![
                Some(self.at_the_cap(entry.get(&archetype::STATS))),
                listing("its kit:", entry.texts(&archetype::SKILLS)),
                listing("its traits:", entry.list(&archetype::PASSIVES).map(View::id)),
                members(&character::ARCHETYPE),
            ],
            Kind::Bonus => entry
                .list(&bonus::RUNGS)
                .map(|each| {
                    let grants = each.list(&rung::GRANTS).map(|grant| {
                        stacks(grant.count(&bonus_grant::STACKS), grant.text(&bonus_grant::STATUS))
                    });
                    let who = if entry.word(&bonus::SCOPE) == Some(Scope::Squad) {
                        "the squad holds"
                    } else {
                        "they hold"
                    };
                    Some(format!(
                        "where {} share one {}, {who} {}",
                        each.int(&rung::AT),
                        entry.text(&bonus::AXIS),
                        and(grants)
                    ))
                })
                .collect(),
            _ => return None,
        };
        Some(lines.into_iter().flatten().collect())
    }
}

impl Books {
    /// A line for each damaging skill that is not as it was in the `old` books.
    pub fn damage_changes(&self, old: &Self) -> Vec<String> {
        let [attack, defense] = REFERENCE;
        let lines = self.entries(Book::Skills).filter_map(|skill| {
            let was = old.find(Book::Skills, skill.id());
            let (before, after) = (was.map(|was| old.damage_in_words(was)), self.damage_in_words(skill));
            let change = match before {
                _ if was.is_some_and(|was| was.plain() == skill.plain()) => return None,
                Some(before) if before != after => format!("dealt {before}, and now deals {after}"),
                _ if after == "0" => return None,
                Some(_) => format!("still deals {after}"),
                None => format!("deals {after}"),
            };
            Some(format!("{} {change}, at attack {attack} against defence {defense}", quoted(skill.id())))
        });
        lines.collect()
    }

    /// What a skill deals if every strike lands, and with the bonuses of its conditions.
    fn damage_in_words(&self, skill: View) -> String {
        let bonus = [&skill::REQUIRES, &skill::SELF_REQUIRES]
            .into_iter()
            .map(|key| skill.get(key).int(&condition::BONUS_POWER))
            .sum();
        let amplified = (bonus > 0).then(|| format!(" ({} amplified)", self.damage_of(skill, bonus)));
        format!("{}{}", self.damage_of(skill, 0), amplified.unwrap_or_default())
    }

    fn a_skill(&self, skill: View) -> Vec<Option<String>> {
        use skill::*;
        let of = |key, lead: &str, tail: &str| {
            skill.has(key).then(|| format!("{lead}{}{tail}", share(skill.int(key))))
        };
        let facts = [
            Some(format!("{} skill aimed at {}", skill.text(&ELEMENT), skill.text(&TARGET))),
            skill.has(&RANGE).then(|| format!("range {}", skill.int(&RANGE))),
            Some(format!("pattern {}", skill.text(&PATTERN))),
            skill.has(&RANGE).then(|| format!("{} accurate", share(skill.int(&ACCURACY)))),
            skill.has(&COOLDOWN).then(|| format!("cooldown {}", skill.int(&COOLDOWN))),
        ];
        let strikes = skill.has(&POWER).then(|| {
            let (count, [attack, defense]) = (counted(skill.count(&STRIKES) as usize, "strike"), REFERENCE);
            format!(
                "{count} of power {}: {} damage at {} {attack} against defence {defense}",
                skill.int(&POWER),
                self.damage_in_words(skill),
                scaled(skill)
            )
        });
        let (carriers, knowers): (Vec<_>, Vec<_>) = (
            self.entries(Book::Cast)
                .filter(|&each| bar_to_carrying(skill, each).is_none())
                .map(View::id)
                .collect(),
            self.entries(Book::Cast)
                .filter(|each| each.list(&character::SKILLS).any(|own| own.id() == skill.id()))
                .map(View::id)
                .collect(),
        );
        let strips = skill.get(&STRIPS);
        vec![
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            strikes,
            of(
                &REPEAT_CHANCE,
                "it strikes again at ",
                &format!(", to {} strikes at most", skill.int(&MAX_STRIKES)),
            ),
            of(&CRIT, "", " of its strikes are critical"),
            of(&PIERCE, "it pierces ", " of defence"),
            skill.has(&UNBLOCKABLE).then(|| "it passes blocks and barriers".into()),
            of(&COST, "it costs ", " of the caster's full health"),
            of(&DRAINS, "it drains ", " of its damage"),
            of(&RESTORES, "it restores ", &format!(" of the caster's {}", scaled(skill))),
            applications("it gives", skill.get(&APPLIES)),
            applications("its caster gets", skill.get(&SELF_APPLIES)),
            strips.given().map(|_| {
                format!(
                    "it strips {} of {}",
                    counted(strips.int(&strip::STACKS) as usize, "stack"),
                    strips.texts(&strip::CATEGORIES).join(" or ")
                )
            }),
            skill.get(&REQUIRES).given().map(|own| a_condition(own, "the target")),
            skill.get(&SELF_REQUIRES).given().map(|own| a_condition(own, "the caster")),
            skill.get(&SELF_GRADIENT).given().map(|own| {
                format!(
                    "its power rises by up to {} as the caster's health falls",
                    share(own.int(&gradient::AT_EMPTY))
                )
            }),
            skill.get(&SUMMONS).given().map(a_summon),
            listing("may be carried by", carriers).or(Some("no character may carry it".into())),
            listing("learnt by", knowers),
        ]
    }

    fn a_trait(&self, passive: View) -> Vec<Option<String>> {
        use passive::*;
        let grants = passive.list(&GRANTS).map(|each| {
            let pool = each.has(&grant::POWER).then(|| {
                format!(
                    ", a barrier of {} of its holder's {}",
                    share(each.int(&grant::POWER)),
                    each.text(&grant::SCALING)
                )
            });
            Some(format!(
                "it grants {}{}",
                stacks(each.count(&grant::STACKS), each.text(&grant::STATUS)),
                pool.unwrap_or_default()
            ))
        });
        let resists = passive.list(&RESISTS).map(|each| {
            let by = each.int(&resistance::BY);
            Some(format!(
                "its holder gets {} {} {} often",
                each.text(&resistance::STATUS),
                share(by.abs()),
                if by > 0 { "less" } else { "more" }
            ))
        });
        let amplifies = passive.list(&AMPLIFIES).map(|each| {
            let parts = [(&amplifier::CHANCE, "chance"), (&amplifier::EFFECT, "ticks")]
                .into_iter()
                .filter(|(key, _)| each.has(key));
            Some(format!(
                "of the {} that its holder gives, it raises {}",
                each.text(&amplifier::STATUS),
                and(parts.map(|(key, what)| format!("the {what} by {}", share(each.int(key)))))
            ))
        });
        let replies = passive.get(&REPLIES);
        let rest = [
            applications("its holder's damaging skills also give", passive.get(&APPLIES)),
            replies.has(&reply::POWER).then(|| {
                format!(
                    "it replies to a skill that hurts with power {}, off {}",
                    replies.int(&reply::POWER),
                    scaled(replies)
                )
            }),
            applications("whoever hurts its holder gets", replies.get(&reply::APPLIES)),
            passive
                .has(&DRAINS)
                .then(|| format!("it drains {} of the damage dealt", share(passive.int(&DRAINS)))),
            passive
                .has(&CONVERTS)
                .then(|| format!("{} of its holder's power meets no defence", share(passive.int(&CONVERTS)))),
            passive.get(&WHILE).given().map(|own| {
                format!("it works only at {} health or less", share(own.int(&gate::BELOW_HEALTH)))
            }),
            listing(
                "learnt by",
                self.entries(Book::Cast)
                    .filter(|each| each.list(&character::PASSIVES).any(|own| own.id() == passive.id()))
                    .map(View::id),
            ),
        ];
        grants.chain(resists).chain(amplifies).chain(rest).collect()
    }

    /// A block of curves at level 60.
    fn at_the_cap(&self, line: View) -> String {
        let stats: Vec<_> = curves::BLOCK
            .keys
            .iter()
            .map(|stat| format!("{} {}", stat.name, stat_at(line, stat, LEVEL_CAP.into())))
            .collect();
        format!("at level {LEVEL_CAP}, {}; it spends {}", stats.join(", "), self.of_the_budget(line, None))
    }

    fn of_the_budget(&self, line: View, held: Option<View>) -> String {
        let spent = self.spent(line, LEVEL_CAP.into(), held);
        format!(
            "{spent} of {} effective health ({})",
            self.budget(),
            share(spent.saturating_mul(1000) / self.budget().max(1))
        )
    }

    fn a_character(&self, character: View) -> Vec<Option<String>> {
        use character::*;
        let sorts = listing("; species:", character.texts(&SPECIES)).unwrap_or_default();
        let mut lines = vec![Some(format!(
            "{} {} from {}{sorts}",
            and(character.texts(&ELEMENT)),
            character.text(&ARCHETYPE),
            character.text(&ORIGIN)
        ))];
        for each in character.list(&STAGES) {
            let (line, after) = (
                each.get(&stage::STATS),
                each.words(&stage::AFTER).map(|parent| format!(", after {parent}")).unwrap_or_default(),
            );
            lines.push(Some(format!(
                "{}, from level {}{after}: {}",
                each.id(),
                each.int(&stage::MIN_LEVEL),
                self.at_the_cap(line)
            )));
            let own = character.list(&PASSIVES).filter(|own| {
                !own.has(&learnt_trait::STAGES) || own.texts(&learnt_trait::STAGES).contains(&each.id())
            });
            let traits =
                own.map(|own| (own.id(), self.of_the_budget(line, self.find(Book::Passives, own.id()))));
            lines.extend(
                traits
                    .filter(|(_, spent)| *spent != self.of_the_budget(line, None))
                    .map(|(id, spent)| Some(format!("with {id}, {} spends {spent}", each.id()))),
            );
        }
        for (lead, key) in [("skills:", &SKILLS), ("traits:", &PASSIVES)] {
            let learnt = character.list(key).map(|own| {
                format!(
                    "{} at {}{}",
                    own.id(),
                    own.count(&learnt_skill::AT_LEVEL),
                    listing(" as", own.texts(&learnt_skill::STAGES)).unwrap_or_default()
                )
            });
            lines.push(listing(lead, learnt.collect::<Vec<_>>().iter().map(String::as_str)));
        }
        lines
    }
}

fn a_status(status: View) -> Vec<Option<String>> {
    use status::*;
    let lasts = if status.has(&PERMANENT) {
        "permanent".into()
    } else {
        format!("lasts {}", counted(status.int(&DURATION) as usize, "turn"))
    };
    let modifiers = status.list(&MODIFIERS).map(|each| {
        let by = each.int(&modifier::BY);
        format!(
            "{} {}{}",
            each.text(&modifier::TARGET),
            if by > 0 { "+" } else { "" },
            if each.word(&modifier::MODE) == Some(Mode::Flat) { by.to_string() } else { share(by) }
        )
    });
    let by_id = TIED_STATUSES.into_iter().zip([
        "its holder loses its turn",
        "each stack cancels a strike",
        "enemies must aim at its holder",
    ]);
    vec![
        Some(format!(
            "{}, {lasts}, up to {}",
            status.text(&CATEGORY).replace('_', " "),
            counted(status.int(&MAX_STACKS) as usize, "stack")
        )),
        by_id.into_iter().find(|(id, _)| *id == status.id()).map(|(_, line)| line.into()),
        status.has(&TICK_POWER).then(|| {
            format!(
                "each stack {} every turn at power {}",
                if status.text(&CATEGORY) == Category::Dot.text() { "hurts" } else { "heals" },
                status.int(&TICK_POWER)
            )
        }),
        status
            .has(&HEAL_SHARE)
            .then(|| format!("each stack cuts healing by {}", share(-status.int(&HEAL_SHARE)))),
        status
            .has(&POOL_POWER)
            .then(|| format!("each stack is a barrier of power {}", status.int(&POOL_POWER))),
        Some(and(modifiers)).filter(|list| !list.is_empty()).map(|all| format!("for each stack, {all}")),
    ]
}
