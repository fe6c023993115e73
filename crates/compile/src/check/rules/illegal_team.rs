//! A team that breaks the game's rules. It stops only the runs that field that team.

use std::collections::{HashMap, HashSet};

use tiltyard_game::vocabulary::{Kind, StatusKind};
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, counted, listed, quoted};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example, illegal_growth, repeats};
use crate::ast::{Maybe, MaybeExt, Member, Name, Rules, Ruleset, Species, Team, TeamBounds};

pub(super) const DOC: Doc = Doc {
    rule: Rule::IllegalTeam,
    why: "A saved team must meet the rules' size, clauses, levels, points and board, and each member must have moves, an ability and a form that its species has at its level. A team that names a rule set must meet that one's bans, size, clauses and levels; so must any that names none, under `--ruleset`. An enemy's team is free of all this but the board. The error stops only the runs that field that team.",
    example: Some(Example {
        file: "Teams/Red.json",
        bad: r#"{"members": [{"species": "imp", "level": 120, "moves": ["jab"]}]}"#,
        good: r#"{"members": [{"species": "imp", "level": 100, "moves": ["jab"]}]}"#,
    }),
    fix: None,
};

const MAX_NICKNAME_UNITS: usize = 20;

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    // Rules that contradict each other have been reported, and no team could meet them.
    if cx
        .diagnostics
        .iter()
        .any(|finding| finding.rule == Rule::ConflictingKeys && finding.span.file == rules.span.file)
    {
        return;
    }
    let mut players = PlayersRules { rules, learnsets: HashMap::new(), bans: HashMap::new() };
    for (position, team) in cx.setup.all_teams().enumerate() {
        team.members.iter().for_each(|member| any_member(cx, member));
        // A test file is valid or not whatever a request chooses, as each of its tests may choose otherwise.
        let chosen = cx.setup.ruleset().filter(|_| position < cx.setup.teams.len());
        if !cx.setup.is_free(team) {
            players.check(cx, team, chosen);
            continue;
        }
        let others = std::mem::take(cx.diagnostics);
        players.check(cx, team, None);
        let is_illegal = std::mem::replace(cx.diagnostics, others).iter().any(Diagnostic::is_error);
        if is_illegal
            || team.encounter.is_some()
            || team.members.iter().any(|member| !member.stats.is_empty())
        {
            cx.enemy_teams.insert(team.span);
            enemy_team(cx, team);
        }
    }
}

/// What only players' teams must meet.
struct PlayersRules<'a> {
    rules: &'a Rules,
    /// By species, and by rule set.
    learnsets: HashMap<usize, HashSet<&'a str>>,
    bans: HashMap<&'a str, Bans<'a>>,
}

impl<'a> PlayersRules<'a> {
    /// `chosen` is the rule set for a team that names none.
    fn check(&mut self, cx: &mut Context<'a>, team: &Team, chosen: Option<&'a Ruleset>) {
        let rules = self.rules;
        let ruleset = match &team.ruleset {
            Some(name) => cx.symbols.find(Kind::Ruleset, &name.value).map(|at| &rules.rulesets[at]),
            None => chosen,
        };
        if ruleset.is_some() || team.ruleset.is_none() {
            size_and_clauses(cx, &rules.bounds(ruleset), team);
            levels(cx, &rules.bounds(ruleset), team);
        }
        if let Some(ruleset) = ruleset {
            let banned = self.bans.entry(ruleset.entry.id_text()).or_insert_with(|| bans_of(ruleset));
            banned_entries(cx, ruleset, banned, team);
        }
        for member in &team.members {
            illegal_growth::member(cx, member);
            own_settings(cx, rules, member);
            points(cx, rules, member);
            let Some(at) = cx.symbols.find_name(Kind::Species, &member.species) else { continue };
            let species = &cx.setup.species[at];
            if let Some((key, name)) = species.enemy_only.filter(|key| key.value).zip(member.species.as_ref())
            {
                let finding =
                    illegal(name.span, format!("only an enemy's team may have {}", quoted(&name.value)));
                let help = "to make this an enemy's team, give it `\"encounter\": {}`";
                cx.report(finding.related(key.with_key(), "that is set here").help(help));
            } else if cx.is_whole(species.entry.span) {
                let ids = || species.moves.iter().map(|name| name.value.as_str()).collect();
                fit_to_species(cx, member, species, self.learnsets.entry(at).or_insert_with(ids));
            }
        }
    }
}

fn enemy_team(cx: &mut Context, team: &Team) {
    let phases = team.encounter.iter().flat_map(|encounter| &encounter.phases);
    if team.members.len() == phases.map(|phase| phase.reinforcements).sum::<usize>() && cx.is_whole(team.span)
    {
        cx.report(illegal(team.members_span, "this team needs at least one member"));
    }
    for member in &team.members {
        illegal_growth::known_form(cx, member);
        for (stat, _) in member
            .points
            .iter()
            .filter(|(stat, _)| cx.symbols.lacks(Kind::Stat, &stat.value))
            .collect::<Vec<_>>()
        {
            cx.report(cx.symbols.unknown(Rule::UnknownId, Kind::Stat, &stat.value, stat.span, Quoting::Json));
        }
    }
}

fn illegal(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::IllegalTeam, span, message)
}

/// Points at the rule that is broken, unless it is a default.
fn by_rule<T>(finding: Diagnostic, rule: &Maybe<T>) -> Diagnostic {
    finding.related(rule.written().map(|setting| setting.with_key()), "the rule is set here")
}

/// Where each is written.
type Bans<'a> = HashMap<(Kind, &'a str), Span>;

fn bans_of(ruleset: &Ruleset) -> Bans<'_> {
    ruleset.bans.iter().map(|(kind, id)| ((*kind, id.value.as_str()), id.span)).collect()
}

fn banned_entries(cx: &mut Context, ruleset: &Ruleset, bans: &Bans, team: &Team) {
    for member in &team.members {
        let held =
            [member.species.as_slice(), &member.moves, member.ability.as_slice(), member.item.as_slice()];
        for (kind, names) in Kind::BANNABLE.into_iter().zip(held) {
            for name in names {
                let Some(&ban) = bans.get(&(kind, name.value.as_str())) else { continue };
                let (ruleset, id) = (quoted(ruleset.entry.id_text()), quoted(&name.value));
                let message = format!("the rule set {ruleset} bans the {} {id}", kind.name());
                cx.report(illegal(name.span, message).related(ban, "it is banned here"));
            }
        }
    }
}

fn levels(cx: &mut Context, bounds: &TeamBounds, team: &Team) {
    let (Some(min), Some(max)) = (bounds.level_min.value(), bounds.level_max.value()) else { return };
    let levels = team.members.iter().filter_map(|member| member.level);
    for level in levels.filter(|level| !(min..=max).contains(&level.value)) {
        let bound = if level.value < min { &bounds.level_min } else { &bounds.level_max };
        cx.report(by_rule(
            illegal(level.span, format!("level {} is outside {min} to {max}", level.value)),
            bound,
        ));
    }
}

fn size_and_clauses(cx: &mut Context, bounds: &TeamBounds, team: &Team) {
    let size = team.members.len();
    let members = counted(size, "member");
    if let Some(min) = bounds.min.value().filter(|&min| size < min as usize && cx.is_whole(team.span)) {
        let message = format!("this team has {members}, and needs at least {min}");
        cx.report(by_rule(illegal(team.members_span, message), &bounds.min));
    }
    if let Some(max) = bounds.max.value().filter(|&max| size > max as usize) {
        let message = format!("this team has {members}, and may have at most {max}");
        cx.report(by_rule(illegal(team.members_span, message), &bounds.max));
    }
    let species: Vec<_> = team.members.iter().flat_map(|member| &member.species).collect();
    let items: Vec<_> = team.members.iter().flat_map(|member| &member.item).collect();
    for (clause, names, what) in
        [(&bounds.species_clause, species, "species"), (&bounds.item_clause, items, "item")]
    {
        for (name, first) in repeats(names).filter(|_| clause.value() == Some(true)) {
            let message = format!("the {what} clause allows only one {} in a team", quoted(&name.value));
            cx.report(by_rule(illegal(name.span, message).related(first, "the first is here"), clause));
        }
    }
}

fn own_settings(cx: &mut Context, rules: &Rules, member: &Member) {
    if let Some(name) =
        member.nickname.as_ref().filter(|nickname| nickname.value.encode_utf16().count() > MAX_NICKNAME_UNITS)
    {
        cx.report(illegal(name.span, format!("a nickname may have at most {MAX_NICKNAME_UNITS} characters")));
    }
    if member.moves.is_empty() && cx.is_whole(member.span) {
        cx.report(illegal(member.span.opening(), "this member needs at least one move"));
    }
    if let Some(extra) = rules.max_moves.value().and_then(|max| member.moves.get(max as usize)) {
        let message = format!("this member has {}, which is too many", counted(member.moves.len(), "move"));
        cx.report(by_rule(illegal(extra.span, message).label("the first over `maxMoves`"), &rules.max_moves));
    }
    if let (Some(item), Some(false)) = (&member.item, rules.held_items.value()) {
        cx.report(by_rule(illegal(item.with_key(), "this game has no held items"), &rules.held_items));
    }
}

/// What holds for an enemy too.
fn any_member(cx: &mut Context, member: &Member) {
    for (name, first) in repeats(&member.moves) {
        let message = format!("this member has the move {} twice", quoted(&name.value));
        cx.report(illegal(name.span, message).related(first, "the first is here"));
    }
    let kind_of = |name: &Name| cx.setup.statuses[cx.symbols.find(Kind::Status, &name.value)?].kind.value();
    if let Some(name) = member
        .attachment
        .as_ref()
        .filter(|attachment| kind_of(attachment).is_some_and(|kind| kind != StatusKind::Attachment))
    {
        cx.report(illegal(
            name.span,
            format!("{} is not a status of the kind `attachment`", quoted(&name.value)),
        ));
    }
}

fn fit_to_species(cx: &mut Context, member: &Member, species: &Species, learnset: &HashSet<&str>) {
    let id = quoted(species.entry.id_text());
    let declared = species.entry.id.as_ref().map(|id| id.span);
    let options =
        |names: &[Name]| format!("it can have: {}", listed(names.iter().map(|name| name.value.as_str())));
    // A list with an unknown id in it has been reported, and may be meant to hold this one.
    let is_valid =
        |kind, names: &[Name]| names.iter().all(|name| cx.symbols.find(kind, &name.value).is_some());
    let exists = |kind, name: &Name| cx.symbols.find(kind, &name.value).is_some();
    let mut findings = Vec::new();
    match &member.ability {
        None if !species.abilities.is_empty()
            && cx.rules().is_some_and(|rules| rules.ability_optional.value() != Some(true))
            && cx.is_whole(member.span) =>
        {
            let at = member.species.as_ref().map_or(member.span, |name| name.span);
            findings
                .push(illegal(at, format!("this {id} needs an `ability`")).help(options(&species.abilities)));
        }
        Some(ability)
            if exists(Kind::Ability, ability)
                && !species.abilities.iter().any(|known| known.value == ability.value)
                && is_valid(Kind::Ability, &species.abilities) =>
        {
            let message = format!("{id} cannot have the ability {}", quoted(&ability.value));
            findings.push(illegal(ability.span, message).help(options(&species.abilities)));
        }
        _ => {}
    }
    let mut valid_moves = None;
    for name in
        member.moves.iter().filter(|name| exists(Kind::Move, name) && !learnset.contains(name.value.as_str()))
    {
        if *valid_moves.get_or_insert_with(|| is_valid(Kind::Move, &species.moves)) {
            let message = format!("{id} cannot learn {}", quoted(&name.value));
            findings.push(illegal(name.span, message).help(options(&species.moves)));
        }
    }
    findings
        .into_iter()
        .for_each(|finding| cx.report(finding.related(declared, "the species is declared here")));
}

fn points(cx: &mut Context, rules: &Rules, member: &Member) {
    let (Some(total), Some(cap)) = (rules.points_total.value(), rules.points_per_stat.value()) else {
        return;
    };
    let mut sum = 0;
    for (stat, points) in &member.points {
        let Some(points) = points else { continue };
        if total == 0 {
            if points.value != 0 {
                cx.report(illegal(points.with_key(), "this game has no stat points"));
            }
        } else if cx.symbols.lacks(Kind::Stat, &stat.value) {
            cx.report(cx.symbols.unknown(Rule::UnknownId, Kind::Stat, &stat.value, stat.span, Quoting::Json));
        } else if (0..=cap).contains(&points.value) {
            sum += i64::from(points.value);
        } else {
            let message = format!("a stat takes from 0 to {cap} points, not {}", points.value);
            cx.report(by_rule(illegal(points.span, message), &rules.points_per_stat));
        }
    }
    if let Some((first, _)) = member.points.first().filter(|_| sum > total.into()) {
        let last = member
            .points
            .iter()
            .rev()
            .find_map(|(_, points)| *points)
            .map_or(first.span, |setting| setting.span);
        let message = format!("this member has {sum} points, and may have at most {total}");
        cx.report(by_rule(illegal(first.span.to(last), message), &rules.points_total));
    }
}
